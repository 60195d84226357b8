// What `o.x` and `o.x = 1` do. Handles are the only light userdata that scripts ever see.
#include "sim/object.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/fields.h"
#include "sim/animation.h"
#include "sim/cell.h"

#include <float.h>

static _Noreturn void fail_dead(lua_State *L, handle h, const char *verb) {
  const char *name = world_slot(script_of(L)->world, handle_id(h)).pool->name;
  script_fail(L, "cannot %s '%s' of a dead '%s': it has been released (pool.alive tells)", verb,
              luaL_tolstring(L, 2, NULL), name);
}

// `name` is the address of a string.
static inline int key_of(const script *s, object o, const void *name) {
  return o.pool ? name_table_probe(&type_of(s, o.pool)->keys, name)->value : NOT_FOUND;
}

static bool quick_read(lua_State *L, handle h, const void *name, vm_value *to) {
  const script *s = script_of(L);
  object o = world_find(s->world, h);
  int key = key_of(s, o, name);
  if (key == NOT_FOUND) return false;
  if (key <= FIELD_VY || (key <= FIELD_SPEED && !o.pool->heading_lags)) {
    vm_set_float(to, o.pool->columns[key][o.slot]);
    return true;
  }
  double cell = key < KEY_DECLARED ? NAN : o.pool->declared[key - KEY_DECLARED].cells[o.slot];
  if (isnan(cell)) return field_read(L, o, key, to);
  set_cell_number(to, cell);
  return true;
}

// Neither the old value nor the new one may need a box.
static bool write_cell(double *cell, const vm_value *value) {
  double number = vm_number(value);
  if (cell_kind_of(*cell) == CELL_BOXED) return false;
  if (fabs(number) < LARGEST_EXACT)
    *cell = number + 0.0;
  else if (vm_type(value) == LUA_TBOOLEAN)
    *cell = cell_of(value->tag == VM_TRUE ? CELL_TRUE : CELL_FALSE);
  else
    return false;
  return true;
}

__attribute__((noinline)) static bool write_builtin(world *w, object o, field f,
                                                    const vm_value *value, bool moving) {
  field_kind kind = field_infos[f].kind;
  if (f == FIELD_TARGET) {
    handle *targets = o.pool->links[LINK_TARGET];
    if (!targets || (value->tag != VM_HANDLE && value->tag != VM_NIL)) return false;
    targets[o.slot] = vm_handle(value);
    return true;
  }
  if (kind == KIND_FLAG && vm_type(value) == LUA_TBOOLEAN)
    return object_write(w, o, f, value->tag == VM_TRUE, moving);
  double number = vm_number(value);
  if (f == FIELD_FRAME && number > pool_safe_frames(o.pool)) return false;
  return field_accepts(kind, number) && object_write(w, o, f, (float)number, moving);
}

static bool quick_write(lua_State *L, handle h, const void *name, const vm_value *value) {
  const script *s = script_of(L);
  object o = world_find(s->world, h);
  int key = key_of(s, o, name);
  if (key == NOT_FOUND || s->now.drawing) return false;
  bool moving = h == s->now.updating || s->now.sweeping;
  if (!moving) note_edit(s, o);
  if (key >= KEY_DECLARED)
    return write_cell(&o.pool->declared[key - KEY_DECLARED].cells[o.slot], value);
  double number = vm_number(value);
  if (key > FIELD_VY || !moving || !(fabs(number) <= FLT_MAX))
    return write_builtin(s->world, o, key, value, moving);
  object_write_own_axis(o, key, (float)number + 0.0f);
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
  field_push(L, o, check_key(L, type_of(s, o.pool), 2));
  return 1;
}

static int object_newindex(lua_State *L) {
  const script *s = script_of(L);
  handle h = vm_to_handle(L, 1);
  object o = world_find(s->world, h);
  if (!o.pool) fail_dead(L, h, "write");
  check_not_drawing(L, "writing a field");
  field_set(L, o, 2, 3, h == s->now.updating || s->now.sweeping);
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
  vm_set_handle_access(L, (vm_fields){quick_read, quick_write}, object_index, object_newindex);
  vm_push_handle(L, 0);
  bind_metatable(L, methods);
  lua_pop(L, 1);
}

const module objects_module = {.open = open};
