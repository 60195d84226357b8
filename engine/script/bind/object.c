// What `o.x` and `o.x = 1` do. Handles are the only light userdata that scripts ever see.
#include "script/bindings.h"
#include "script/check.h"
#include "script/library/to_text.h"
#include "script/objects/fields.h"

#include <math.h>

static _Noreturn void fail_dead(lua_State *L, handle h, const char *verb) {
  const char *name = world_slot(script_of(L)->world, handle_id(h)).pool->name;
  script_fail(L, "cannot %s '%s' of a dead '%s': it has been released (pool.alive tells)", verb,
              push_as_text(L, 2, NULL), name);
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
  handle h = (handle)lua_touserdata(L, 1);
  object o = world_find(s->world, h);
  if (!o.pool) {
    if (h != s->releasing) fail_dead(L, h, "read");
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
  handle h = (handle)lua_touserdata(L, 1);
  object o = world_find(s->world, h);
  if (!o.pool) fail_dead(L, h, "write");
  if (s->drawing) check_not_drawing(L, "writing a field");
  const object_type *type = type_of(s, o.pool);
  int key = key_of(L, type);
  if (!write_plain_number(L, o, key, h == s->updating))
    field_apply(L, o, field_check_write(L, type, key, 3), h == s->updating);
  return 0;
}

static int object_tostring(lua_State *L) {
  handle h = (handle)lua_touserdata(L, 1);
  lua_pushfstring(L, "%s#%I", world_slot(script_of(L)->world, handle_id(h)).pool->name,
                  (lua_Integer)handle_life(h));
  return 1;
}

void bind_objects(lua_State *L) {
  static const luaL_Reg methods[] = {{"__index", object_index},
                                     {"__newindex", object_newindex},
                                     {"__tostring", object_tostring},
                                     {NULL, NULL}};
  push_handle(L, 0);
  bind_metatable(L, methods);
  lua_pop(L, 1);
}
