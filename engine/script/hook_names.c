#include "script/hook_names.h"

#include "script/check.h"

#include <string.h>

static const char *const hook_names[] = {"on_start",  "on_update", "on_late_update",
                                         "on_draw",   "on_wave",   "on_difficulty",
                                         "on_reload", "on_quit",   NULL};

void check_hook_name(lua_State *L, int index) {
  for (const char *const *name = hook_names; *name; name++)
    if (strcmp(*name, lua_tostring(L, index)) == 0) return;
  fail_unknown(L, index, "game", "hook", hook_names);
}

// Raw, since a game may have made reading an unset global an error.
static int push_raw(lua_State *L, int table, const char *key) {
  lua_pushstring(L, key);
  return lua_rawget(L, table);
}

// Warns if table[name] is a function from one of the game's files.
static void warn_if_defined(lua_State *L, int table, const char *prefix, const char *name,
                            const char *hook) {
  script *s = script_of(L);
  int top = lua_gettop(L);
  lua_Debug function;
  if (push_raw(L, table, name) == LUA_TFUNCTION && lua_getinfo(L, ">S", &function) &&
      function.source[0] == '@') {
    const char *text =
        lua_pushfstring(L, "%s%s:%d: warning: the engine never calls %s%s; did you mean game.%s?",
                        assets_path_prefix(s->assets), function.source + 1, function.linedefined,
                        prefix, name, hook);
    script_log(s, QV_LOG_WARNING, text, strlen(text));
  }
  lua_settop(L, top);
}

void warn_of_misnamed_hooks(lua_State *L) {
  static const struct {
    const char *name, *hook;
  } habits[] = {{"load", "on_start"},
                {"start", "on_start"},
                {"update", "on_update"},
                {"late_update", "on_late_update"},
                {"draw", "on_draw"}};
  script_push(L, REF_GAME);
  lua_pushglobaltable(L);
  int globals = lua_gettop(L), game = globals - 1;
  for (size_t i = 0; i < COUNT_OF(habits); i++)
    warn_if_defined(L, game, "game.", habits[i].name, habits[i].hook);
  for (const char *const *hook = hook_names; *hook; hook++) {
    if (push_raw(L, game, *hook) == LUA_TNIL)
      warn_if_defined(L, globals, "the global ", *hook, *hook);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
}
