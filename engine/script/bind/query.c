// The queries of the `collide` module.
#include "sim/collision/query.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/object_type.h"

#include <float.h>
#include <math.h>

static int push_nothing(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static spatial_indexes *indexes_of(lua_State *L) { return &services_of(L)->indexes; }

// Returns the number of results.
static int find_nearest(lua_State *L, uint32_t which, double x, double y, double distance,
                        vm_value *results) {
  object o =
      query_nearest(script_of(L)->world, indexes_of(L), which, (float)x, (float)y, &distance);
  if (!o.pool) {
    vm_set_nil(results);
    return 1;
  }
  vm_set(results, VM_HANDLE, object_handle(o));
  vm_set_float(results + 1, distance);
  return 2;
}

static int collide_nearest(lua_State *L) {
  uint32_t which = check_selection(L, 1, "collide.nearest");
  double x = check_number(L, 2, "collide.nearest: x"), y = check_number(L, 3, "collide.nearest: y");
  bool unlimited = lua_isnoneornil(L, 4) || lua_tonumber(L, 4) == INFINITY;
  double range = unlimited ? INFINITY : check_extent(L, 4, "collide.nearest: the range");
  int count = find_nearest(L, which, x, y, range, vm_at(L, 1));
  lua_settop(L, count);
  return count;
}

static int quick_nearest(lua_State *L, const vm_value *args, int count, vm_value *results) {
  const script *s = script_of(L);
  const named_selection *named = count >= 3 ? selection_named(s, args) : NULL;
  if (!named || named->kind == NAME_AWAITED) return VM_DECLINE;
  double x = vm_number(args + 1), y = vm_number(args + 2),
         range = count > 3 ? vm_number(args + 3) : 0;
  if (!(fabs(x) + fabs(y) + range <= FLT_MAX && range >= 0)) return VM_DECLINE;
  return find_nearest(L, (uint32_t)(named - s->state->named), x, y, count > 3 ? range : INFINITY,
                      results);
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
    o = query_next_touched(w, indexes_of(L), which, &probe, from, &met);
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
  object o = query_first_touched(script_of(L)->world, indexes_of(L), which, &probe, &met);
  if (!o.pool) return push_nothing(L);
  vm_push_handle(L, object_handle(o));
  lua_pushnumber(L, met.x);
  lua_pushnumber(L, met.y);
  return 3;
}

static const luaL_Reg functions[] = {
    {"nearest", collide_nearest}, {"within", collide_within}, {"ray", collide_ray}, {NULL, NULL}};
static const shortcut shortcuts[] = {{"nearest", quick_nearest}, {NULL, NULL}};

const module queries_module = {"collide", .functions = functions, .shortcuts = shortcuts};
