// What --watch does between the frames.
#include "live_game.h"

#include "player/fault.c" // NOLINT(bugprone-suspicious-include): the build adds only session.c
#include "player/session.h"

static void warn_of_lines(session *s, int first, int last) {
  for (int line = first; line <= last; line++) {
    char text[64];
    session_warn(s, text, (size_t)snprintf(text, sizeof text, "a.lua:%d: one\ntwo", line));
  }
}

static void the_notice_lists_the_warnings_and_counts_the_rest(void **state) {
  (void)state;
  session s = {.shows_warnings = true};
  warn_of_lines(&s, 1, 1);
  double for_one = s.warning.seconds;
  warn_of_lines(&s, 2, 2);
  assert_string_equal(s.warning.text, "a.lua:1: one two\na.lua:2: one two");
  assert_true(s.warning.seconds > for_one);
  warn_of_lines(&s, 3, 16);
  assert_string_equal(s.warning.text, "a.lua:1: one two\na.lua:2: one two\na.lua:3: one two\n"
                                      "a.lua:4: one two\nand 12 more, on standard error");

  s.warning.posted -= s.warning.seconds + 1; // it has faded
  char endless[3000];
  memset(endless, 'x', sizeof endless);
  for (int i = 0; i < 5; i++) session_warn(&s, endless, sizeof endless);
  assert_int_equal(s.warning.text[0], 'x');
  assert_non_null(strstr(s.warning.text, "x\nand 1 more"));
}

static void one_step_back_passes_over_a_pause(void **state) {
  live_game *g = *state;
  start_with(g, "function game.on_update() game.pause(game.tick >= 10) end");
  session s;
  assert_true(session_open(&s, g->engine, true));
  session_after_step(&s, QV_OK);
  for (int i = 0; i < 500; i++) session_after_step(&s, qv_tick(g->engine));
  static const int steps[][2] = {{-1, 10}, {-1, 9}, {-20, 0}, {10, 10}, {1, 500}, {1, 500}};
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
    session_scrub(&s, steps[i][0]);
    assert_int_equal(qv_get_stats(g->engine)->ticks, steps[i][1]);
  }
  session_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_notice_lists_the_warnings_and_counts_the_rest),
      LIVE_TEST(one_step_back_passes_over_a_pause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
