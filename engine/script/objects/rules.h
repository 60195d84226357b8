// Running collision rules' callbacks.
#pragma once

#include "script/script.h"
#include "sim/collision/rule.h"

// The end of movement.
void rules_separate(lua_State *L);

// The collision step of a tick.
void rules_run(lua_State *L);

void rules_drop(lua_State *L, rule *r);

// Adds a rule and returns its id. During a reload it takes over the id and the contacts of a rule
// like it, so that what is touching is not hit again.
uint32_t rules_add(lua_State *L, rule wanted);

// The module's events for a reload, which replaces the rules that files made.
int rules_outdate(lua_State *L);
int rules_drop_outdated(lua_State *L);
