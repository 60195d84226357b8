// The queries of the `collide` module.
#include "sim/collision/query.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/fields.h"

#include <math.h>

static int push_nothing(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static int collide_nearest(lua_State *L) {
  uint32_t which = check_selection(L, 1, "collide.nearest");
  float x = (float)check_number(L, 2, "collide.nearest: x");
  float y = (float)check_number(L, 3, "collide.nearest: y");
  bool unlimited = lua_isnoneornil(L, 4) || lua_tonumber(L, 4) == INFINITY;
  double distance = unlimited ? INFINITY : check_extent(L, 4, "collide.nearest: the range");
  object o = query_nearest(script_of(L)->world, which, x, y, &distance);
  if (!o.pool) return push_nothing(L);
  vm_push_handle(L, object_handle(o));
  lua_pushnumber(L, distance);
  return 2;
}

// The upvalues of a `within` loop.
enum { X = 1, Y, RADIUS, WHICH, MARK, FROM };

static int within_step(lua_State *L) {
  const world *w = script_of(L)->world;
  body probe = {.radius = (float)lua_tonumber(L, lua_upvalueindex(RADIUS))};
  probe.x = probe.start_x = (float)lua_tonumber(L, lua_upvalueindex(X));
  probe.y = probe.start_y = (float)lua_tonumber(L, lua_upvalueindex(Y));
  uint32_t which = (uint32_t)lua_tointeger(L, lua_upvalueindex(WHICH));
  uint32_t mark = (uint32_t)lua_tointeger(L, lua_upvalueindex(MARK));
  slot_id from = (slot_id)lua_tointeger(L, lua_upvalueindex(FROM));
  object o;
  touch met;
  do {
    o = query_next_touched(w, which, &probe, from, &met);
    if (!o.pool) return push_nothing(L);
    from = object_id(o) + 1;
  } while (world_born_since(w, handle_life(object_handle(o)), mark));
  lua_pushinteger(L, from);
  lua_replace(L, lua_upvalueindex(FROM));
  vm_push_handle(L, object_handle(o));
  return 1;
}

static int collide_within(lua_State *L) {
  uint32_t which = check_selection(L, 1, "collide.within");
  check_number(L, 2, "collide.within: x");
  check_number(L, 3, "collide.within: y");
  check_extent(L, 4, "collide.within: the radius");
  lua_settop(L, 4);
  lua_pushinteger(L, which);
  lua_pushinteger(L, script_of(L)->world->last_life);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, within_step, FROM);
  return 1;
}

static int collide_ray(lua_State *L) {
  uint32_t which = check_selection(L, 1, "collide.ray");
  body probe = {.start_x = (float)check_number(L, 2, "collide.ray: x1")};
  probe.start_y = (float)check_number(L, 3, "collide.ray: y1");
  probe.x = (float)check_number(L, 4, "collide.ray: x2");
  probe.y = (float)check_number(L, 5, "collide.ray: y2");
  touch met;
  object o = query_first_touched(script_of(L)->world, which, &probe, &met);
  if (!o.pool) return push_nothing(L);
  vm_push_handle(L, object_handle(o));
  lua_pushnumber(L, met.x);
  lua_pushnumber(L, met.y);
  return 3;
}

static const luaL_Reg functions[] = {
    {"nearest", collide_nearest}, {"within", collide_within}, {"ray", collide_ray}, {NULL, NULL}};

const module queries_module = {"collide", .functions = functions};
