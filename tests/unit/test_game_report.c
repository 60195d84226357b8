// What a host sees of game.report, and of a game's tests.
#include "live_game.h"

#include <quiver/test.h>

static void a_report_goes_back_with_the_game(void **state) {
  live_game *g = *state;
  assert_null(qv_report_at(g->engine, 0, NULL));
  start_with(g, "function game.on_update()\n"
                "  game.report { ticks = game.tick }\n"
                "  if game.tick == 3 then game.report { cause = 'late' } end\n"
                "end");
  run_ticks(g, 2);
  qv_snapshot *early = qv_snapshot_save(g->engine);
  run_ticks(g, 2);
  qv_value value;
  assert_string_equal(qv_report_at(g->engine, 1, &value), "cause");
  assert_string_equal(value.string.bytes, "late");
  assert_null(qv_report_at(g->engine, UINT32_MAX, &value));

  expect_ok(g, qv_snapshot_restore(g->engine, early));
  qv_snapshot_free(early);
  assert_string_equal(qv_report_at(g->engine, 0, &value), "ticks");
  assert_int_equal(value.kind, QV_INTEGER);
  assert_int_equal(value.integer, 2);
  assert_null(qv_report_at(g->engine, 1, NULL));

  expect_ok(g, qv_reset(g->engine, 1));
  assert_null(qv_report_at(g->engine, 0, NULL));
  assert_null(qv_report_at(NULL, 0, NULL));
}

static void a_host_runs_a_test_and_is_refused_one_that_is_missing(void **state) {
  live_game *g = *state;
  assert_int_equal(qv_test_load(g->engine, "t.lua"), QV_ERROR_USAGE);
  assert_int_equal(qv_test_run(NULL, 0, 1, false), QV_ERROR_USAGE);
  assert_null(qv_test_at(NULL, 0));
  start_with(g, "");
  write_script(g, "t.lua", "require('quiver.test')('waits', function(t) t.ticks(5) end)");
  assert_null(qv_test_at(g->engine, 0));
  assert_int_equal(qv_test_load(g->engine, NULL), QV_ERROR_USAGE);
  expect_ok(g, qv_test_load(g->engine, "t.lua"));
  assert_string_equal(qv_test_at(g->engine, 0), "waits");
  assert_int_equal(qv_test_run(g->engine, 1, 5, false), QV_ERROR_USAGE);
  expect_ok(g, qv_test_run(g->engine, 0, UINT64_MAX, true));
  assert_int_equal(qv_game(g->engine)->tick, 5);
  assert_int_equal(qv_test_run(g->engine, 0, 4, false), QV_ERROR_SCRIPT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_report_goes_back_with_the_game),
      LIVE_TEST(a_host_runs_a_test_and_is_refused_one_that_is_missing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
