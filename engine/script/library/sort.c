// A stable `table.sort`. It sorts a copy, so an error in the comparison leaves the list as it was,
// and a comparison that contradicts itself still gives every element back.
#include "script/module.h"

#include <limits.h>

enum { LIST = 1, COMPARISON = 2, ON_STACK = 3 };
enum { STACK_ITEMS = 256 };

// The copy: short ones lie on Lua's stack and make no garbage. Positions count from 0.
typedef struct sorter {
  lua_State *lua;
  bool on_stack, has_comparison;
  int spare; // the position at which the room for merging starts
} sorter;

static void push_item(const sorter *s, int position) {
  if (s->on_stack)
    lua_pushvalue(s->lua, ON_STACK + position);
  else
    lua_rawgeti(s->lua, ON_STACK, position + 1);
}

static void pop_item(const sorter *s, int position) {
  if (s->on_stack)
    lua_replace(s->lua, ON_STACK + position);
  else
    lua_rawseti(s->lua, ON_STACK, position + 1);
}

static void copy_item(const sorter *s, int from, int to) {
  push_item(s, from);
  pop_item(s, to);
}

static bool precedes(const sorter *s, int a, int b) {
  lua_State *L = s->lua;
  vm_spend(L, 1);
  if (s->has_comparison) lua_pushvalue(L, COMPARISON);
  push_item(s, a);
  push_item(s, b);
  if (s->has_comparison) lua_call(L, 2, 1);
  bool less = s->has_comparison ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
  lua_pop(L, s->has_comparison ? 1 : 2);
  return less;
}

static void merge_sort(const sorter *s, int first, int end) { // NOLINT(misc-no-recursion)
  if (end - first < 2) return;
  int half = (end - first) / 2, right = first + half;
  merge_sort(s, first, right);
  merge_sort(s, right, end);
  if (!precedes(s, right, right - 1)) return;
  for (int i = 0; i < half; i++) copy_item(s, first + i, s->spare + i);
  for (int left = s->spare, out = first; left < s->spare + half; out++) {
    bool from_right = right < end && (end - first == 2 || precedes(s, right, left));
    copy_item(s, from_right ? right++ : left++, out);
  }
}

static int table_sort(lua_State *L) {
  luaL_checktype(L, LIST, LUA_TTABLE);
  lua_Integer length = luaL_len(L, LIST);
  if (length < 2) return 0;
  luaL_argcheck(L, length < INT_MAX / 2, LIST, "array too big");
  if (!lua_isnoneornil(L, COMPARISON)) luaL_checktype(L, COMPARISON, LUA_TFUNCTION);
  lua_settop(L, COMPARISON);
  int count = (int)length, room = count + count / 2;
  sorter s = {L, count <= STACK_ITEMS, !lua_isnil(L, COMPARISON), count};
  if (s.on_stack) {
    reserve_stack(L, room + LUA_MINSTACK);
    lua_settop(L, COMPARISON + room);
  } else {
    lua_createtable(L, room, 0);
  }
  for (int i = 0; i < count; i++) {
    lua_geti(L, LIST, i + 1);
    pop_item(&s, i);
  }
  merge_sort(&s, 0, count);
  for (int i = 0; i < count; i++) {
    push_item(&s, i);
    lua_seti(L, LIST, i + 1);
  }
  return 0;
}

static const luaL_Reg functions[] = {{"sort", table_sort}, {NULL, NULL}};

const module sort_module = {"table", .functions = functions};
