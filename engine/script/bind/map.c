// The part of quiver.map that works on the level in use. script/map/ reads levels.
#include "script/bind/map_plan.h"
#include "script/check.h"
#include "script/module.h"
#include "sim/map/paths.h"
#include "sim/map/walls.h"

#include <string.h>

extern const module map_module;

// A level that is being made, or that an error left half made.
static level **unfinished(lua_State *L) { return module_state(L, &map_module); }

// Takes a level, and pops the table of its layers' indexes by name. That goes into the registry,
// with the address of the module's state as its key.
static void replace_level(lua_State *L, level *map) {
  lua_rawsetp(L, LUA_REGISTRYINDEX, unfinished(L));
  world *w = script_of(L)->world;
  paths_forget(w);
  level_free(w->level, w->memory);
  w->level = map;
  w->walls_changed = true;
}

static int remove_level(lua_State *L) {
  lua_pushnil(L);
  replace_level(L, NULL);
  return 0;
}

static uint32_t cell_in(const char *cells, size_t index) {
  uint32_t cell = 0;
  if (cells) memcpy(&cell, cells + index * sizeof cell, sizeof cell);
  return cell;
}

// What the game has done to a cell stays, unless the file has changed it too.
static void keep_edits(const level *map, layer *l, const layer *old, const char *old_file) {
  for (int32_t row = 0; row < l->rows && row < old->rows; row++)
    for (int32_t column = 0; column < l->columns && column < old->columns; column++) {
      size_t was = (size_t)row * (size_t)old->columns + (size_t)column;
      uint32_t *cell = &l->cells[(size_t)row * (size_t)l->columns + (size_t)column];
      if (old->cells[was] & TILE_EDITED && *cell == cell_in(old_file, was) &&
          layer_has_tile(map, l, old->cells[was]))
        *cell = old->cells[was];
    }
}

// (plan, layers' indexes by name, successors): the last lists, for each layer that takes over from
// one in use, { its index, the old one's, the cells that the old one began with }.
static int core_use_level(lua_State *L) {
  world *w = script_of(L)->world;
  level **made = unfinished(L);
  level_free(*made, w->memory);
  level *map = *made = arena_alloc_zeroed(w->memory, sizeof *map);
  if (!map) fail_memory(L);
  map_read_plan(L, 1, map);
  for (lua_Integer i = 1; w->level && lua_rawgeti(L, 3, i) != LUA_TNIL; i++, lua_settop(L, 3)) {
    for (int part = 1; part <= 3; part++) lua_rawgeti(L, 4, part);
    keep_edits(map, &map->layers[lua_tointeger(L, 5) - 1],
               &w->level->layers[lua_tointeger(L, 6) - 1], lua_tostring(L, 7));
  }
  if (!level_finish(map, w->memory)) fail_memory(L);
  lua_settop(L, 2);
  replace_level(L, map);
  *made = NULL;
  if (!blocking_move_all_out(w)) fail_memory(L);
  return 0;
}

static layer *check_layer(lua_State *L, const char *function) {
  level *map = script_of(L)->world->level;
  if (!map) script_fail(L, "%s: no level is in use; call map.use first", function);
  if (lua_type(L, 1) != LUA_TSTRING)
    fail_expected(L, 1, lua_pushfstring(L, "%s: the first argument", function), "a layer's name");
  lua_settop(L, 4);
  lua_rawgetp(L, LUA_REGISTRYINDEX, unfinished(L));
  lua_pushvalue(L, 1);
  if (lua_rawget(L, -2) == LUA_TNIL) fail_unknown_key(L, 1, function, "tile layer", -2);
  return &map->layers[lua_tointeger(L, -1) - 1];
}

static lua_Integer check_place(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) != floor(lua_tonumber(L, index)))
    fail_expected(L, index, what, "a whole number, such as // gives");
  return check_whole(L, index, what, INT32_MIN, INT32_MAX);
}

static int map_get(lua_State *L) {
  const layer *l = check_layer(L, "map.get");
  lua_Integer column = check_place(L, 2, "map.get: the column");
  lua_Integer row = check_place(L, 3, "map.get: the row");
  bool inside = column >= 0 && column < l->columns && row >= 0 && row < l->rows;
  lua_pushinteger(L, inside ? l->cells[row * l->columns + column] & TILE_NUMBER : 0);
  return 1;
}

static uint32_t check_flips(lua_State *L, int index) {
  const char *letters = lua_isnoneornil(L, index) ? "" : check_name(L, index, "map.set: the flips");
  if (letters[strspn(letters, "xyd")])
    fail_expected(L, index, "map.set: the flips", "any of the letters x, y and d");
  return (strchr(letters, 'x') ? TILE_FLIP_X : 0) | (strchr(letters, 'y') ? TILE_FLIP_Y : 0) |
         (strchr(letters, 'd') ? TILE_DIAGONAL : 0);
}

static int map_set(lua_State *L) {
  check_playing(L, "map.set");
  world *w = script_of(L)->world;
  uint32_t flips = check_flips(L, 5);
  layer *l = check_layer(L, "map.set");
  int32_t column = (int32_t)check_whole(L, 2, "map.set: the column", 0, l->columns - 1);
  int32_t row = (int32_t)check_whole(L, 3, "map.set: the row", 0, l->rows - 1);
  uint32_t number = (uint32_t)check_whole(L, 4, "map.set: the tile", 0, l->last_tile);
  if (!layer_has_tile(w->level, l, number))
    script_fail(L, "map.set: the level has no tile %d", (int)number);
  rect changed = level_set(w->level, l, column, row, number ? number | flips : 0);
  if (changed.left <= changed.right) paths_note_change(w, changed);
  return 0;
}

static const world *world_with_solids(lua_State *L) {
  world *w = script_of(L)->world;
  if (!solids_refresh(w)) fail_memory(L);
  return w;
}

static int map_solid_at(lua_State *L) {
  double x = check_number(L, 1, "map.solid_at: x"), y = check_number(L, 2, "map.solid_at: y");
  probe point = probe_point((vec){x, y});
  float radius = lua_isnoneornil(L, 3) ? 0 : (float)check_extent(L, 3, "map.solid_at: the radius");
  probe circle = probe_of(&(body){.x = (float)x, .y = (float)y, .radius = radius});
  const world *w = world_with_solids(L);
  lua_pushboolean(L, radius > 0 ? !walls_are_clear_of(w, &circle)
                                : walls_sweep(w, &point, (vec){0, 0}, 0).inside);
  return 1;
}

static int map_ray(lua_State *L) {
  static const char *const names[] = {"map.ray: x1", "map.ray: y1", "map.ray: x2", "map.ray: y2"};
  double at[4];
  for (int i = 0; i < 4; i++) at[i] = check_number(L, i + 1, names[i]);
  vec from = {at[0], at[1]}, path = {at[2] - at[0], at[3] - at[1]}, point, normal;
  if (!walls_cast_ray(world_with_solids(L), from, path, &point, &normal)) {
    lua_pushnil(L);
    return 1;
  }
  const double results[] = {point.x, point.y, normal.x, normal.y};
  for (size_t i = 0; i < COUNT_OF(results); i++) lua_pushnumber(L, (float)results[i] + 0.0f);
  return COUNT_OF(results);
}

static const luaL_Reg for_prelude[] = {{"use_level", core_use_level},
                                       {"remove_level", remove_level},
                                       {"map_get", map_get},
                                       {"map_set", map_set},
                                       {"map_solid_at", map_solid_at},
                                       {"map_ray", map_ray},
                                       {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", remove_level}, {NULL, NULL}};

const module map_module = {.core = for_prelude, .events = events, .state_size = sizeof(level *)};
