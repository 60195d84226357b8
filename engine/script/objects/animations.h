// Keeps a pool's animations in step with its type's definition and with the sheets that it uses.
// An animation is known by its sprite and its name, and gets its number when it is first played.
#pragma once

#include "script/objects/object_type.h"

// These two check a write to an object that has this sprite. The first gives the number.
uint32_t animations_check_name(lua_State *L, const object_type *type, uint32_t sprite,
                               const char *name);
void animations_check_frame(lua_State *L, const object_type *type, uint32_t sprite, float frame);

void animations_play(lua_State *L, object o, uint32_t which); // unless it is playing
void animations_follow_sprite(lua_State *L, object o);        // which has just changed

// For a type that has its new traits but not yet its new defaults. It sets the definition's default
// animation.
void animations_define(lua_State *L, object_type *type, definition *d);

// After a definition, or a reload.
void animations_refresh(lua_State *L, const object_type *type);

void animations_report_ends(lua_State *L, const object_type *type);
