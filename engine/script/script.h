// The Lua state of one engine, and what its bindings reach.
#pragma once

#include "asset/assets.h"
#include "render/canvas.h"
#include "script/input_state.h"
#include "script/name_table.h"
#include "sim/collide.h"
#include "sim/world.h"

#include <quiver/engine.h>

#include <lauxlib.h>
#include <lua.h>

// What game.config sets, beside the screen's size.
typedef struct game_config {
  char title[256];
  uint32_t background;
  bool interpolate;
} game_config;

// The part that a snapshot covers.
typedef struct script_state {
  game_config config;
} script_state;

typedef struct script {
  lua_State *lua;
  script_state *state;
  world *world;
  assets *assets;
  canvas *canvas;
  heap *system;
  bool drawing; // inside on_draw
} script;

static inline script *script_of(lua_State *L) { return *(script **)lua_getextraspace(L); }
