// The `game` module. Hooks are ordinary entries of its table; what changes is read through __index.
#include "asset/icon.h"
#include "base/suggest.h"
#include "base/ticks.h"
#include "script/check.h"
#include "script/module.h"
#include "script/report.h"

#include <string.h>

enum { LARGEST_SCREEN = 16384, SMALLEST_MEMORY_LIMIT = 1 << 20 };

static const char *const hook_names[] = {"on_start",  "on_update", "on_late_update",
                                         "on_draw",   "on_wave",   "on_difficulty",
                                         "on_reload", "on_quit",   NULL};
static const char *const value_names[] = {"time",   "tick", "width", "height",
                                          "paused", "seed", NULL};
enum { GAME_TIME, GAME_TICK, GAME_WIDTH, GAME_HEIGHT, GAME_PAUSED, GAME_SEED }; // in that order

// Names newer than the first release are not entries of the table, so that a game's own key can
// take their place. They are found in the core table.
static const char *const later_names[] = {"read", "speed", "date", "window", "report", NULL};

// Raw, since a game may have made reading an unset global an error.
static int push_raw(lua_State *L, int table, const char *key) {
  lua_pushstring(L, key);
  return lua_rawget(L, table);
}

static asset_status check_icon(assets *a, const char *name, uint32_t *id, error *failure) {
  *id = 0;
  return icon_render(assets_files(a), name, 1, (uint8_t[4]){0}, failure);
}

static int game_configure(lua_State *L) {
  static const char *const keys[] = {
      "title",        "id",         "width", "height", "background", "interpolate",
      "memory_limit", "time_limit", "icon",  "pixels", NULL};
  check_not_drawing(L, "game.config");
  check_keys(L, 1, "game.config", keys);
  script *s = script_of(L);
  game_config config = s->game->config;
  lua_Integer width = s->world->width, height = s->world->height;
  uint64_t memory_limit = arena_limit(s->world->memory);
  if (push_option(L, 1, "title"))
    check_name_into(L, -1, "game.config: title", config.title, sizeof config.title);
  if (push_option(L, 1, "id")) {
    check_name_into(L, -1, "game.config: id", config.id, sizeof config.id);
    if (!is_plain_file_name(config.id))
      fail_expected(L, -1, "game.config: id", "a plain folder name, such as 'my-game'");
  }
  if (push_option(L, 1, "icon")) {
    check_name_into(L, -1, "game.config: icon", config.icon, sizeof config.icon);
    check_asset(L, -1, "game.config: icon", check_icon);
  }
  if (push_option(L, 1, "width"))
    width = check_whole(L, -1, "game.config: width", 1, LARGEST_SCREEN);
  if (push_option(L, 1, "height"))
    height = check_whole(L, -1, "game.config: height", 1, LARGEST_SCREEN);
  if (push_option(L, 1, "background"))
    config.background = check_color(L, -1, "game.config: background");
  if (push_option(L, 1, "interpolate"))
    config.interpolate = check_flag(L, -1, "game.config: interpolate");
  if (push_option(L, 1, "pixels")) config.pixels = check_flag(L, -1, "game.config: pixels");
  if (push_option(L, 1, "memory_limit"))
    memory_limit = (uint64_t)check_whole(L, -1, "game.config: memory_limit, in bytes,",
                                         SMALLEST_MEMORY_LIMIT, ARENA_MAX_LIMIT);
  if (push_option(L, 1, "time_limit")) {
    config.time_limit = check_size(L, -1, "game.config: time_limit");
    if (config.time_limit == 0) fail_expected(L, -1, "game.config: time_limit", "above 0");
  }

  s->game->config = config;
  s->services->host.time_limit = config.time_limit;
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
  game_state *state = script_of(L)->game;
  if (!state->quitting || !state->exit_code) state->exit_code = code; // a failure is never undone
  state->quitting = true;
  return 0;
}

static int game_pause(lua_State *L) {
  check_not_drawing(L, "game.pause");
  script_of(L)->game->paused = check_flag(L, 1, "game.pause: the argument");
  return 0;
}

// Games pass this as a callback, so whatever else it is given is no error.
static int game_restart(lua_State *L) {
  check_playing(L, "game.restart");
  game_state *state = script_of(L)->game;
  if (lua_istable(L, 1) && push_raw(L, 1, "seed") != LUA_TNIL) {
    state->restart_seed =
        (uint64_t)check_whole(L, -1, "game.restart: seed", LUA_MININTEGER, LUA_MAXINTEGER);
    state->reseeds = true;
  } else if (lua_istable(L, 1) || lua_isinteger(L, 1)) {
    report_warning_once(L, "warning: game.restart got no seed; write game.restart { seed = 7 }");
  }
  state->restarting = true;
  return 0;
}

// A speed is often computed, and may overshoot.
static double clamp_speed(double speed) { return fmin(fmax(speed, 0.01), 16); }

static int game_speed(lua_State *L) {
  game_state *state = script_of(L)->game;
  if (!lua_isnoneornil(L, 1)) {
    check_not_drawing(L, "game.speed");
    double speed = check_number(L, 1, "game.speed: the factor");
    if (speed <= 0)
      fail_expected(L, 1, "game.speed: the factor", "above 0 (game.pause stops time)");
    state->speed = clamp_speed(speed);
  }
  lua_pushnumber(L, state->speed);
  return 1;
}

static const char *key_of(lua_State *L) {
  return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

static int game_index(lua_State *L) {
  const script *s = script_of(L);
  switch (name_position(value_names, key_of(L))) {
  case GAME_TIME: lua_pushnumber(L, (double)s->world->tick / TICK_RATE); break;
  case GAME_TICK: lua_pushinteger(L, s->world->tick); break;
  case GAME_WIDTH: lua_pushinteger(L, s->world->width); break;
  case GAME_HEIGHT: lua_pushinteger(L, s->world->height); break;
  case GAME_PAUSED: lua_pushboolean(L, s->game->paused); break;
  case GAME_SEED:
    s->services->seed_uses++;
    lua_pushinteger(L, (lua_Integer)s->game->random_seed);
    break;
  default:
    if (name_position(later_names, key_of(L)) == NOT_FOUND) return 0;
    script_push_prelude(L, key_of(L));
  }
  return 1;
}

// A game may keep its own keys here, and `timer`, `speed` and `weight` are each one typo from one
// of ours. So a typo counts only after the first letter, and in a short name only if it is a swap.
static void warn_of_near_miss(lua_State *L, const char *key) {
  static const char *const function_names[] = {"config", "pause", "quit", "restart", "args", NULL};
  const char *const *lists[] = {value_names, function_names, hook_names};
  suggestion nearest = {.typed = key};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (const char *const *name = lists[i]; *name; name++) suggestion_offer(&nearest, *name);
  const char *best = nearest.best;
  if (!best || nearest.distance > 1 || (*key | ' ') != *best || strcmp(key, best) == 0) return;
  bool same_letters = strspn(key, best) == strlen(key) && strspn(best, key) == strlen(best);
  if (strlen(best) < 5 && nearest.distance && !same_letters) return;
  lua_pushfstring(L, "warning: the engine does not use game.%s; did you mean game.%s?", key, best);
  report_warning_once(L, lua_tostring(L, -1));
}

static int game_newindex(lua_State *L) {
  const char *key = key_of(L);
  if (name_position(value_names, key) != NOT_FOUND) script_fail(L, "game.%s is read-only", key);
  if (strncmp(key, "on_", 3) != 0)
    warn_of_near_miss(L, key);
  else if (name_position(hook_names, key) == NOT_FOUND)
    fail_unknown(L, 2, "game", "hook", hook_names);
  else if (!lua_isnil(L, 3))
    check_function(L, 3, lua_pushfstring(L, "game.%s", key));
  lua_settop(L, 3);
  lua_rawset(L, 1);
  return 0;
}

// Warns if table[name] is a function from one of the game's files. `advice` takes the hook's name.
static void warn_if_defined(lua_State *L, int table, const char *prefix, const char *name,
                            const char *advice, const char *hook) {
  int top = lua_gettop(L);
  const char *place = push_raw(L, table, name) == LUA_TFUNCTION ? report_push_origin(L, -1) : NULL;
  if (place)
    report_warning(L, place,
                   lua_pushfstring(L, "warning: the engine never calls %s%s; %s", prefix, name,
                                   lua_pushfstring(L, advice, hook)));
  lua_settop(L, top);
}

// Finds functions that look meant as hooks, in places where the engine never looks.
static int warn_of_misplaced_hooks(lua_State *L) {
  static const char *const other_engines[][2] = {{"load", "on_start"},
                                                 {"start", "on_start"},
                                                 {"update", "on_update"},
                                                 {"late_update", "on_late_update"},
                                                 {"draw", "on_draw"}};
  enum { GAME = 1, GLOBALS, GLOBAL_GAME };
  script_push(L, REF_GAME);
  lua_pushglobaltable(L);
  bool replaced = push_raw(L, GLOBALS, "game") == LUA_TTABLE && !lua_rawequal(L, GAME, GLOBAL_GAME);
  for (size_t i = 0; i < COUNT_OF(other_engines); i++)
    warn_if_defined(L, GAME, "game.", other_engines[i][0], "did you mean game.%s?",
                    other_engines[i][1]);
  for (const char *const *hook = hook_names; *hook; hook++, lua_pop(L, 1)) {
    if (push_raw(L, GAME, *hook) != LUA_TNIL) continue;
    warn_if_defined(L, GLOBALS, "the global ", *hook, "did you mean game.%s?", *hook);
    if (replaced)
      warn_if_defined(L, GLOBAL_GAME, "this ", *hook,
                      "an assignment has replaced the engine's `game`", *hook);
  }
  return 0;
}

static int restart(lua_State *L) {
  const script *s = script_of(L);
  s->game->restarting = s->game->reseeds = s->game->paused = false;
  s->game->speed = 1;
  s->world->tick = 0;
  return 0;
}

static int mark(lua_State *L) {
  lua_pushnumber(L, script_of(L)->game->speed);
  lua_setfield(L, 1, "speed");
  mark_put(L, "paused", script_of(L)->game->paused);
  return 0;
}

static int end_since(lua_State *L) {
  lua_getfield(L, 1, "speed");
  script_of(L)->game->speed = clamp_speed(lua_tonumber(L, -1));
  script_of(L)->game->paused = mark_get(L, "paused");
  return 0;
}

static int core_is_restarting(lua_State *L) {
  lua_pushboolean(L, script_of(L)->game->restarting);
  return 1;
}

static void open(lua_State *L) {
  lua_getglobal(L, "game");
  lua_rawseti(L, LUA_REGISTRYINDEX, script_of(L)->refs[REF_GAME]);
}

static const luaL_Reg functions[] = {{"config", game_configure},
                                     {"quit", game_quit},
                                     {"pause", game_pause},
                                     {"restart", game_restart},
                                     {NULL, NULL}};
static const luaL_Reg methods[] = {
    {"__index", game_index}, {"__newindex", game_newindex}, {NULL, NULL}};
static const luaL_Reg core[] = {
    {"is_restarting", core_is_restarting}, {"speed", game_speed}, {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart},
                                  {"mark", mark},
                                  {"end_since", end_since},
                                  {"loaded", warn_of_misplaced_hooks},
                                  {NULL, NULL}};

const module game_module = {"game", functions, methods, core, events, .open = open};
