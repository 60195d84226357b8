// Making a definition take effect, on a new type or on one with live objects.
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"
#include "script/motion/motion.h"
#include "script/objects/animations.h"
#include "script/objects/lifecycle.h"
#include "script/objects/object_type.h"
#include "sim/cell.h"
#include "sim/object.h"

#include <string.h>

static void apply_hooks(lua_State *L, object_type *type, const definition *d) {
  for (int hook = 0; hook < HOOK_COUNT; hook++) {
    luaL_unref(L, LUA_REGISTRYINDEX, type->hooks[hook]);
    type->hooks[hook] = LUA_NOREF;
    if (!d->hooks[hook]) continue;
    lua_pushvalue(L, d->hooks[hook]);
    type->hooks[hook] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
}

static void apply_groups(lua_State *L, const object_type *type, int groups) {
  script *s = script_of(L);
  type_leave_groups(s->world, type);
  if (!groups) return;
  for (lua_pushnil(L); keys_next(L, groups); lua_pop(L, 1))
    if (!selection_set(s->world, types_declare_group(L, -1), type->pool->type, true))
      fail_memory(L);
}

static void apply_defaults(world *w, pool *p, const float *defaults) {
  // A default velocity changes through the form that differs, so the other follows by itself.
  bool by_axes = p->defaults[FIELD_SPEED] == defaults[FIELD_SPEED] &&
                 p->defaults[FIELD_ANGLE] == defaults[FIELD_ANGLE];
  FOR_SETTABLE_FIELDS (f) {
    if ((f == FIELD_VX || f == FIELD_VY) && !by_axes)
      p->defaults[f] = defaults[f];
    else
      objects_change_default(w, p, f, defaults[f]);
  }
}

// The name is on top of the stack.
static uint32_t find_or_add_declared(lua_State *L, object_type *type, double initial) {
  int key = name_table_find(L, &type->keys, -1);
  if (key >= KEY_DECLARED) return (uint32_t)key - KEY_DECLARED;
  uint32_t declared = type->pool->declared_count;
  push_ref(L, type->boxes);
  lua_newtable(L);
  lua_rawseti(L, -2, declared + 1);
  lua_pop(L, 1);
  if (!pool_add_declared(type->pool, initial)) fail_memory(L);
  type_name_key(L, type, -1, KEY_DECLARED + (int)declared);
  return declared;
}

// The default and then the name are on top of the stack.
static void declare_field(lua_State *L, object_type *type) {
  double initial = cell_for_value(L, -2);
  if (cell_kind_of(initial) == CELL_BOXED) initial = cell_of(CELL_BOXED_DEFAULT);
  uint32_t declared = find_or_add_declared(L, type, initial);
  push_ref(L, type->boxes);
  lua_rawgeti(L, -1, declared + 1);
  lua_pushvalue(L, -4);
  lua_rawseti(L, -2, 0);
  lua_pop(L, 2);
  declared_field *column = &type->pool->declared[declared];
  FOR_SLOTS (slot, type->pool, MASK_ALIVE)
    if (cell_bits(column->cells[slot]) == cell_bits(column->initial)) column->cells[slot] = initial;
  column->initial = initial;
}

// `names` lists the keys of `fields`, sorted, so that their columns have one order in every run.
static void apply_fields(lua_State *L, object_type *type, int fields, int names) {
  push_ref(L, type->key_names);
  for (lua_pushnil(L); lua_next(L, -2);) {
    bool declared = lua_tointeger(L, -1) >= KEY_DECLARED;
    lua_copy(L, -2, -1);
    if (declared && (!fields || lua_rawget(L, fields) == LUA_TNIL))
      type_name_key(L, type, -2, builtin_field_named(lua_tostring(L, -2)));
    lua_pop(L, 1);
  }
  for (int i = 1; fields && lua_rawgeti(L, names, i) != LUA_TNIL; i++) {
    lua_pushvalue(L, -1);
    lua_rawget(L, fields);
    lua_insert(L, -2);
    declare_field(L, type);
    lua_pop(L, 2);
  }
}

// (name, definition with `extends` worked in, sorted names of its fields)
static int core_define(lua_State *L) {
  script *s = script_of(L);
  check_name(L, 1, "pool.define: the name");
  definition d = definition_read(L, 1, 2);
  reserve_stack(L, LUA_MINSTACK);
  object_type *type = types_declare_type(L, 1);
  if (d.traits.recycles && !life_track_order(s->world, type->pool, &s->services->system))
    fail_memory(L);
  if (!pool_set_trail_room(type->pool, d.traits.trail.ticks ? d.traits.trail.ticks + 1 : 0))
    fail_memory(L);
  type->definitions++;
  type->update = (verdict){.excuse = TOO_FEW_OBJECTS};
  type->pool->traits = d.traits;
  // Its size or groups may change.
  memset(type->pool->masks[MASK_RECHECK_CONTACTS], 0xFF, type->pool->rows / 8);
  pool_note_all_changed(type->pool);
  animations_define(L, type, &d);
  apply_defaults(s->world, type->pool, d.defaults);
  animations_refresh(L, type);
  apply_fields(L, type, d.fields, 3);
  apply_groups(L, type, d.groups);
  if (d.hooks[HOOK_MOTION]) motion_check(L, type, d.hooks[HOOK_MOTION]);
  apply_hooks(L, type, &d);
  lifecycle_trim(L, type, d.traits.max);
  lifecycle_prewarm(L, type);
  return 0;
}

static int core_retire_type(lua_State *L) {
  object_type *type = check_type(L, 1, "reload");
  script *s = script_of(L);
  s->now.clearing = true;
  lifecycle_release_all(L, type->selection, REASON_CLEARED);
  s->now.clearing = false;
  lifecycle_trim(L, type, 0);
  type->definitions++;
  types_retire(L, type);
  return 0;
}

static void open(lua_State *L) {
  name_table_init(L, &script_of(L)->state->selection_names);
  lua_newtable(L);
  FOR_SETTABLE_FIELDS (f) {
    lua_pushboolean(L, field_infos[f].kind == KIND_FLAG);
    lua_setfield(L, -2, field_infos[f].name);
  }
  lua_setfield(L, -2, "is_flag");
}

static const luaL_Reg core[] = {
    {"define", core_define}, {"retire_type", core_retire_type}, {NULL, NULL}};

const module types_module = {.core = core, .open = open};
