// Running a game's tests. Each is a coroutine of script/quiver/test.lua, resumed between ticks.
#include "asset/files.h"
#include "runtime/replay/tape.h"
#include "script/check.h"
#include "script/objects/object_type.h"
#include "script/report.h"

#include <quiver/test.h>

#include <stdio.h>

static qv_engine *engine_of(lua_State *L) { return services_of(L)->host.engine; }

// The buttons' names and the game's actions, as keys.
static void push_known_buttons(lua_State *L) {
  lua_newtable(L);
  char name[BUTTON_TEXT_BYTES];
  for (int button = 0; button < QV_BUTTON_COUNT; button++) {
    if (!button_name(button, name)) continue;
    lua_pushboolean(L, true);
    lua_setfield(L, -2, name);
  }
  script_push(L, REF_ACTIONS);
  for (lua_pushnil(L); lua_next(L, -2);) lua_setfield(L, -4, lua_tostring(L, -2));
  lua_pop(L, 1);
}

// An action stands for the first of its buttons, and wins over a button of its name, as in play.
static int check_button(lua_State *L, const char *caller) {
  const char *name = check_name(L, 1, lua_pushfstring(L, "%s: a button", caller));
  script_push(L, REF_ACTIONS);
  if (lua_getfield(L, -1, name) != LUA_TSTRING) {
    if (button_named(name) != QV_BUTTON_NONE) return button_named(name);
    push_known_buttons(L);
    fail_unknown_key(L, 1, caller, "button or action", -1);
  }
  button_set bound;
  memcpy(&bound, lua_tostring(L, -1), sizeof bound);
  for (int button = 0; button < QV_BUTTON_COUNT; button++)
    if (button_in(&bound, button)) return button;
  script_fail(L, "%s: the action '%s' has no button", caller, name);
}

// (name, down, caller)
static int set_button(lua_State *L) {
  qv_set_button(engine_of(L), check_button(L, lua_tostring(L, 3)), lua_toboolean(L, 2));
  return 0;
}

// (x, y, caller)
static int set_mouse(lua_State *L) {
  const char *caller = lua_tostring(L, 3);
  float x = (float)check_number(L, 1, lua_pushfstring(L, "%s: x", caller));
  float y = (float)check_number(L, 2, lua_pushfstring(L, "%s: y", caller));
  qv_set_mouse(engine_of(L), x, y);
  return 0;
}

static int set_stick(lua_State *L) {
  static const char *const sticks[] = {"left", "right", NULL};
  qv_stick stick = check_choice(L, 1, "t.stick: the stick", sticks);
  float x = (float)check_number(L, 2, "t.stick: x"), y = (float)check_number(L, 3, "t.stick: y");
  int pad =
      lua_isnoneornil(L, 4) ? 1 : (int)check_whole(L, 4, "t.stick: the pad", 1, QV_NAMED_PADS);
  qv_set_pad_stick(engine_of(L), pad - 1, stick, x, y);
  return 0;
}

static int type_text(lua_State *L) {
  const char *text = check_name(L, 1, "t.text: the text");
  if (!script_of(L)->game->typing)
    script_fail(L, "t.text: the game takes no text now; it must first call input.typing(true)");
  if (strlen(text) >= WAITING_TEXT_BYTES)
    script_fail(L, "t.text: the text must be under %d bytes", WAITING_TEXT_BYTES);
  qv_type_text(engine_of(L), text);
  return 0;
}

static int text_is_waiting(lua_State *L) {
  lua_pushboolean(L, services_of(L)->input.typed_size > 0);
  return 1;
}

static int exit_code(lua_State *L) {
  const game_state *game = script_of(L)->game;
  lua_pushinteger(L, game->exit_code);
  if (!game->quitting) lua_pushnil(L);
  return 1;
}

static int place(lua_State *L) {
  report_push_place(L);
  return 1;
}

// Sets core.testing, which script/quiver/test.lua describes, and runs the file.
static int load_job(lua_State *L) {
  static const luaL_Reg functions[] = {{"set_button", set_button},
                                       {"set_mouse", set_mouse},
                                       {"set_stick", set_stick},
                                       {"type_text", type_text},
                                       {"text_is_waiting", text_is_waiting},
                                       {"exit_code", exit_code},
                                       {"place", place},
                                       {NULL, NULL}};
  const char *file = lua_touserdata(L, 1);
  script_push(L, REF_CORE);
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  lua_setfield(L, -2, "testing");
  lua_getfield(L, -1, "declare");
  lua_getfield(L, -2, "load_source");
  lua_pushstring(L, file);
  lua_call(L, 1, 1);
  if (lua_isnil(L, -1)) script_fail(L, "%s:1: the file cannot be read", file);
  lua_call(L, 1, 0);
  return 0;
}

qv_status qv_test_load(qv_engine *engine, const char *file) {
  qv_status status = live_prepare(engine);
  if (status != QV_OK) return status;
  if (!file) return engine_refuse(engine, QV_ERROR_USAGE, "the file is NULL");
  tape_diverge(engine->tape, "test");
  return engine_run_job(engine, load_job, (void *)file);
}

typedef struct test_run {
  uint32_t index;
  uint64_t max_ticks;
  const char *name;
  bool started, waits;
  char place[256]; // "file:line: " of the wait
} test_run;

static bool push_member(lua_State *L, uint32_t index, const char *key) {
  script_push_prelude(L, "testing");
  return lua_istable(L, -1) && lua_rawgeti(L, -1, (lua_Integer)index + 1) == LUA_TTABLE &&
         lua_getfield(L, -1, key) != LUA_TNIL;
}

static int find_name(lua_State *L) {
  test_run *run = lua_touserdata(L, 1);
  if (push_member(L, run->index, "name")) run->name = lua_tostring(L, -1);
  return 0;
}

const char *qv_test_at(qv_engine *engine, uint32_t index) {
  test_run run = {.index = index};
  if (engine_check_idle(engine) == QV_OK) host_try(engine, engine->script.lua, find_name, &run);
  return run.name;
}

static int resume_job(lua_State *L) {
  test_run *run = lua_touserdata(L, 1);
  push_member(L, run->index, run->started ? "resume" : "start");
  run->started = true;
  lua_pushinteger(L, run->max_ticks < INT64_MAX ? (lua_Integer)run->max_ticks : INT64_MAX);
  lua_call(L, 1, 1);
  run->waits = lua_type(L, -1) == LUA_TSTRING;
  if (run->waits) snprintf(run->place, sizeof run->place, "%s", lua_tostring(L, -1));
  return tick_after_request(L);
}

// The game's own traceback does not reach the test, which is on another coroutine.
static void add_place_of_wait(qv_engine *engine, const test_run *run) {
  failure_report *failure = &engine->script.failure;
  size_t length = strlen(failure->text);
  snprintf(failure->text + length, sizeof failure->text - length, "%s\n  %s%sin the test",
           failure->frames[0] ? "" : "\nstack traceback:",
           files_path_prefix(assets_files(engine->services.assets)), run->place);
}

qv_status qv_test_run(qv_engine *engine, uint32_t index, uint64_t max_ticks, bool draws) {
  static const qv_draw_desc frame = {.features = QV_FEATURE_STRIPS | QV_FEATURE_LAYERS};
  qv_status status = live_prepare(engine);
  if (status != QV_OK) return status;
  if (!qv_test_at(engine, index))
    return engine_refuse(engine, QV_ERROR_USAGE, "no test of that number is loaded");
  test_run run = {.index = index, .max_ticks = max_ticks};
  for (;;) {
    engine_run_job(engine, resume_job, &run);
    if (engine->failure != QV_OK || !run.waits) return engine->failure;
    if (qv_tick(engine) == QV_OK && draws) qv_draw(engine, &frame);
    if (engine->failure == QV_OK) continue;
    add_place_of_wait(engine, &run);
    return engine->failure;
  }
}
