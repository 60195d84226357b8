#include <lua.h>

#include <lgc.h>
#include <lstate.h>
#include <lstring.h>
#include <ltable.h>

_Static_assert(sizeof(vm_value) == sizeof(StackValue) && sizeof(vm_value) == sizeof(TValue) &&
                   offsetof(vm_value, tag) == offsetof(TValue, tt_),
               "a vm_value is a TValue");
_Static_assert(VM_FALSE == LUA_VFALSE && VM_TRUE == LUA_VTRUE && VM_HANDLE == LUA_VLIGHTUSERDATA &&
                   VM_INTEGER == LUA_VNUMINT && VM_FLOAT == LUA_VNUMFLT &&
                   VM_TABLE == ctb(LUA_VTABLE),
               "with the same tags");

static Table *table_of(const vm_value *table) { return table->pointer; }

vm_value *vm_at(lua_State *L, int index) {
  return (vm_value *)((index > 0 ? L->ci->func.p : L->top.p) + index);
}

void vm_push(lua_State *L, const vm_value *value) { vm_copy((vm_value *)L->top.p++, value); }

const vm_value *vm_ref(lua_State *L, int ref) {
  return vm_item((const vm_value *)&G(L)->l_registry, ref);
}

const vm_value *vm_entry(const vm_value *table, const vm_value *key) {
  const TValue *k = (const TValue *)key;
  Table *t = table_of(table);
  return (const vm_value *)(ttisshrstring(k) ? luaH_getshortstr(t, tsvalue(k)) : luaH_get(t, k));
}

const vm_value *vm_item(const vm_value *table, int64_t position) {
  Table *t = table_of(table);
  bool in_array = (uint64_t)position - 1 < t->alimit;
  return (const vm_value *)(in_array ? &t->array[position - 1] : luaH_getint(t, position));
}

const void *vm_metatable(const vm_value *table) { return table_of(table)->metatable; }
uint64_t vm_length(const vm_value *table) { return luaH_getn(table_of(table)); }

const char *vm_text(const vm_value *string, size_t *length) {
  const TString *text = string->pointer;
  *length = tsslen(text);
  return getstr(text);
}

vm_value *vm_upvalue(const vm_value *function, int index) {
  const TValue *f = (const TValue *)function;
  return (vm_value *)(ttisLclosure(f) ? clLvalue(f)->upvals[index - 1]->v.p
                                      : &clCvalue(f)->upvalue[index - 1]);
}

static uint32_t array_size(const Table *t) {
  return isrealasize(t) ? t->alimit : luaH_realasize(t);
}

bool vm_next_key(const vm_value *table, uint32_t *cursor, vm_value *key) {
  const Table *t = table_of(table);
  uint32_t items = array_size(t), at = *cursor;
  while (at < items && isempty(&t->array[at])) at++;
  if (at < items) {
    vm_set_integer(key, *cursor = at + 1);
    return true;
  }
  for (at -= items; at < (uint32_t)sizenode(t); at++) {
    const Node *entry = gnode(t, at);
    if (isempty(gval(entry))) continue;
    vm_set(key, keytt(entry), (uint64_t)keyival(entry));
    *cursor = items + at + 1;
    return true;
  }
  return false;
}

uint32_t vm_count_keys(const vm_value *table, bool *is_sequence) {
  const Table *t = table_of(table);
  uint32_t count = 0;
  uint64_t highest = 0;
  for (uint32_t at = 0, items = array_size(t); at < items; at++) {
    count += !isempty(&t->array[at]);
    highest = isempty(&t->array[at]) ? highest : at + 1;
  }
  for (const Node *entry = gnode(t, 0); entry < gnode(t, sizenode(t)); entry++) {
    bool counts = keyisinteger(entry) && keyival(entry) > 0, present = !isempty(gval(entry));
    uint64_t position = counts ? (uint64_t)keyival(entry) : UINT64_MAX;
    highest = present && position > highest ? position : highest;
    count += present;
  }
  *is_sequence = highest == count;
  return count;
}

vm_value *vm_items(lua_State *L, const vm_value *table, uint32_t *room) {
  Table *t = table_of(table);
  if (isblack(t)) luaC_barrierback_(L, obj2gco(t));
  *room = array_size(t);
  return (vm_value *)t->array;
}

vm_value *vm_reserve_items(lua_State *L, int index, uint32_t count) {
  const vm_value *table = vm_at(L, index);
  if (array_size(table_of(table)) < count) luaH_resizearray(L, table_of(table), count);
  return vm_items(L, table, &count);
}
