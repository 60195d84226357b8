#include "script/library/key_order.h"

#include <string.h>

enum { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_NUMBERED };
enum { SHORT_RUN = 8, RANKS_ON_STACK = 64, REMEMBERED_KEYS = 1 << 14 };

#define SIGN_BIT (1ULL << 63)

// Stands in for the address of a table, function or thread. Zero for anything else.
static uint32_t serial_of(lua_State *L, const vm_value *value) {
  int type = vm_type(value);
  if (type == LUA_TTHREAD) return arena_tag(lua_getextraspace(value->pointer));
  if (type != LUA_TTABLE && type != LUA_TFUNCTION) return 0;
  if (arena_contains(script_of(L)->world->memory, value->pointer)) return arena_tag(value->pointer);
  vm_value address = vm_of_handle((uintptr_t)value->pointer);
  const vm_value *serial = vm_entry(vm_ref(L, script_of(L)->refs[REF_ORDER]), &address);
  return serial->tag == VM_INTEGER ? (uint32_t)serial->integer : 0;
}

static void number_functions_in(lua_State *L, int depth) { // NOLINT(misc-no-recursion): bounded
  reserve_stack(L, LUA_MINSTACK);
  int table = lua_gettop(L);
  for (lua_pushnil(L); keys_next(L, table); lua_pop(L, 1)) {
    if (lua_istable(L, -1) && depth) number_functions_in(L, depth - 1);
    if (!lua_iscfunction(L, -1) || serial_of(L, vm_at(L, -1))) continue;
    script_push(L, REF_ORDER);
    lua_pushinteger(L, ++script_of(L)->state->last_serial);
    lua_rawsetp(L, -2, lua_topointer(L, -3));
    lua_pop(L, 1);
  }
}

void serial_number_builtins(lua_State *L) {
  lua_pushglobaltable(L);
  number_functions_in(L, 1);
  lua_pop(L, 1);
}

static uint64_t four_bytes(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// The first eight, padded with zeros, as a big-endian number.
static inline uint64_t first_bytes(const vm_value *string) {
  size_t length;
  const char *text = vm_text(string, &length);
  if (length < 4) { // its closing NUL stands in for the rest
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[length > 0] << 48 |
           (uint64_t)bytes[length > 1 ? 2 : length] << 40;
  }
  size_t skipped = length < 8 ? length - 4 : 4; // the two reads overlap in a shorter string
  return four_bytes(text) << 32 | four_bytes(text + skipped) << (32 - 8 * skipped);
}

// Works out the kind and value from the key. A number's bits are changed so that they compare as
// unsigned: the sign is flipped, and so is the rest of a negative float.
static inline void fill_rank(lua_State *L, key_rank *rank) {
  const vm_value *key = &rank->key;
  uint64_t bits = key->handle;
  switch (vm_type(key)) {
  case LUA_TNUMBER:
    rank->kind = key->tag == VM_INTEGER ? KEY_INTEGER : KEY_FLOAT;
    rank->value = key->tag == VM_FLOAT && bits & SIGN_BIT ? ~bits : bits ^ SIGN_BIT;
    break;
  case LUA_TSTRING:
    rank->kind = KEY_STRING;
    rank->value = first_bytes(key);
    break;
  case LUA_TBOOLEAN:
    rank->kind = KEY_BOOLEAN;
    rank->value = key->tag == VM_TRUE;
    break;
  case LUA_TLIGHTUSERDATA:
    rank->kind = KEY_OBJECT;
    rank->value = (uint64_t)handle_life(bits) << 32 | handle_id(bits);
    break;
  default: rank->kind = KEY_NUMBERED; rank->value = serial_of(L, key);
  }
}

key_rank key_rank_of(lua_State *L, int index) {
  key_rank rank = {.key = *vm_at(L, index)};
  fill_rank(L, &rank);
  return rank;
}

static bool breaks_tie(const key_rank *a, const key_rank *b) {
  // The address only parts keys that share a serial, so that neither is skipped.
  if (a->kind == KEY_NUMBERED) return (uintptr_t)a->key.pointer < (uintptr_t)b->key.pointer;
  if (a->kind != KEY_STRING) return false;
  size_t a_length, b_length;
  const char *a_text = vm_text(&a->key, &a_length), *b_text = vm_text(&b->key, &b_length);
  int order = memcmp(a_text, b_text, a_length < b_length ? a_length : b_length);
  return order ? order < 0 : a_length < b_length;
}

bool key_precedes(const key_rank *a, const key_rank *b) {
  if (a->kind != b->kind) return a->kind < b->kind;
  return a->value != b->value ? a->value < b->value : breaks_tie(a, b);
}

// A merge sort, because qsort may allocate. `spare` has room for half of the ranks.
static void sort_ranks(key_rank *ranks, size_t count, key_rank *spare) { // NOLINT(*-no-recursion)
  if (count <= SHORT_RUN) {
    for (size_t i = 1; i < count; i++) {
      key_rank moving = ranks[i];
      size_t at = i;
      for (; at && key_precedes(&moving, &ranks[at - 1]); at--) ranks[at] = ranks[at - 1];
      ranks[at] = moving;
    }
    return;
  }
  size_t half = count / 2;
  sort_ranks(ranks, half, spare);
  sort_ranks(ranks + half, count - half, spare);
  if (key_precedes(&ranks[half - 1], &ranks[half])) return;
  memcpy(spare, ranks, half * sizeof *ranks);
  for (size_t left = 0, right = half, out = 0; left < half; out++) {
    bool from_right = right < count && key_precedes(&ranks[right], &spare[left]);
    ranks[out] = from_right ? ranks[right++] : spare[left++];
  }
}

// Pushes a buffer that is kept from one sort to the next.
static key_rank *push_rank_buffer(lua_State *L, size_t count) {
  static const char NAME[] = "key ranks";
  size_t size = (count + count / 2) * sizeof(key_rank);
  lua_getfield(L, LUA_REGISTRYINDEX, NAME);
  if (lua_rawlen(L, -1) < size) {
    lua_pop(L, 1);
    lua_newuserdatauv(L, size + size / 4, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, NAME);
  }
  return lua_touserdata(L, -1);
}

// Where the order that these keys were last sorted into is kept; NULL if memory is short. Orders
// share one buffer, each at an offset hashed from its keys. So others may have written over this
// one since, which ranks_in_order will notice.
static uint32_t *remembered_order(lua_State *L, const vm_value *keys, uint32_t count) {
  uint64_t signature = 0;
  for (uint32_t i = 0; i < count; i++)
    signature = signature * 3 + (vm_type(&keys[i]) == LUA_TBOOLEAN ? 0 : keys[i].handle);
  scratch *space = &services_of(L)->scratch;
  const buffer *all = &space->buffers[SCRATCH_KEY_ORDERS];
  size_t had = all->capacity, least = REMEMBERED_KEYS + 4 * (size_t)count;
  uint32_t *orders = scratch_take(space, SCRATCH_KEY_ORDERS, least * sizeof *orders);
  if (!orders) return NULL;
  if (all->capacity > had) memset(orders, 0, all->capacity);
  uint64_t room = all->capacity / sizeof *orders - count;
  return orders + ((signature * 0x9E3779B97F4A7C15U >> 32) * room >> 32);
}

// Ranks the keys in that order, if they do ascend in it. Then it must also name each key once.
static bool ranks_in_order(lua_State *L, const vm_value *keys, uint32_t count,
                           const uint32_t *order, key_rank *ranks) {
  for (uint32_t i = 0; i < count; i++) {
    if (order[i] >= count) return false;
    vm_copy(&ranks[i].key, &keys[order[i]]);
    fill_rank(L, &ranks[i]);
    if (i && !key_precedes(&ranks[i - 1], &ranks[i])) return false;
  }
  return true;
}

// Checking an order costs far less than finding it, and a game loops over the same keys again and
// again. The orders that are kept hold no key, so they keep nothing alive and cannot go stale.
static void sort_keys(lua_State *L, vm_value *keys, uint32_t count, key_rank *ranks) {
  uint32_t *order = remembered_order(L, keys, count);
  if (!order || !ranks_in_order(L, keys, count, order, ranks)) {
    for (uint32_t i = 0; i < count; i++) {
      ranks[i] = (key_rank){.position = i, .key = keys[i]};
      fill_rank(L, &ranks[i]);
    }
    sort_ranks(ranks, count, ranks + count);
    for (uint32_t i = 0; order && i < count; i++) order[i] = ranks[i].position;
  }
  for (uint32_t i = 0; i < count; i++) vm_copy(&keys[i], &ranks[i].key);
}

void keys_sort(lua_State *L, int list, uint32_t count) {
  key_rank few[RANKS_ON_STACK + RANKS_ON_STACK / 2];
  key_rank *ranks = count <= RANKS_ON_STACK ? few : push_rank_buffer(L, count);
  sort_keys(L, vm_reserve_items(L, list, count), count, ranks);
  if (ranks != few) lua_pop(L, 1);
}

void keys_list(lua_State *L, int table, int list, uint32_t count) {
  vm_value *keys = vm_reserve_items(L, list, count);
  const vm_value *from = vm_at(L, table);
  uint32_t listed = 0; // a weak table may have lost some since they were counted
  for (uint32_t cursor = 0; listed < count && vm_next_key(from, &cursor, &keys[listed]);) listed++;
  keys_sort(L, list, listed);
}

size_t keys_advance(lua_State *L, int table) {
  bool from_start = lua_isnil(L, -1);
  key_rank after = from_start ? (key_rank){0} : key_rank_of(L, -1), least = {0}, rank = {0};
  size_t following = 0;
  const vm_value *from = vm_at(L, table);
  for (uint32_t cursor = 0; vm_next_key(from, &cursor, &rank.key);) {
    fill_rank(L, &rank);
    if (!from_start && !key_precedes(&after, &rank)) continue;
    if (!following++ || key_precedes(&rank, &least)) least = rank;
  }
  vm_copy(vm_at(L, -1), &least.key);
  return following;
}

bool keys_next(lua_State *L, int table) {
  table = lua_absindex(L, table);
  reserve_stack(L, 8);
  if (!keys_advance(L, table)) {
    lua_pop(L, 1);
    return false;
  }
  lua_pushvalue(L, -1);
  lua_rawget(L, table);
  return true;
}
