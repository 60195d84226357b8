// What `o.x` and `o.x = 1` do. Handles are the only light userdata that scripts ever see.
#include "script/check.h"
#include "script/module.h"
#include "script/objects/fields.h"

#include <math.h>

static _Noreturn void fail_dead(lua_State *L, handle h, const char *verb) {
  const char *name = world_slot(script_of(L)->world, handle_id(h)).pool->name;
  script_fail(L, "cannot %s '%s' of a dead '%s': it has been released (pool.alive tells)", verb,
              luaL_tolstring(L, 2, NULL), name);
}

// check_key, with the usual case in line.
static inline int key_of(lua_State *L, const object_type *type) {
  int key = name_table_probe(&type->keys, lua_topointer(L, 2))->value;
  return key != NOT_FOUND ? key : check_key(L, type, 2);
}

// The writes that an `update` makes most. False if this is not one, or is not valid.
static inline bool write_plain_number(lua_State *L, object o, int key, bool moving) {
  bool is_position = moving && key <= FIELD_Y;
  if ((!is_position && key < KEY_DECLARED) || lua_type(L, 3) != LUA_TNUMBER) return false;
  double number = lua_tonumber(L, 3);
  if (!(fabs(number) < 0x1p53)) return false;
  if (is_position) {
    o.pool->columns[key][o.slot] = (float)number + 0.0f;
    return true;
  }
  double *cell = &o.pool->declared[key - KEY_DECLARED].cells[o.slot];
  if (isnan(*cell)) return false; // it may have a box to empty
  *cell = number + 0.0;
  return true;
}

static int object_index(lua_State *L) {
  const script *s = script_of(L);
  handle h = vm_to_handle(L, 1);
  object o = world_find(s->world, h);
  if (!o.pool) {
    if (h != s->now.releasing) fail_dead(L, h, "read");
    o = world_slot(s->world, handle_id(h));
  }
  int key = key_of(L, type_of(s, o.pool));
  bool is_column = key <= FIELD_VY || (key <= FIELD_SPEED && !o.pool->heading_lags);
  if (is_column)
    lua_pushnumber(L, o.pool->columns[key][o.slot]);
  else
    field_push(L, o, key);
  return 1;
}

static int object_newindex(lua_State *L) {
  const script *s = script_of(L);
  handle h = vm_to_handle(L, 1);
  object o = world_find(s->world, h);
  if (!o.pool) fail_dead(L, h, "write");
  if (s->now.drawing) check_not_drawing(L, "writing a field");
  const object_type *type = type_of(s, o.pool);
  int key = key_of(L, type);
  if (!write_plain_number(L, o, key, h == s->now.updating))
    field_apply(L, o, field_check_write(L, type, key, 3), h == s->now.updating);
  return 0;
}

static int object_tostring(lua_State *L) {
  handle h = vm_to_handle(L, 1);
  lua_pushfstring(L, "%s#%I", world_slot(script_of(L)->world, handle_id(h)).pool->name,
                  (lua_Integer)handle_life(h));
  return 1;
}

// Walks a copy, so that the loop may write fields or release the object.
static int object_pairs(lua_State *L) {
  const script *s = script_of(L);
  handle h = vm_to_handle(L, 1);
  object o = h == s->now.releasing ? world_slot(s->world, handle_id(h))
                                   : check_object(L, 1, "pairs: the object");
  script_push_prelude(L, "pairs");
  lua_newtable(L);
  push_ref(L, type_of(s, o.pool)->key_names);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    field_push(L, o, (int)lua_tointeger(L, -2));
    lua_rawset(L, -6);
  }
  lua_pop(L, 1);
  lua_call(L, 1, 3);
  return 3;
}

static void open(lua_State *L) {
  static const luaL_Reg methods[] = {{"__index", object_index}, // for the motion compiler
                                     {"__tostring", object_tostring},
                                     {"__pairs", object_pairs},
                                     {NULL, NULL}};
  vm_set_handle_access(L, object_index, object_newindex);
  vm_push_handle(L, 0);
  bind_metatable(L, methods);
  lua_pop(L, 1);
}

const module objects_module = {.open = open};
