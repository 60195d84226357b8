// The console's lines: what they see, what they print, and what they leave behind.
#include "live_game.h"

static const char GAME[] =
    "game.config { memory_limit = 16 << 20 }\n"
    "local wave = require('foes.wave')\n"
    "local speed, list, weak = 5, { 1, 2 }, setmetatable({}, { __mode = 'v' })\n"
    "local step = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)\n"
    "total = 0\n"
    "pool.define('ship', { radius = 3, fields = { hp = 2, cargo = false } })\n"
    "local ship\n"
    "function game.on_start()\n"
    "  ship = pool.get('ship', 10, 20)\n"
    "  task.start(function() while true do total = total + 1 task.wait() end end)\n"
    "end\n"
    "function game.on_update()\n"
    "  weak[1] = {}\n"
    "  print(speed, #list, wave.get(), step and ship.x)\n"
    "end\n";

static const char WAVE[] = "local speed, count, total = 70, 3, 'mine'\n"
                           "return { get = function() return total and speed + count end }\n";

static void start(live_game *g) {
  char folder[128];
  snprintf(folder, sizeof folder, "%s/foes", g->folder);
  assert_int_equal(mkdir(folder, 0700), 0);
  write_script(g, "foes/wave.lua", WAVE);
  start_with(g, GAME);
  run_ticks(g, 2);
}

static const char *eval(live_game *g, const char *code, bool changes) {
  bool changed;
  g->output[0] = '\0';
  expect_ok(g, qv_eval(g->engine, code, NULL, &changed));
  if (changed != changes) fail_msg("%s should %s", code, changes ? "be a change" : "only look");
  return g->output;
}

#define LOOK(code, printed) assert_string_equal(eval(g, code, false), printed)
#define CHANGE(code) eval(g, code, true)

static void expect_failure(live_game *g, const char *code, qv_status status, const char *start) {
  bool changed = true;
  assert_int_equal(qv_eval(g->engine, code, NULL, &changed), status);
  assert_false(changed);
  if (strstr(qv_error(g->engine), start) != qv_error(g->engine))
    fail_msg("%s gave: %s", code, qv_error(g->engine));
}

static void a_line_reads_and_assigns_the_locals_of_files(void **state) {
  live_game *g = *state;
  start(g);
  LOOK("count, #list -- a comment", "3, 2");
  CHANGE("count = 4 list[3] = 0");
  CHANGE("@main speed = 6");
  assert_string_equal(next_output(g), "6 3 74 10.0");
  LOOK("rawget(_G, 'count')", "nil");
}

static void a_shared_name_is_the_main_files_unless_another_is_chosen(void **state) {
  live_game *g = *state;
  start(g);
  LOOK("speed", "'speed' is that of main.lua; for another, begin the line with @foes/wave|5");
  LOOK("ship.speed", "0.0");
  LOOK("@foes/wave speed", "70");
  LOOK("@foes.wave speed, #list", "70, 2");
  LOOK("total", "3"); // the global
  LOOK(" @foes/wave.lua total", "\"mine\"");
  expect_failure(g, "@wav speed", QV_ERROR_SCRIPT,
                 "@wav: the files with locals are main.lua, foes");
}

static void what_a_line_sets_and_starts_outlasts_a_reload(void **state) {
  live_game *g = *state;
  start(g);
  CHANGE("count = 10 task.every(1 / 60, function() count = count + 1 end)");
  edit(g, "foes/wave.lua", "70", "100");
  assert_string_equal(next_output(g), "5 2 111 10.0");
}

static void values_are_readable_and_within_a_limit(void **state) {
  live_game *g = *state;
  start(g);
  LOOK("1, 2.5, 3.0, 1 / 3, nil, true, 'a\"\\n\\0\\xFFé'",
       "1, 2.5, 3.0, 0.33333333333333, nil, true, \"a\\\"\\n\\x00\\xFFé\"");
  LOOK("{ 7, 8, z = {}, a = { ship }, ['b c'] = 1, [5] = wave.get }",
       "{ 7, 8, [5] = function at foes/wave.lua:2, a = { ship#1 }, [\"b c\"] = 1, z = {} }");
  LOOK("ship",
       "ship#1 { cargo = false, hp = 2, x = 10.0, y = 20.0, radius = 3.0, age = 0.03333334 }");
  LOOK("setmetatable({}, { __tostring = function() return 'named' end })", "named");
  LOOK("local t = {} t.t = t return t", "{ t = { t = { t = { ... } } } }");
  LOOK("print('one') print('two')", "one|two");
  assert_non_null(strstr(eval(g, "{ ('x'):rep(1000):byte(1, -1) }", false), "120, ... 950 more }"));
  const char *cut = eval(g, "('é'):rep(1e6)", false);
  assert_in_range(strlen(cut), 4000, 4095);
  assert_string_equal(cut + strlen(cut) - 5, "é...");
  assert_non_null(strstr(eval(g, "_G", false), "\n    camera = {"));
}

static void a_mistake_loses_nothing(void **state) {
  live_game *g = *state;
  start(g);
  uint64_t hash = qv_hash(g->engine);
#define HARM "count = 0 list[3] = 1 ship.x = math.random(99) pool.get('ship') "
  expect_failure(g, "count +", QV_ERROR_SCRIPT, "console:1: unexpected symbol near <eof>");
  expect_failure(g, "if count then", QV_ERROR_SCRIPT, "console:1: 'end' expected");
  expect_failure(g, "end, 1, function()", QV_ERROR_SCRIPT, "console:1:");
  expect_failure(g, HARM "\nnope()", QV_ERROR_SCRIPT, "console:2: attempt to call a nil value");
  expect_failure(g, HARM "ship.hq = 1", QV_ERROR_SCRIPT, "type 'ship': unknown field 'hq'");
  expect_failure(g, HARM "game.config { time_limit = 0.1 } while true do pcall(print) end",
                 QV_ERROR_SCRIPT, "interrupted");
  expect_failure(g, HARM "for i = 1, 99 do list[i] = ('x'):rep(1e6) end", QV_ERROR_MEMORY,
                 "out of memory");
  expect_failure(g, HARM "task.wait()", QV_ERROR_SCRIPT, "task.wait works only in a task");
  expect_failure(g, HARM "coroutine.yield()", QV_ERROR_SCRIPT, "attempt to yield");
  expect_failure(g, HARM "collide.on('ship', 'rock', print)", QV_ERROR_SCRIPT, "collide.on");
  expect_failure(g, "count = nil wave.get()", QV_ERROR_SCRIPT, g->folder);
  assert_non_null(strstr(qv_error(g->engine), "/foes/wave.lua:2: attempt to perform arithmetic"));
  expect_failure(g, NULL, QV_ERROR_USAGE, "the code is NULL");
  assert_int_equal(qv_hash(g->engine), hash);
  assert_string_equal(next_output(g), "5 2 73 10.0");
}

static void looking_is_told_from_changing(void **state) {
  static const char *const looks[] = {
      "",
      "pool.count('ship'), pool.stats('ship'), game.tick, camera.x, input.mouse()",
      "for o in pool.each('ship') do for k, v in pairs(o) do end end",
      "for k in pairs(_G) do end for k in next, _G do break end",
      "collide.nearest('ship', 0, 0), wave.get(), difficulty.level()",
      "local t = {} for i = 1, 9999 do t[i] = { i .. '' } end",
      "count = count"};
  static const char *const changes[] = {"count = count + 0.0",
                                        "fresh = 1",
                                        "fresh = nil",
                                        "list[1] = 'a'",
                                        "setmetatable(list, {})",
                                        "weak.kept = list",
                                        "step()",
                                        "step()",
                                        "math.random()",
                                        "ship.x = 11",
                                        "ship.hp = 1",
                                        "ship.cargo = {}",
                                        "ship.cargo[1] = 1",
                                        "ship.blend = 'add'",
                                        "pool.release(pool.get('ship'))",
                                        "pool.freeze('ship', true)",
                                        "camera.zoom = 2",
                                        "task.after(1, print)",
                                        "task.cancel(1)",
                                        "event.on('x', print)",
                                        "collide.on('ship', 'ship', print)",
                                        "input.bind('fire', 'x')",
                                        "audio.volume(0.5)",
                                        "game.pause(true)",
                                        "game.restart()"};
  live_game *g = *state;
  start(g);
  for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
    for (size_t j = 0; j < sizeof looks / sizeof *looks; j++) eval(g, looks[j], false);
    CHANGE(changes[i]);
  }
  LOOK("game.tick, ship.hp", "0, 2");
  assert_int_equal(qv_eval(g->engine, "game.quit(3)", NULL, NULL), QV_QUIT);
  assert_int_equal(qv_tick(g->engine), QV_QUIT);
}

static void a_look_leaves_no_trace(void **state) {
  live_game *g = *state;
  start(g);
  char before[64];
  snprintf(before, sizeof before, "%.60s", eval(g, "tostring({})", false));
  uint64_t bytes = qv_get_stats(g->engine)->lua_bytes;
  LOOK("#{ {}, {}, {} }", "3");
  assert_int_equal(qv_get_stats(g->engine)->lua_bytes, bytes);
  LOOK("tostring({})", before);
}

static void a_rewound_line_sees_the_newest_code(void **state) {
  live_game *g = *state;
  start(g);
  qv_snapshot *old = qv_snapshot_save(g->engine);
  edit(g, "foes/wave.lua", "speed + count", "speed - count");
  expect_ok(g, qv_snapshot_restore(g->engine, old));
  qv_snapshot_free(old);
  LOOK("wave.get()", "67");
  assert_string_equal(next_output(g), "5 2 67 10.0");
}

static void it_is_the_given_object_and_output_goes_to_the_given_log(void **state) {
  live_game *g = *state, other = {0};
  start(g);
  qv_eval_desc desc = {.log = keep_line, .user = &other};
  expect_ok(g, qv_object_list(g->engine, "ship", &desc.it, 1, &(size_t){0}));
  g->output[0] = '\0';
  expect_ok(g, qv_eval(g->engine, "print(it == ship) pool.release(it) return it", &desc, NULL));
  expect_ok(g, qv_eval(g->engine, "it", &desc, NULL));
  assert_string_equal(other.output, "true|ship#1 (dead)|nil");
  assert_string_equal(g->output, "");
  LOOK("1", "1");
}

static bool discard(void *user, uint64_t offset, const void *bytes, size_t size, uint64_t total) {
  (void)user, (void)offset, (void)bytes, (void)size, (void)total;
  return true;
}

static void only_a_change_ends_a_recording(void **state) {
  live_game *g = *state;
  qv_destroy(g->engine);
  g->engine = qv_create(&(qv_desc){.log = keep_line, .user = g, .record = discard});
  assert_int_equal(qv_eval(g->engine, "1", NULL, NULL), QV_ERROR_USAGE);
  start(g);
  LOOK("count", "3");
  expect_failure(g, "count = 4 nope()", QV_ERROR_SCRIPT, "console:1:");
  assert_string_equal(next_output(g), "5 2 73 10.0");
  assert_string_equal(CHANGE("count = 4"),
                      "record: the recording ends after tick 3, at a line of the console");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_line_reads_and_assigns_the_locals_of_files),
      LIVE_TEST(a_shared_name_is_the_main_files_unless_another_is_chosen),
      LIVE_TEST(what_a_line_sets_and_starts_outlasts_a_reload),
      LIVE_TEST(values_are_readable_and_within_a_limit),
      LIVE_TEST(a_mistake_loses_nothing),
      LIVE_TEST(looking_is_told_from_changing),
      LIVE_TEST(a_look_leaves_no_trace),
      LIVE_TEST(a_rewound_line_sees_the_newest_code),
      LIVE_TEST(it_is_the_given_object_and_output_goes_to_the_given_log),
      LIVE_TEST(only_a_change_ends_a_recording)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
