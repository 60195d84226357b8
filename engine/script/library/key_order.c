#include "script/library/key_order.h"

#include <string.h>

enum { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_NUMBERED };
enum { SHORT_RUN = 8, RANKS_ON_STACK = 64 };

#define SIGN_BIT (1ULL << 63)

// Stands in for the address of a table, function or thread. Zero for anything else.
static uint32_t serial_of(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TTHREAD) return arena_tag(lua_getextraspace(lua_tothread(L, index)));
  if (type != LUA_TTABLE && type != LUA_TFUNCTION) return 0;
  const void *address = lua_topointer(L, index);
  if (arena_contains(script_of(L)->world->memory, address)) return arena_tag(address);
  script_push(L, REF_ORDER);
  lua_rawgetp(L, -1, address);
  uint32_t serial = (uint32_t)lua_tointeger(L, -1);
  lua_pop(L, 2);
  return serial;
}

static void number_functions_in(lua_State *L, int depth) { // NOLINT(misc-no-recursion): bounded
  reserve_stack(L, LUA_MINSTACK);
  int table = lua_gettop(L);
  for (lua_pushnil(L); keys_next(L, table); lua_pop(L, 1)) {
    if (lua_istable(L, -1) && depth) number_functions_in(L, depth - 1);
    if (!lua_iscfunction(L, -1) || serial_of(L, -1)) continue;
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

static key_rank rank_number(lua_State *L, int index) {
  if (lua_isinteger(L, index))
    return (key_rank){(uint64_t)lua_tointeger(L, index) ^ SIGN_BIT, .kind = KEY_INTEGER};
  double number = lua_tonumber(L, index);
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (key_rank){bits & SIGN_BIT ? ~bits : bits | SIGN_BIT, .kind = KEY_FLOAT};
}

static key_rank rank_string(lua_State *L, int index) {
  key_rank rank = {.kind = KEY_STRING};
  rank.text = lua_tolstring(L, index, &rank.length);
  for (size_t i = 0; i < sizeof rank.value && i < rank.length; i++)
    rank.value |= (uint64_t)(unsigned char)rank.text[i] << (56 - 8 * i);
  return rank;
}

key_rank key_rank_of(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNUMBER: return rank_number(L, index);
  case LUA_TSTRING: return rank_string(L, index);
  case LUA_TBOOLEAN: return (key_rank){(uint64_t)lua_toboolean(L, index), .kind = KEY_BOOLEAN};
  case LUA_TLIGHTUSERDATA: {
    handle h = vm_to_handle(L, index);
    return (key_rank){(uint64_t)handle_life(h) << 32 | handle_id(h), .kind = KEY_OBJECT};
  }
  default: // the address only parts keys that share a serial, so that neither is skipped
    return (key_rank){serial_of(L, index), .length = (uintptr_t)lua_topointer(L, index),
                      .kind = KEY_NUMBERED};
  }
}

bool key_precedes(const key_rank *a, const key_rank *b) {
  if (a->kind != b->kind) return a->kind < b->kind;
  if (a->value != b->value) return a->value < b->value;
  size_t shared = a->length < b->length ? a->length : b->length;
  int order = a->text && b->text ? memcmp(a->text, b->text, shared) : 0;
  return order ? order < 0 : a->length < b->length;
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

// Moves each key to its rank's place, one cycle of the permutation at a time.
static void rearrange(lua_State *L, int list, key_rank *ranks, uint32_t count) {
  for (uint32_t first = 0; first < count; first++) {
    if (ranks[first].position == first) continue;
    lua_rawgeti(L, list, first + 1);
    for (uint32_t to = first, from;; to = from) {
      from = ranks[to].position;
      ranks[to].position = to;
      if (from != first) lua_rawgeti(L, list, from + 1);
      lua_rawseti(L, list, to + 1);
      if (from == first) break;
    }
  }
}

void keys_sort(lua_State *L, int list, uint32_t count) {
  int top = lua_gettop(L);
  key_rank few[RANKS_ON_STACK + RANKS_ON_STACK / 2];
  key_rank *ranks = count <= RANKS_ON_STACK ? few : push_rank_buffer(L, count);
  for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, list, i + 1);
    ranks[i] = key_rank_of(L, -1);
    ranks[i].position = i;
  }
  sort_ranks(ranks, count, ranks + count);
  rearrange(L, list, ranks, count);
  lua_settop(L, top);
}

void keys_list(lua_State *L, int table, int list) {
  uint32_t count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_copy(L, -2, -1);
    lua_rawseti(L, list, ++count);
  }
  keys_sort(L, list, count);
}

size_t keys_advance(lua_State *L, int table) {
  int given = lua_gettop(L), best = given + 1, key = given + 2;
  bool from_start = lua_isnil(L, given);
  key_rank after = from_start ? (key_rank){0} : key_rank_of(L, given), least = {0};
  size_t following = 0;
  lua_pushnil(L);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    key_rank rank = key_rank_of(L, key);
    if (!from_start && !key_precedes(&after, &rank)) continue;
    if (following++ && !key_precedes(&rank, &least)) continue;
    least = rank;
    lua_copy(L, key, best);
  }
  lua_replace(L, given);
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
