// Snapshots, history and interrupts.
#include "live_game.h"

#include "base/random.h"
#include "runtime/snapshot.h"

#include <signal.h>
#include <sys/time.h>

enum { TICKS = 10000 };

#define BUSY_GAME                                                                                  \
  "local STEP, notes = 1, {}\n"                                                                    \
  "pool.define('a', { radius = 9, lifetime = 1, fields = { note = false } })\n"                    \
  "collide.on('a', 'a', function(a, b) a.note = ('%s'):format(b) end)\n"                           \
  "function game.on_start()\n"                                                                     \
  "  for i = 1, 5 do task.start(function()\n"                                                      \
  "    for n = 1, math.huge do\n"                                                                  \
  "      task.wait(math.random() / 4)\n"                                                           \
  "      notes[{}] = n % 7 == 0 or nil\n"                                                          \
  "      spawn.ring('a', { count = i, x = n % 50, y = input.move(), speed = { 9, 99 } })\n"        \
  "    end\n"                                                                                      \
  "  end) end\n"                                                                                   \
  "end\n"

static void play_tick(live_game *g) {
  qv_set_button(g->engine, qv_button_named("d"), qv_get_stats(g->engine)->ticks % 40 < 20);
  run_ticks(g, 1);
}

// Large enough that the history asks the system for the pages that were written.
#define LARGE_GAME                                                                                 \
  "local rows = {}\n"                                                                              \
  "function game.on_update()\n"                                                                    \
  "  for i = #rows + 1, 400 do rows[i] = { size = 0, text = ('%5d'):format(i):rep(2000) } end\n"   \
  "  local row = rows[math.random(#rows)]\n"                                                       \
  "  pool.get('a', row.size, #row.text)\n"                                                         \
  "  row.size, row.text = row.size + 1, ('x'):rep(math.random(60000))\n"                           \
  "end\n"

static void check_random_rewinding(live_game *g, const char *game, size_t budget, uint64_t ticks) {
  start_with(g, game);
  qv_snapshot *start = qv_snapshot_save(g->engine);
  uint64_t *hashes = calloc(ticks + 1, sizeof *hashes);
  for (uint64_t tick = 0; tick <= ticks; tick++, play_tick(g)) hashes[tick] = qv_hash(g->engine);
  expect_ok(g, qv_snapshot_restore(g->engine, start));
  qv_snapshot_free(start);

  qv_history *history = qv_history_create(g->engine, budget);
  random_stream random = random_seeded(1);
  expect_ok(g, qv_history_push(history));
  for (uint64_t now = 0, furthest = 0; now < ticks; now = qv_get_stats(g->engine)->ticks) {
    play_tick(g);
    expect_ok(g, qv_history_push(history));
    qv_history_info info = *qv_get_history_info(history);
    if (info.last > furthest) furthest = info.last;
    assert_true(info.bytes <= budget && (info.first == 0 || furthest - info.first >= 600));
    for (int seeks = random_up_to(&random, 199) ? 0 : 3; seeks; seeks--) {
      uint64_t back = random_up_to(&random, seeks > 1 ? 600 : 60);
      expect_ok(g, qv_history_seek(history, now > back ? now - back : 0));
      assert_int_equal(qv_hash(g->engine), hashes[qv_get_stats(g->engine)->ticks]);
    }
  }
  assert_int_equal(qv_hash(g->engine), hashes[ticks]);
  qv_history_destroy(history);
  free(hashes);
}

static void random_rewinding_ends_as_a_straight_run(void **state) {
  check_random_rewinding(*state, BUSY_GAME, 512 << 20, TICKS);
}

static void a_tight_budget_still_reaches_ten_seconds_back(void **state) {
  check_random_rewinding(*state, BUSY_GAME, 2 << 20, 1500);
}

static void a_large_state_rewinds_as_well(void **state) {
  check_random_rewinding(*state, BUSY_GAME LARGE_GAME, 8 << 20, 300);
}

static void push_ticks(live_game *g, qv_history *history, int count) {
  while (count--) {
    run_ticks(g, 1);
    expect_ok(g, qv_history_push(history));
  }
}

static void a_long_pause_counts_as_one_tick(void **state) {
  live_game *g = *state;
  enum { PLAY = 100, PAUSE = 9000 };
  start_with(g,
             "local n = 0 function game.on_update()\n"
             "  n = n + 1 game.pause(n >= 100 and n < 9100) if input.down('a') then print(n) end\n"
             "end");
  qv_history *history = qv_history_create(g->engine, 1 << 20);
  expect_ok(g, qv_history_push(history));
  push_ticks(g, history, PLAY + PAUSE + PLAY);
  qv_history_info info = *qv_get_history_info(history);
  assert_int_equal(info.first, 0);
  assert_int_equal(info.length, PLAY + 1 + PLAY);

  static const uint64_t ticks_at[][2] = {{PLAY + 2, PLAY + PAUSE + 1},
                                         {PLAY + 1, PLAY + PAUSE},
                                         {PLAY, PLAY},
                                         {1, 1},
                                         {UINT64_MAX, PLAY + PAUSE + PLAY}};
  qv_set_button(g->engine, qv_button_named("a"), true);
  for (size_t i = 0; i < sizeof ticks_at / sizeof *ticks_at; i++) {
    expect_ok(g, qv_history_seek_position(history, ticks_at[i][0]));
    assert_int_equal(qv_get_stats(g->engine)->ticks, ticks_at[i][1]);
    assert_int_equal(strtol(next_output(g), NULL, 10), ticks_at[i][1] + 1);
  }
  qv_history_destroy(history);
}

static void what_a_reload_throws_away_costs_the_history_nothing(void **state) {
  live_game *g = *state;
  start_with(g, "function game.on_reload()\n"
                "  local _ = ('x'):rep(8 << 20) KEPT = { KEPT, ('y'):rep(100000) }\n"
                "end --");
  qv_history *history = qv_history_create(g->engine, 512 << 20);
  push_ticks(g, history, 2);
  edit(g, "main.lua", "--", "EDITED = 1");
  uint64_t before = g->engine->services.system.allocations;
  expect_ok(g, qv_history_push(history));
  assert_true(qv_get_history_info(history)->bytes < 1 << 20);
  assert_true(g->engine->services.system.allocations - before < (1 << 20) / ARENA_PAGE); // copies
  qv_history_destroy(history);
}

static void a_checkpoint_leaves_the_history_as_it_was(void **state) {
  live_game *g = *state;
  start_with(g, BUSY_GAME LARGE_GAME);
  qv_history *history = NULL;
  for (int round = 0; round < 4; round++) {
    if (round == 2) history = qv_history_create(g->engine, 512 << 20);
    if (history) push_ticks(g, history, 20);
    uint64_t last = qv_hash(g->engine), ticks = qv_get_stats(g->engine)->ticks;
    if (history) expect_ok(g, qv_history_seek(history, ticks - 10));
    run_ticks(g, 3);
    uint64_t before = qv_hash(g->engine);
    checkpoint c;
    assert_true(checkpoint_begin(g->engine, &c));
    run_ticks(g, 30);
    uint64_t after = qv_hash(g->engine);
    checkpoint_end(g->engine, &c, round % 2);
    assert_int_equal(qv_hash(g->engine), round % 2 ? before : after);
    if (!history) continue;
    expect_ok(g, qv_history_seek(history, ticks));
    assert_int_equal(qv_hash(g->engine), last);
  }
  qv_history_destroy(history);
}

static void play_goes_on_with_the_newest_good_code(void **state) {
  live_game *g = *state;
  start_with(g, "local n, STEP = 0, 1 function game.on_update() n = n + STEP print(n) end");
  run_ticks(g, 2);
  qv_snapshot *early = qv_snapshot_save(g->engine);
  run_ticks(g, 50);
  edit(g, "main.lua", "0, 1", "0, 100");
  edit_script(g, "main.lua", "local", "broken");
  assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
  expect_ok(g, qv_snapshot_restore(g->engine, early));
  assert_string_equal(next_output(g), "102");

  qv_engine *other = qv_create(NULL);
  assert_int_equal(qv_snapshot_restore(other, early), QV_ERROR_USAGE);
  qv_destroy(other);
  qv_snapshot_free(early);
}

static qv_engine *to_interrupt;

static void on_alarm(int number) {
  (void)number;
  qv_interrupt(to_interrupt); // NOLINT(bugprone-signal-handler): it is made for this
}

// Each arms the timer by printing, so that the signal cannot come before the loop.
static void arm_timer(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user, (void)kind, (void)text, (void)length;
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 5000}, NULL);
}

static void nothing_holds_an_interrupt(void **state) {
  (void)state;
  static const char *const loops[] = {
      "spin()",
      "while true do pcall(spin) end",
      "task.start(spin)",
      "while true do coroutine.resume(coroutine.create(spin)) end",
      "pcall(coroutine.wrap(function() pcall(coroutine.wrap(spin)) end))",
      "while true do xpcall(spin, spin) end",
      "xpcall(error, spin)",
      "local _ <close> = setmetatable({}, { __close = spin }) spin()",
      ("local co = coroutine.create(function() local _ <close> = setmetatable({}, { __close = spin "
       "}) "
       "coroutine.yield() end) coroutine.resume(co) coroutine.close(co)"),
      "pool.define('a', { on_release = spin }) pcall(pool.release, pool.get('a'))",
      "table.sort({ 1, 2 }, spin)",
  };
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
  for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
    char source[512];
    snprintf(source, sizeof source,
             "local function spin() print() while true do end end\n"
             "function game.on_update() if input.down('a') then %s end end",
             loops[i]);
    qv_engine *engine = to_interrupt = qv_create(&(qv_desc){.log = arm_timer});
    assert_int_equal(qv_load_memory(engine, &(qv_file){"main.lua", source, strlen(source)}, 1),
                     QV_OK);
    qv_interrupt(engine); // between calls it does nothing
    assert_int_equal(qv_tick(engine), QV_OK);
    qv_snapshot *good = qv_snapshot_save(engine);
    qv_set_button(engine, qv_button_named("a"), true);
    assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
    assert_ptr_equal(strstr(qv_error(engine), "main.lua:1: interrupted"), qv_error(engine));
    qv_set_button(engine, qv_button_named("a"), false);
    assert_int_equal(qv_snapshot_restore(engine, good), QV_OK);
    assert_int_equal(qv_tick(engine), QV_OK);
    qv_snapshot_free(good);
    qv_destroy(engine);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(random_rewinding_ends_as_a_straight_run),
      LIVE_TEST(a_tight_budget_still_reaches_ten_seconds_back),
      LIVE_TEST(a_large_state_rewinds_as_well),
      LIVE_TEST(a_long_pause_counts_as_one_tick),
      LIVE_TEST(what_a_reload_throws_away_costs_the_history_nothing),
      LIVE_TEST(a_checkpoint_leaves_the_history_as_it_was),
      LIVE_TEST(play_goes_on_with_the_newest_good_code),
      cmocka_unit_test(nothing_holds_an_interrupt),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
