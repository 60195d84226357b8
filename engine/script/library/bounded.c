// The library functions that could run for ever without one Lua instruction, in forms that an
// interrupt can stop. Where Lua's own function does the work, it is the upvalue.
#include "script/bindings.h"
#include "script/interrupt.h"
#include "script/library/rehearsal.h"

#include <limits.h>
#include <string.h>

static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

// `start` is the index of the argument that says where to begin, or 0.
static search search_in(lua_State *L, int start, bool can_anchor) {
  size_t length, pattern_length;
  const char *subject = luaL_checklstring(L, 1, &length);
  const char *pattern = luaL_checklstring(L, 2, &pattern_length);
  lua_Integer from = start ? luaL_optinteger(L, start, 1) : 1, size = (lua_Integer)length;
  from = from > 0 ? from - 1 : from < 0 && from >= -size ? size + from : 0;
  bool anchored = can_anchor && *pattern == '^';
  return (search){subject,
                  subject + (from < size ? from : size),
                  subject + length,
                  pattern + anchored,
                  pattern + pattern_length,
                  anchored,
                  .matches = 1};
}

static int search_after_rehearsal(lua_State *L, search wanted) {
  rehearse(L, &wanted);
  return call_original(L);
}

static int string_find(lua_State *L) {
  bool plain = lua_toboolean(L, 4);
  search wanted = search_in(L, 3, !plain);
  // Lua also searches plainly for a pattern that has no magic character.
  const char *at = wanted.pattern - wanted.anchored;
  while (!plain && at < wanted.pattern_end && !(*at && strchr("^$*+?.([%-", *at))) at++;
  wanted.plain = plain || at == wanted.pattern_end;
  return search_after_rehearsal(L, wanted);
}

static int string_match(lua_State *L) { return search_after_rehearsal(L, search_in(L, 3, true)); }

static int string_gmatch(lua_State *L) {
  search wanted = search_in(L, 3, false);
  wanted.matches = LUA_MAXINTEGER;
  return search_after_rehearsal(L, wanted);
}

static int string_gsub(lua_State *L) {
  search wanted = search_in(L, 0, true);
  wanted.matches = luaL_optinteger(L, 4, LUA_MAXINTEGER);
  return search_after_rehearsal(L, wanted);
}

// Any result but the empty one is bounded by memory.
static int string_rep(lua_State *L) {
  size_t length, separator_length;
  luaL_checklstring(L, 1, &length);
  luaL_checkinteger(L, 2);
  luaL_optlstring(L, 3, "", &separator_length);
  if (length || separator_length) return call_original(L);
  lua_settop(L, 1);
  return 1;
}

// Copies table[first..last] from the value at `source` to `target`, as table.move does.
static void move_items(lua_State *L, int source, lua_Integer first, lua_Integer last, int target,
                       lua_Integer to) {
  bool backward = to > first && to <= last && lua_compare(L, source, target, LUA_OPEQ);
  for (lua_Integer i = 0; first <= last && i <= last - first; i++) {
    lua_Integer offset = backward ? last - first - i : i;
    lua_geti(L, source, first + offset);
    lua_seti(L, target, to + offset);
    check_interruption(L);
  }
}

static int table_move(lua_State *L) {
  lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
  lua_Integer to = luaL_checkinteger(L, 4);
  int target = lua_isnoneornil(L, 5) ? 1 : 5;
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, target, LUA_TTABLE);
  if (last >= first) {
    luaL_argcheck(L, first > 0 || last < LUA_MAXINTEGER + first, 3, "too many elements to move");
    luaL_argcheck(L, to <= LUA_MAXINTEGER - (last - first), 4, "destination wrap around");
    move_items(L, 1, first, last, target, to);
  }
  lua_pushvalue(L, target);
  return 1;
}

// A table can claim any length, and these two shift that many items.
static lua_Integer check_length(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer length = luaL_len(L, 1);
  luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
  return length;
}

static int table_insert(lua_State *L) {
  lua_Integer length = check_length(L), at = length + 1;
  if (lua_gettop(L) == 3) {
    at = luaL_checkinteger(L, 2);
    luaL_argcheck(L, at >= 1 && at <= length + 1, 2, "position out of bounds");
    if (at <= length) move_items(L, 1, at, length, 1, at + 1);
  } else if (lua_gettop(L) != 2) {
    return luaL_error(L, "wrong number of arguments to 'insert'");
  }
  lua_seti(L, 1, at);
  return 0;
}

static int table_remove(lua_State *L) {
  lua_Integer length = check_length(L), at = luaL_optinteger(L, 2, length);
  luaL_argcheck(L, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
  lua_geti(L, 1, at);
  if (at < length) move_items(L, 1, at + 1, length, 1, at);
  lua_pushnil(L);
  lua_seti(L, 1, at < length ? length : at);
  return 1;
}

void bind_bounded(lua_State *L) {
  static const luaL_Reg strings[] = {{"find", string_find},
                                     {"match", string_match},
                                     {"gmatch", string_gmatch},
                                     {"gsub", string_gsub},
                                     {"rep", string_rep}};
  static const luaL_Reg tables[] = {
      {"move", table_move}, {"insert", table_insert}, {"remove", table_remove}, {NULL, NULL}};
  bind_functions(L, "table", tables);
  lua_getglobal(L, "string");
  for (size_t i = 0; i < COUNT_OF(strings); i++) {
    lua_getfield(L, -1, strings[i].name);
    lua_pushcclosure(L, strings[i].func, 1);
    lua_setfield(L, -2, strings[i].name);
  }
  lua_pop(L, 1);
}
