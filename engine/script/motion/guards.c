#include "script/motion/guards.h"

#include "script/objects/fields.h"

static int get_entry(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

static bool read_property(lua_State *L, const guard *g, vm_value *to) {
  lua_pushcfunction(L, get_entry);
  vm_push(L, &g->from);
  vm_push(L, &g->key);
  bool found = lua_pcall(L, 2, 1, 0) == LUA_OK;
  vm_copy(to, vm_at(L, -1));
  lua_pop(L, 1);
  return found;
}

static bool read_field(lua_State *L, const guard *g, vm_value *to) {
  const script *s = script_of(L);
  object o = world_find(s->world, g->from.handle);
  if (!o.pool || vm_type(&g->key) != LUA_TSTRING) return false;
  int key = name_table_probe(&type_of(s, o.pool)->keys, g->key.pointer)->value;
  return key != NOT_FOUND && (field_read(L, o, key, to) || read_property(L, g, to));
}

// False if there is no telling.
static inline bool read_again(lua_State *L, const guard *g, vm_value *to) {
  switch (g->kind) {
  case GUARD_UPVALUE: vm_copy(to, vm_upvalue(&g->from, (int)g->key.integer)); break;
  case GUARD_ENTRY: vm_copy(to, vm_entry(&g->from, &g->key)); break;
  case GUARD_METATABLE: vm_set(to, VM_INTEGER, (uintptr_t)vm_metatable(&g->from)); break;
  case GUARD_LENGTH: vm_set(to, VM_INTEGER, vm_length(&g->from)); break;
  case GUARD_KEY_COUNT: vm_set(to, VM_INTEGER, vm_count_keys(&g->from, &(bool){0})); break;
  case GUARD_ALIVE:
    vm_set_boolean(to, world_find(script_of(L)->world, vm_handle(&g->from)).pool);
    break;
  case GUARD_FIELD: return read_field(L, g, to);
  case GUARD_PROPERTY: return read_property(L, g, to);
  }
  return true;
}

void guards_add(lua_State *L, guard_list *list, guard_kind kind, node_id path, const vm_value *from,
                const vm_value *key) {
  list->incomplete |= list->count == MAX_GUARDS;
  if (list->incomplete || path == NO_ROWS) return;
  guard added = {kind, path, .from = *from, .key = key ? *key : (vm_value){.tag = VM_NIL}};
  for (const guard *g = list->items; g < list->items + list->count; g++)
    if (g->kind == kind && (g->path == path || g->path == ALL_ROWS) &&
        vm_identical(&g->key, &added.key) && vm_identical(&g->from, &added.from))
      return;
  list->incomplete = !read_again(L, &added, &added.seen);
  list->items[list->count++] = added;
}

void guards_drop(guard_list *list, const program *code, node_id rows) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++)
    if (!program_is_subset(code, list->items[i].path, rows)) list->items[kept++] = list->items[i];
  list->count = kept;
}

bool guards_hold(lua_State *L, const guard_list *list) {
  vm_value now = {0};
  for (const guard *g = list->items; g < list->items + list->count; g++)
    if (!read_again(L, g, &now) || !vm_identical(&now, &g->seen)) return false;
  return !list->incomplete;
}
