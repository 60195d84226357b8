#include "script/library/to_text.h"

#include "script/bindings.h"
#include "script/library/key_order.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_nan(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index));
}

static bool has_serial(lua_State *L, int index) {
  return lua_istable(L, index) || lua_isfunction(L, index) || lua_isthread(L, index);
}

static bool shows_address(lua_State *L, int index) {
  if (!has_serial(L, index)) return false;
  if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

// Written like an address, since scripts match those with patterns.
static void push_identity(lua_State *L, int index) {
  char text[24] = "(null)";
  if (has_serial(L, index) || lua_islightuserdata(L, index))
    snprintf(text, sizeof text, "0x%08llx", (unsigned long long)key_rank_of(L, index).value);
  lua_pushstring(L, text);
}

const char *push_as_text(lua_State *L, int index, size_t *length) {
  index = lua_absindex(L, index);
  if (is_nan(L, index)) {
    lua_pushliteral(L, "nan");
  } else if (shows_address(L, index)) {
    int name = luaL_getmetafield(L, index, "__name");
    if (name != LUA_TSTRING) {
      if (name != LUA_TNIL) lua_pop(L, 1);
      lua_pushstring(L, luaL_typename(L, index));
    }
    lua_pushliteral(L, ": ");
    push_identity(L, index);
    lua_concat(L, 3);
  } else {
    return luaL_tolstring(L, index, length);
  }
  return lua_tolstring(L, -1, length);
}

static int base_tostring(lua_State *L) {
  luaL_checkany(L, 1);
  push_as_text(L, 1, NULL);
  return 1;
}

// Turns the `p` at that offset of the format into an `s`.
static void rewrite_format(lua_State *L, size_t offset) {
  size_t length;
  const char *format = lua_tolstring(L, 1, &length);
  luaL_Buffer copy;
  luaL_buffinit(L, &copy);
  luaL_addlstring(&copy, format, length);
  luaL_buffaddr(&copy)[offset] = 's';
  luaL_pushresult(&copy);
  lua_replace(L, 1);
}

// Replaces the arguments that would vary, and leaves the rest of the work to Lua's own.
static int string_format(lua_State *L) {
  size_t length;
  const char *format = luaL_checklstring(L, 1, &length);
  int argument = 1, count = lua_gettop(L);
  for (size_t at = 0; at < length && argument < count; at++) {
    if (format[at] != '%' || format[++at] == '%') continue;
    at += strspn(format + at, "-+ #.0123456789");
    argument++;
    if (format[at] == 'p') {
      rewrite_format(L, at);
      format = lua_tostring(L, 1);
      push_identity(L, argument);
    } else if (format[at] == 's' && shows_address(L, argument)) {
      push_as_text(L, argument, NULL);
    } else if (is_nan(L, argument)) {
      lua_pushnumber(L, NAN);
    } else {
      continue;
    }
    lua_replace(L, argument);
  }
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void bind_to_text(lua_State *L) {
  lua_register(L, "tostring", base_tostring);
  lua_getglobal(L, "string");
  lua_getfield(L, -1, "format");
  lua_pushcclosure(L, string_format, 1);
  lua_setfield(L, -2, "format");
  lua_pop(L, 1);
}
