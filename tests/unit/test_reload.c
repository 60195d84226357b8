// What you edited takes effect; everything else keeps its running value.
#include "live_game.h"

// Plays three ticks, makes one edit, and checks what the fourth prints.
typedef struct example {
  const char *name, *source, *old, *edited, *expected;
} example;

#define UPDATE "\nfunction game.on_update() "

static const example examples[] = {
    {"a local runs on and a constant changes",
     "local score, STEP = 0, 1" UPDATE "score = score + STEP print(score) end", "0, 1", "0, 10",
     "13"},
    {"an edited initial value wins", "local n = 0" UPDATE "n = n + 1 print(n) end", "= 0", "= 50",
     "51"},
    {"globals follow the rule",
     "N, STEP = 0, 1" UPDATE "N = N + STEP M = (M or 0) + 1 print(N, M) end", "0, 1", "0, 2",
     "5 4"},
    {"a table keeps its identity and merges by key",
     "local t, held = { n = 0, step = 1, gone = 1, deep = { k = 1 } }\n"
     "function game.on_start() held = t end" UPDATE
     "t.n = t.n + t.step print(held == t, t.n, t.gone, t.deep.k) end",
     "1, gone = 1, deep = { k = 1", "5, deep = { k = 2", "true 8 nil 2"},
    {"an edited sequence is replaced whole",
     "local a, b = { 1, 2 }, { 1 }" UPDATE
     "print(table.concat(a), #b) a[#a + 1], b[#b + 1] = 9, 9 end",
     "1, 2", "1, 3", "13 4"},
    {"rows keep their state when one is inserted",
     "local rows = { { id = 'a', n = 0 } }" UPDATE
     "for _, r in ipairs(rows) do r.n = r.n + 1 print(r.id, r.n) end end",
     "{ {", "{ { id = 'z', n = 0 }, {", "z 1|a 4"},
    {"a table made in play in place of the first takes edits",
     "local s = { n = 0, step = 1 }\nfunction game.on_start() s = { n = 100, step = s.step } "
     "end" UPDATE "s.n = s.n + s.step print(s.n) end",
     "step = 1", "step = 7", "110"},
    {"a variable is pointed at another named table",
     "local levels = { easy = { v = 1, n = 0 }, hard = { v = 2, n = 0 } }\n"
     "local current = levels.easy" UPDATE
     "current.n = current.n + 1 print(current.v, levels.easy.n, levels.hard.n) end",
     "= levels.easy", "= levels.hard", "2 3 1"},
    {"a variable is pointed at another named function",
     "local function a() return 'a' end local function b() return 'b' end local f = a" UPDATE
     "print(f(), a(), b()) end",
     "f = a", "f = b", "b a b"},
    {"two locals of one name stay apart",
     "local f, g do local n = 0 function f() n = n + 1 return n end end\n"
     "do local n = 100 function g() n = n + 1 return n end end" UPDATE "print(f(), g()) end",
     "n = 100", "n = 100;", "4 104"},
    {"a local outlives the renaming of its functions",
     "local n = 0\nlocal function old() n = n + 1 return n end" UPDATE "print(old()) end",
     "old() n = n + 1 return n end" UPDATE "print(old",
     "new() n = n + 1 return n end" UPDATE "print(new", "4"},
    {"a timer follows its function through a renaming",
     "local t = {}\nfunction t.old() print('old') end\n"
     "function game.on_start() task.every(1 / 60, t.old) end",
     "old() print('old')", "new() print('new')", "new"},
    {"a new override of a copied method does not take the holders of the original",
     "local A, B, held = {}, {}\nfunction A.f() return 'a' end\nB.f = A.f\n"
     "function game.on_start() held = A.f end" UPDATE "print(A.f(), B.f(), held()) end",
     "B.f = A.f", "function B.f() return 'b' end", "a b a"},
    {"instances get new methods",
     "local C = {} C.__index = C function C:say() return 'old' end local it\n"
     "function game.on_start() it = setmetatable({}, C) end" UPDATE "print(it:say()) end",
     "'old'", "'new'", "new"},
    {"a named function is replaced wherever it is held",
     "local function f() print('old') end local set = {}\n"
     "function game.on_start()\n task.every(1 / 60, f) event.on('e', f) set[f] = true\n"
     " task.start(function(_, g) g = f while true do task.wait() g() end end)\nend" UPDATE
     "event.emit('e') next(set)() event.off('e', f) event.on('e', f) end",
     "'old'", "'new'", "new|new|new|new"},
    {"a closure made in play takes its new body, and shares the variables",
     "local n = 0\nfunction game.on_start() task.every(1 / 60, function() n = n + 1 end) end" UPDATE
     "print(n) end",
     "n + 1", "n + 1000", "1003"},
    {"a hook that play replaced stays replaced, and a removed one goes",
     "local function later() print('later') end function game.on_late_update() print('late') "
     "end" UPDATE "game.on_update = later end",
     "function game.on_late_update() print('late') end", "", "later"},
    {"on_reload runs and on_start does not",
     "local log = ''\nfunction game.on_start() log = log .. 's' end\n"
     "function game.on_reload() log = log .. 'r' end" UPDATE "print(log, game.tick) end",
     "'r'", "'R'", "sR 4"},
    {"top-level random numbers and saves repeat",
     "game.config { id = 'g' } local n, s = math.random(1 << 40), save.read('s') or { v = 0 }\n"
     "local first function game.on_start() first = n end" UPDATE
     "math.random() s.v = s.v + 1 save.write('s', { v = 99 }) print(n == first, s.v) end",
     "'g' }", "'g' };", "true 4"},
    {"live objects take an edited default where they hold the old one",
     "pool.define('a', { speed = 60, fields = { hp = 3, mp = 3 } }) local p, q\n"
     "function game.on_start() p, q = pool.get('a'), pool.get('a', { hp = 1, speed = 6 }) "
     "end" UPDATE "print(p.vx, q.vx, p.hp, q.hp) end",
     "60, fields = { hp = 3, mp = 3", "90, fields = { xp = 0, hp = 5", "90.0 6.0 5 1"},
    {"motion is compiled anew",
     "local function by() return 1 end\n"
     "pool.define('a', { motion = function(o) o.x = o.x + by() end }) local o\n"
     "function game.on_start() o = pool.get('a') end function game.on_late_update() print(o.x) end",
     "return 1", "return 10", "13.0"},
    {"lowering max releases nothing",
     "pool.define('a', { max = 5 }) function game.on_start() spawn.ring('a', { count = 5 }) "
     "end" UPDATE "print(pool.count('a'), pool.stats('a').active, (pool.get('a'))) end",
     "max = 5", "max = 2", "5 5 nil"},
    {"a removed type's objects are released",
     "local why pool.define('a', {})\npool.define('b', { on_release = function(_, r) why = r end "
     "})\n"
     "function game.on_start() pool.get('a') pool.get('b') end\n"
     "function game.on_late_update() print(pool.count(), why, (pcall(pool.get, 'b'))) end",
     "pool.define('b', { on_release = function(_, r) why = r end })", "", "1 cleared false"},
    {"what on_create counted at load is not an edit",
     "local made = 0 pool.define('a', { prewarm = 3, on_create = function() made = made + 1 end "
     "})" UPDATE "print(made) end",
     "prewarm = 3", "prewarm = 4", "4"},
    {"a rule is replaced, and a touch does not begin again",
     "local hits = 0 pool.define('a', { radius = 5 })\n"
     "collide.on('a', 'a', function() hits = hits + 1 end)\n"
     "function game.on_start() pool.get('a') pool.get('a') end\n"
     "function game.on_late_update() print(hits) end",
     "+ 1", "+ 10", "1"},
    {"declared subscriptions are replaced and stay first",
     "event.on('e', function() print('old') end)\n"
     "function game.on_start() event.on('e', function() print('made') end) end" UPDATE
     "event.emit('e') end",
     "'old'", "'new'", "new|made"},
    {"bindings, the camera and the difficulty clock run on",
     "input.bind('a', 'a') input.bind('b', 'b') camera.zoom = 2 camera.x = 5 difficulty.stop()\n"
     "difficulty.define { { at = 0, count = 1, interval = 4 / 60 } }\n"
     "function game.on_start() input.bind('a', 'x') camera.x = 7 difficulty.start() end\n"
     "function game.on_wave(n) print(input.bindings('a')[1], input.bindings('b')[1], camera.x, "
     "camera.zoom, n) end",
     "'b') camera.zoom = 2", "'c') camera.zoom = 3", "x c 7.0 3.0 1"},
    {"a strict global table stays strict",
     "N = 0 setmetatable(_G, { __newindex = function() error('strict') end })" UPDATE
     "N = N + 1 print(N, M, (pcall(function() X = 1 end))) end",
     "N = 0", "N, M = 0, 1", "4 1 false"},
};

static void each_example(void **state) {
  for (const example *e = examples; e < examples + sizeof examples / sizeof *e; e++) {
    print_message("%s\n", e->name);
    assert_int_equal(open_live_game(state), 0);
    live_game *g = *state;
    start_with(g, e->source);
    run_ticks(g, 3);
    edit(g, "main.lua", e->old, e->edited);
    assert_string_equal(qv_reloaded_at(g->engine, 0), "main.lua");
    assert_string_equal(next_output(g), e->expected);
    assert_int_equal(close_live_game(state), 0);
  }
}

#define COUNTER                                                                                    \
  "local M, n = { step = 1 }, 0\nfunction M.next() n = n + M.step return n end\nreturn M"

static void a_held_module_gets_new_functions(void **state) {
  live_game *g = *state;
  write_script(g, "m.lua", COUNTER);
  start_with(g, "local m = require('m') local next, TWICE = m.next, m.step * 2" UPDATE
                "print(next(), TWICE, m == require('m')) end");
  run_ticks(g, 2);
  edit(g, "m.lua", "step = 1", "step = 5");
  assert_string_equal(next_output(g), "7 10 true");
  edit(g, "m.lua", "return n", "return -n");
  assert_string_equal(next_output(g), "-12 10 true");
}

static void so_does_one_required_late(void **state) {
  live_game *g = *state;
  write_script(g, "m.lua", "CALLS = 0 local since = game.tick\n" COUNTER);
  start_with(g, "local next" UPDATE
                "next = next or require('m').next CALLS = CALLS + 1 print(next(), CALLS) end");
  run_ticks(g, 2);
  edit(g, "m.lua", "return n", "return n, since");
  edit(g, "main.lua", "print(next(), CALLS)", "print(CALLS, next())");
  assert_string_equal(next_output(g), "3 3 1");
  edit(g, "main.lua", "local next", "local next = require('m').next");
  assert_string_equal(next_output(g), "4 4 1");
}

static void a_failed_reload_changes_nothing(void **state) {
  static const char *const faults[] = {
      "local = 1", "pool.define('a', { speed = 1 }) N = 5 error('late')", "require('nowhere')",
      "collide.on('a', 'typo', print)", "function game.on_reload() pool.get('a') error('no') end"};
  live_game *g = *state;
  write_script(g, "m.lua", "-- fault");
  start_with(g, "pool.define('a', { speed = 60 }) N = 0 require('m')\n"
                "function game.on_start() pool.get('a') end" UPDATE "N = N + 1 print(N) end");
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
    run_ticks(g, 1);
    uint64_t hash = qv_hash(g->engine);
    write_script(g, "m.lua", faults[i]);
    assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
    assert_non_null(strstr(qv_error(g->engine), "m.lua:1: "));
    assert_int_equal(qv_hash(g->engine), hash);
  }
  write_script(g, "m.lua", "");
  assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
  assert_string_equal(next_output(g), "6");
  write_script(g, "m.lua", "function game.on_late_update() print('fixed') end");
  expect_ok(g, qv_reload(g->engine));
  assert_string_equal(next_output(g), "7|fixed");
}

static void an_error_quotes_the_code_that_ran(void **state) {
  live_game *g = *state;
  start_with(g, "function game.on_start() task.start(function()\n"
                "  print(task.wait(2 / 60), OLD.x)\n"
                "end) end");
  edit(g, "main.lua", "function game", "-- one\n-- two\nfunction game");
  edit(g, "main.lua", "  print(task.wait(2 / 60), OLD.x)", "\n  print(task.wait(2 / 60), 0)");
  run_ticks(g, 1);
  assert_int_equal(qv_tick(g->engine), QV_ERROR_SCRIPT);
  assert_non_null(strstr(qv_error(g->engine), "main.lua:4: "));
  assert_string_equal(qv_error_source(g->engine, 2), "-- two");
  assert_string_equal(qv_error_source(g->engine, 4), "  print(task.wait(2 / 60), OLD.x)");
  assert_null(qv_error_source(g->engine, 1));
  assert_null(qv_error_source(g->engine, 6));
}

static void a_game_that_never_started_starts_afresh(void **state) {
  live_game *g = *state;
  write_script(g, "main.lua",
               "local n = 0 function game.on_start() n = n + 1 error() end" UPDATE "print(n) end");
  assert_int_equal(qv_load(g->engine, g->folder), QV_ERROR_SCRIPT);
  assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
  edit(g, "main.lua", "error()", "");
  assert_string_equal(next_output(g), "1");
}

static void an_engine_that_never_reloads_is_smaller_and_plays_the_same(void **state) {
  live_game *g = *state;
  start_with(g, "local t = {} for i = 1, 9999 do t[i] = {} end" UPDATE "print({}, #t) end");
  char expected[64];
  snprintf(expected, sizeof expected, "%.63s", next_output(g));
  uint64_t bytes = qv_get_stats(g->engine)->lua_bytes;
  qv_destroy(g->engine);
  g->engine = qv_create(&(qv_desc){.log = keep_line, .user = g, .never_reloads = true});
  expect_ok(g, qv_load(g->engine, g->folder));
  assert_string_equal(next_output(g), expected);
  assert_in_range(qv_get_stats(g->engine)->lua_bytes, 0, bytes - 9999 * 16); // a place for each;
  assert_int_equal(qv_reload(g->engine), QV_ERROR_USAGE);
}

static void a_thousand_reloads_pile_nothing_up(void **state) {
  live_game *g = *state;
  start_with(g, "local V = 0 pool.define('a', { radius = 1, fields = { s = 'x' }, motion = "
                "function(o) o.z = V end })\n"
                "collide.on('a', 'a', function() print('hit') end, { every = 0.01 })\n"
                "event.on('e', function() print('event') end)\n"
                "local function timer() print('timer') end\n"
                "function game.on_start() pool.get('a') pool.get('a') task.every(0.01, timer) "
                "task.after(999, timer) end" UPDATE "event.emit('e') end");
  uint64_t early = 0;
  for (int i = 0; i < 1000; i++) {
    edit(g, "main.lua", i % 2 ? "V = 1" : "V = 0", i % 2 ? "V = 0" : "V = 1");
    if (i == 20) early = qv_get_stats(g->engine)->state_bytes;
    if (i == 999) assert_in_range(qv_get_stats(g->engine)->state_bytes, 0, early + 4096);
    assert_string_equal(next_output(g), "timer|event|hit");
  }
}

static void files_read_as_data_or_by_dofile_are_reloaded(void **state) {
  live_game *g = *state;
  write_script(g, "level.txt", "one");
  write_script(g, "speed.lua", "return 1");
  start_with(g, "require('quiver.compat')\n"
                "local level, speed = game.read('level.txt'), dofile('speed.lua')" UPDATE
                "print(level, speed) end");
  edit(g, "level.txt", "one", "two");
  assert_string_equal(next_output(g), "two 1");
  edit(g, "speed.lua", "1", "2");
  assert_string_equal(qv_reloaded_at(g->engine, 0), "speed.lua");
  assert_string_equal(next_output(g), "two 2");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_example),
      LIVE_TEST(a_held_module_gets_new_functions),
      LIVE_TEST(so_does_one_required_late),
      LIVE_TEST(files_read_as_data_or_by_dofile_are_reloaded),
      LIVE_TEST(a_failed_reload_changes_nothing),
      LIVE_TEST(an_error_quotes_the_code_that_ran),
      LIVE_TEST(a_game_that_never_started_starts_afresh),
      LIVE_TEST(an_engine_that_never_reloads_is_smaller_and_plays_the_same),
      LIVE_TEST(a_thousand_reloads_pile_nothing_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
