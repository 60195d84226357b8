#include "script/objects/fields.h"

#include "asset/sprites.h"
#include "base/ticks.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/objects/animations.h"
#include "sim/animation.h"
#include "sim/cell.h"
#include "sim/family.h"
#include "sim/object.h"

handle check_handle(lua_State *L, int index, const char *what) {
  handle h = vm_to_handle(L, index);
  if (!h) fail_expected(L, index, what, "an object");
  return h;
}

object check_object(lua_State *L, int index, const char *what) {
  const world *w = script_of(L)->world;
  handle h = check_handle(L, index, what);
  object o = world_find(w, h);
  if (!o.pool)
    script_fail(L, "%s is a dead '%s', which has been released", what,
                world_slot(w, handle_id(h)).pool->name);
  return o;
}

int check_key(lua_State *L, const object_type *type, int index) {
  int key = name_table_find(L, &type->keys, index);
  if (key != NOT_FOUND) return key;
  index = lua_absindex(L, index);
  const char *context = lua_pushfstring(L, "type '%s'", type->pool->name);
  push_ref(L, type->key_names);
  fail_unknown_key(L, index, context, "field", -1);
}

static const char *push_field_title(lua_State *L, const char *type_name, int key) {
  return lua_pushfstring(L, "type '%s': %s", type_name, field_infos[key].name);
}

static const char *const blend_names[] = {"alpha", "add", NULL};

float check_field_value(lua_State *L, const char *type_name, field f, int index) {
  field_kind kind = field_infos[f].kind;
  int given = lua_type(L, index);
  if (given == LUA_TNUMBER) {
    double value = lua_tonumber(L, index);
    if (field_accepts(kind, value)) return (float)value;
  } else if (kind == KIND_FLAG && given == LUA_TBOOLEAN) {
    return (float)lua_toboolean(L, index);
  } else if (kind == KIND_SPRITE && given == LUA_TSTRING) {
    return (float)check_sprite(L, index, "sprite");
  } else if (kind == KIND_BLEND && given == LUA_TSTRING) {
    int blend = name_position(blend_names, check_name(L, index, "blend"));
    if (blend != NOT_FOUND) return (float)blend;
  } else if ((kind == KIND_SPRITE || kind == KIND_ANIMATION || kind == KIND_LIMIT) &&
             !lua_toboolean(L, index)) {
    return field_infos[f].initial;
  }
  index = lua_absindex(L, index);
  fail_expected(L, index, push_field_title(L, type_name, (int)f), field_expectation(kind));
}

double cell_for_value(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNIL: return cell_of(CELL_NIL);
  case LUA_TBOOLEAN: return cell_of(lua_toboolean(L, index) ? CELL_TRUE : CELL_FALSE);
  case LUA_TNUMBER: {
    double number = lua_tonumber(L, index);
    if (fabs(number) < LARGEST_EXACT || (number == number && !lua_isinteger(L, index)))
      return number + 0.0; // whole numbers read back as integers, which have one zero
    return cell_of(CELL_BOXED);
  }
  default: return cell_of(CELL_BOXED);
  }
}

static void push_box(lua_State *L, const object_type *type, uint32_t declared) {
  push_ref(L, type->boxes);
  lua_rawgeti(L, -1, declared + 1);
  lua_remove(L, -2);
}

static void read_declared(lua_State *L, object o, uint32_t declared, vm_value *to) {
  double cell = o.pool->declared[declared].cells[o.slot];
  cell_kind kind = cell_kind_of(cell);
  switch (kind) {
  case CELL_NUMBER: set_cell_number(to, cell); break;
  case CELL_NIL: vm_set_nil(to); break;
  case CELL_FALSE:
  case CELL_TRUE: vm_set_boolean(to, kind == CELL_TRUE); break;
  default: {
    const vm_value *box = vm_item(vm_ref(L, type_of(script_of(L), o.pool)->boxes), declared + 1);
    vm_copy(to, vm_item(box, kind == CELL_BOXED ? o.slot + 1 : 0));
  }
  }
}

static void read_settable(object o, field f, vm_value *to) {
  float value = object_read(o, f);
  switch (field_infos[f].kind) {
  case KIND_FLAG: vm_set_boolean(to, value != 0); break;
  case KIND_COLOR:
  case KIND_FRAME: vm_set_integer(to, (int64_t)value); break;
  default: vm_set_float(to, value);
  }
}

static void read_link(const world *w, object o, pool_link link, vm_value *to) {
  handle linked = o.pool->links[link] ? o.pool->links[link][o.slot] : 0;
  vm_set(to, world_find(w, linked).pool ? VM_HANDLE : VM_NIL, linked);
}

bool field_read(lua_State *L, object o, int key, vm_value *to) {
  const script *s = script_of(L);
  switch (key) {
  case FIELD_SPRITE:
  case FIELD_ANIMATION:
  case FIELD_BLEND: return false;
  case FIELD_TARGET:
  case FIELD_OWNER:
  case FIELD_PARENT: read_link(s->world, o, key - FIELD_TARGET, to); break;
  case FIELD_AGE: vm_set_float(to, (double)pool_age(o.pool, o.slot) / TICK_RATE); break;
  case FIELD_TYPE:
    vm_copy(to, vm_ref(L, s->state->named[type_of(s, o.pool)->selection].name));
    break;
  case FIELD_DATA: vm_copy(to, vm_item(vm_ref(L, type_of(s, o.pool)->data), o.slot + 1)); break;
  case FIELD_WORLD_X: vm_set_float(to, object_read_world(o, FIELD_X)); break;
  case FIELD_WORLD_Y: vm_set_float(to, object_read_world(o, FIELD_Y)); break;
  case FIELD_WORLD_ANGLE: vm_set_float(to, object_read_world(o, FIELD_ANGLE)); break;
  default:
    if (key < KEY_DECLARED)
      read_settable(o, key, to);
    else
      read_declared(L, o, (uint32_t)key - KEY_DECLARED, to);
  }
  return true;
}

void field_push(lua_State *L, object o, int key) {
  vm_value value = {0};
  if (field_read(L, o, key, &value)) {
    vm_push(L, &value);
    return;
  }
  uint32_t number = (uint32_t)object_read(o, key);
  if (key == FIELD_SPRITE)
    lua_pushstring(L, sprites_name(assets_sprites(services_of(L)->assets), number));
  else if (key == FIELD_BLEND)
    lua_pushstring(L, blend_names[number]);
  else
    lua_pushstring(L, number ? o.pool->animations.labels[number].name : NULL);
}

// What shrinks in play often overshoots on its last tick, so it is held at 0.
static bool is_size_below_zero(lua_State *L, field_kind kind, int index) {
  return (kind == KIND_SIZE || kind == KIND_LIMIT) && lua_type(L, index) == LUA_TNUMBER &&
         field_accepts(kind, -lua_tonumber(L, index));
}

// `sprite` is the one that the object has, or will have.
static field_write field_check_write(lua_State *L, const object_type *type, float sprite, int key,
                                     int index) {
  field_write write = {key, index, 0};
  const char *name = type->pool->name;
  if (key >= KEY_DECLARED) return write;
  field_kind kind = field_infos[key].kind;
  if (kind == KIND_ANIMATION && lua_type(L, index) == LUA_TSTRING) {
    write.number =
        (float)animations_check_name(L, type, (uint32_t)sprite, check_name(L, index, "animation"));
  } else if (field_is_settable(key)) {
    if (!is_size_below_zero(L, kind, index)) write.number = check_field_value(L, name, key, index);
    if (kind == KIND_FRAME) animations_check_frame(L, type, (uint32_t)sprite, write.number);
  } else if (kind == KIND_LINK) {
    if (lua_isnil(L, index)) return write;
    if (!vm_to_handle(L, index))
      fail_expected(L, index, push_field_title(L, name, key), "an object or nil");
    if (key == FIELD_PARENT) check_object(L, index, "the parent");
  } else {
    script_fail(L, "%s is read-only", push_field_title(L, name, key));
  }
  return write;
}

static void write_declared(lua_State *L, object o, uint32_t declared, int index) {
  double cell = cell_for_value(L, index);
  bool boxed = cell_kind_of(cell) == CELL_BOXED;
  if (boxed || cell_kind_of(o.pool->declared[declared].cells[o.slot]) == CELL_BOXED) {
    object_type *type = type_of(script_of(L), o.pool);
    type->has_boxed = true;
    push_box(L, type, declared);
    if (boxed)
      lua_pushvalue(L, index);
    else
      lua_pushboolean(L, false); // unlike nil, it keeps the table's shape
    lua_rawseti(L, -2, o.slot + 1);
    lua_pop(L, 1);
  }
  o.pool->declared[declared].cells[o.slot] = cell;
}

static void write_parent(lua_State *L, object child, handle wanted) {
  world *w = script_of(L)->world;
  object parent = world_find(w, wanted);
  if (parent.pool && family_contains(w, child, parent))
    script_fail(L, "type '%s': that parent would make a cycle, with the object its own ancestor",
                child.pool->name);
  if (parent.pool && !family_prepare(child.pool, parent.pool)) fail_memory(L);
  family_set_parent(w, child, parent);
}

static void field_apply(lua_State *L, object o, field_write write, bool moving) {
  if (!moving) note_edit(script_of(L), o);
  if (write.key >= KEY_DECLARED) {
    write_declared(L, o, (uint32_t)write.key - KEY_DECLARED, write.index);
  } else if (write.key == FIELD_ANIMATION && write.number != 0) {
    animations_play(L, o, (uint32_t)write.number);
  } else if (field_is_settable(write.key)) {
    bool new_sprite = write.key == FIELD_SPRITE && write.number != object_read(o, FIELD_SPRITE);
    if (!object_write(script_of(L)->world, o, write.key, write.number, moving)) fail_memory(L);
    if (new_sprite) animations_follow_sprite(L, o);
  } else if (write.key == FIELD_PARENT) {
    write_parent(L, o, vm_to_handle(L, write.index));
  } else {
    pool_link link = write.key - FIELD_TARGET;
    if (!pool_add_link(o.pool, link)) fail_memory(L);
    o.pool->links[link][o.slot] = vm_to_handle(L, write.index);
    if (link == LINK_OWNER) mask_add(o.pool->masks[MASK_RECHECK_CONTACTS], o.slot);
  }
}

void field_set(lua_State *L, object o, int name, int value, bool moving) {
  const object_type *type = type_of(script_of(L), o.pool);
  float sprite = pool_value(o.pool, FIELD_SPRITE, o.slot);
  field_apply(L, o, field_check_write(L, type, sprite, check_key(L, type, name), value), moving);
}

void fields_unbox(lua_State *L, const object_type *type, uint32_t slot) {
  lua_pushnil(L);
  for (uint32_t i = 0; i < type->pool->declared_count; i++)
    write_declared(L, (object){type->pool, slot}, i, lua_gettop(L));
  lua_pop(L, 1);
}

// Of several mistakes, every run must report the same one. So nothing fails in Lua's own order.
void assignment_check(lua_State *L, const object_type *type, int table, assignment *checked) {
  checked->count = 0;
  checked->parent = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    reserve_stack(L, LUA_MINSTACK);
    lua_insert(L, -2); // the value stays, below the key
    field_write write = {.key = name_table_find(L, &type->keys, -1), .index = lua_gettop(L) - 1};
    if (write.key == NOT_FOUND)
      for (lua_pushnil(L); keys_next(L, table); lua_pop(L, 1)) check_key(L, type, -2);
    int at = checked->count++;
    for (; at && checked->writes[at - 1].key > write.key; at--)
      checked->writes[at] = checked->writes[at - 1];
    checked->writes[at] = write;
  }
  _Static_assert(FIELD_SPRITE < FIELD_FRAME && FIELD_FRAME < FIELD_ANIMATION,
                 "they go by the sprite");
  float sprite = type->pool->defaults[FIELD_SPRITE];
  for (field_write *write = checked->writes; write < checked->writes + checked->count; write++) {
    *write = field_check_write(L, type, sprite, write->key, write->index);
    if (write->key == FIELD_SPRITE) sprite = write->number;
    if (write->key == FIELD_PARENT) checked->parent = vm_to_handle(L, write->index);
  }
}

void assignment_apply(lua_State *L, object o, const assignment *checked) {
  for (int i = 0; i < checked->count; i++) field_apply(L, o, checked->writes[i], false);
}
