// Frames and ticks do not keep step, yet each press reaches exactly one tick.
#include "live_game.h"

static void start_listening(live_game *g) {
  start_with(g, "function game.on_update()\n"
                "  if input.pressed('space') then print('pressed') end\n"
                "  if input.released('space') then print('released') end\n"
                "end");
}

static void set_space(const live_game *g, bool down) {
  qv_set_button(g->engine, qv_button_named("space"), down);
}

static void tap(const live_game *g) {
  set_space(g, true);
  set_space(g, false);
}

static void a_tap_waits_through_frames_that_run_no_tick(void **state) {
  live_game *g = *state;
  start_listening(g);
  tap(g);
  for (int frame = 0; frame < 3; frame++) expect_ok(g, qv_draw(g->engine, NULL));
  assert_string_equal(next_output(g), "pressed");
  assert_string_equal(next_output(g), "released");
  assert_string_equal(next_output(g), "");
}

static void only_the_first_tick_of_a_frame_sees_its_press(void **state) {
  live_game *g = *state;
  start_listening(g);
  set_space(g, true);
  assert_string_equal(next_output(g), "pressed");
  assert_string_equal(next_output(g), "");
  set_space(g, true); // as a held key repeats
  assert_string_equal(next_output(g), "");
  set_space(g, false);
  assert_string_equal(next_output(g), "released");
}

static void two_taps_in_a_frame_are_two_presses(void **state) {
  live_game *g = *state;
  start_listening(g);
  tap(g);
  tap(g);
  int presses = 0;
  for (int tick = 0; tick < 5; tick++) presses += strstr(next_output(g), "pressed") != NULL;
  assert_int_equal(presses, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_tap_waits_through_frames_that_run_no_tick),
      LIVE_TEST(only_the_first_tick_of_a_frame_sees_its_press),
      LIVE_TEST(two_taps_in_a_frame_are_two_presses),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
