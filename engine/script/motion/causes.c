#include "script/motion/causes.h"

#include <stdio.h>
#include <string.h>

// No library has more, and a game's own tables may be huge.
enum { MAX_KEYS_SEARCHED = 512 };

// Pushes the key under which the table on top of the stack holds the function, if it does.
static bool push_key_of(lua_State *L, const vm_value *function) {
  const vm_value table = *vm_at(L, -1);
  vm_value key = {0};
  for (uint32_t cursor = 0; cursor < MAX_KEYS_SEARCHED && vm_next_key(&table, &cursor, &key);) {
    if (vm_type(&key) != LUA_TSTRING || !vm_identical(vm_entry(&table, &key), function)) continue;
    vm_push(L, &key);
    return true;
  }
  return false;
}

static void name_function(lua_State *L, const vm_value *function, char *name, size_t size) {
  lua_pushglobaltable(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) continue;
    if (vm_identical(vm_at(L, -1), function)) {
      snprintf(name, size, "%s", lua_tostring(L, -2));
    } else if (lua_istable(L, -1) && !lua_rawequal(L, -1, -3) && push_key_of(L, function)) {
      snprintf(name, size, "%s.%s", lua_tostring(L, -3), lua_tostring(L, -1));
      return;
    }
  }
}

cause_text cause_describe(lua_State *L, const cause *why) {
  int top = lua_gettop(L);
  reserve_stack(L, 8);
  cause_text text;
  lua_Debug about;
  vm_push(L, &why->function);
  lua_getinfo(L, ">S", &about);
  snprintf(text.place, sizeof text.place, "%s:%d", about.short_src, why->line);

  char name[64] = "this function";
  if (vm_type(&why->subject) == LUA_TFUNCTION) name_function(L, &why->subject, name, sizeof name);
  if (vm_type(&why->subject) == LUA_TSTRING)
    snprintf(name, sizeof name, "%s", vm_text(&why->subject, &(size_t){0}));
  const char *gap = strstr(why->what, "%s");
  snprintf(text.what, sizeof text.what, "%.*s%s%s", gap ? (int)(gap - why->what) : -1, why->what,
           gap ? name : "", gap ? gap + 2 : "");
  lua_settop(L, top);
  return text;
}

void cause_fail(lua_State *L, const cause *why, const char *type_name) {
  cause_text text = cause_describe(L, why);
  lua_pushfstring(L, "%s: motion cannot %s; use update for type '%s'", text.place, text.what,
                  type_name);
  throw_top(L);
}
