// The `game` module. Hooks are ordinary entries of its table; what changes is read through __index.
#include "base/ticks.h"
#include "script/bindings.h"
#include "script/check.h"
#include "script/hook_names.h"

#include <string.h>

enum { LARGEST_SCREEN = 16384, SMALLEST_MEMORY_LIMIT = 1 << 20 };

static void read_text(lua_State *L, const char *what, char *to, size_t size) {
  const char *text = check_name(L, -1, what);
  if (strlen(text) >= size) script_fail(L, "%s must be at most %d bytes", what, (int)size - 1);
  memcpy(to, text, strlen(text) + 1);
}

static int game_configure(lua_State *L) {
  static const char *const keys[] = {"title",        "id",         "width",
                                     "height",       "background", "interpolate",
                                     "memory_limit", "time_limit", NULL};
  check_not_drawing(L, "game.config");
  check_keys(L, 1, "game.config", keys);
  script *s = script_of(L);
  game_config config = s->state->config;
  lua_Integer width = s->world->width, height = s->world->height;
  size_t memory_limit = arena_limit(s->world->memory);
  if (push_option(L, 1, "title"))
    read_text(L, "game.config: title", config.title, sizeof config.title);
  if (push_option(L, 1, "id")) {
    read_text(L, "game.config: id", config.id, sizeof config.id);
    if (!is_plain_file_name(config.id))
      fail_expected(L, -1, "game.config: id", "a plain folder name, such as 'my-game'");
  }
  if (push_option(L, 1, "width"))
    width = check_whole(L, -1, "game.config: width", 1, LARGEST_SCREEN);
  if (push_option(L, 1, "height"))
    height = check_whole(L, -1, "game.config: height", 1, LARGEST_SCREEN);
  if (push_option(L, 1, "background"))
    config.background = check_color(L, -1, "game.config: background");
  if (push_option(L, 1, "interpolate"))
    config.interpolate = check_flag(L, -1, "game.config: interpolate");
  if (push_option(L, 1, "memory_limit"))
    memory_limit = (size_t)check_whole(L, -1, "game.config: memory_limit, in bytes,",
                                       SMALLEST_MEMORY_LIMIT, ARENA_MAX_LIMIT);
  if (push_option(L, 1, "time_limit")) {
    config.time_limit = check_size(L, -1, "game.config: time_limit");
    if (config.time_limit == 0) fail_expected(L, -1, "game.config: time_limit", "above 0");
  }

  s->state->config = config;
  s->time_limit = config.time_limit;
  arena_set_limit(s->world->memory, memory_limit);
  if (width != s->world->width || height != s->world->height) {
    s->world->width = (int)width;
    s->world->height = (int)height;
    world_reset_camera(s->world);
  }
  return 0;
}

static int game_quit(lua_State *L) {
  check_not_drawing(L, "game.quit");
  int code = lua_isnoneornil(L, 1) ? 0 : (int)check_whole(L, 1, "game.quit: the code", 0, 255);
  script_state *state = script_of(L)->state;
  if (!state->quitting || !state->exit_code) state->exit_code = code; // a failure is never undone
  state->quitting = true;
  return 0;
}

static int game_pause(lua_State *L) {
  check_not_drawing(L, "game.pause");
  script_of(L)->state->paused = check_flag(L, 1, "game.pause: the argument");
  return 0;
}

static int game_restart(lua_State *L) {
  check_playing(L, "game.restart");
  script_of(L)->state->restarting = true;
  return 0;
}

static const char *key_of(lua_State *L) {
  return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

// Returns how many values it pushed.
static int game_index(lua_State *L) {
  const script *s = script_of(L);
  const char *key = key_of(L);
  if (strcmp(key, "time") == 0)
    lua_pushnumber(L, (double)s->world->tick / TICK_RATE);
  else if (strcmp(key, "tick") == 0)
    lua_pushinteger(L, s->world->tick);
  else if (strcmp(key, "width") == 0)
    lua_pushinteger(L, s->world->width);
  else if (strcmp(key, "height") == 0)
    lua_pushinteger(L, s->world->height);
  else if (strcmp(key, "paused") == 0)
    lua_pushboolean(L, s->state->paused);
  else if (strcmp(key, "seed") == 0)
    lua_pushinteger(L, (lua_Integer)s->state->seed);
  else
    return 0;
  return 1;
}

static int game_newindex(lua_State *L) {
  const char *key = key_of(L);
  if (game_index(L)) script_fail(L, "game.%s is read-only", key);
  if (strncmp(key, "on_", 3) == 0) {
    check_hook_name(L, 2);
    if (!lua_isnil(L, 3)) check_function(L, 3, lua_pushfstring(L, "game.%s", key));
  }
  lua_settop(L, 3);
  lua_rawset(L, 1);
  return 0;
}

static int core_is_restarting(lua_State *L) {
  lua_pushboolean(L, script_of(L)->state->restarting);
  return 1;
}

void bind_game(lua_State *L, const qv_desc *desc) {
  static const luaL_Reg functions[] = {{"config", game_configure},
                                       {"quit", game_quit},
                                       {"pause", game_pause},
                                       {"restart", game_restart},
                                       {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"__index", game_index}, {"__newindex", game_newindex}, {NULL, NULL}};
  script_push(L, REF_GAME);
  luaL_setfuncs(L, functions, 0);
  lua_createtable(L, desc->arg_count, 0);
  for (int i = 0; i < desc->arg_count; i++) {
    lua_pushstring(L, desc->args[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "args");
  bind_metatable(L, methods);
  lua_setglobal(L, "game");
  lua_pushcfunction(L, core_is_restarting);
  lua_setfield(L, -2, "is_restarting");
}
