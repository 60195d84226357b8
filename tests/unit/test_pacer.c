#include "front/pacer.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SECONDS = 120 };

typedef struct tally {
  int ticks, sleeps;
  int frames_with[PACER_MAX_TICKS + 1];
} tally;

// A display with working vsync, whose frames are noticed up to `noise` seconds late.
static tally watch_display(double rate, double noise, double phase) {
  unsigned short seed[3] = {1, 2, 3};
  pacer pace = pacer_start(-phase / rate);
  tally seen = {0};
  for (int frame = 1; frame <= SECONDS * rate; frame++) {
    double now = frame / rate + noise * erand48(seed);
    bool slept = pacer_rest(&pace, now, round(rate) + 1) > 0;
    int due = pacer_advance(&pace, now, 1);
    seen.ticks += due;
    if (frame < rate * 2) continue; // still settling
    seen.sleeps += slept;
    seen.frames_with[due]++;
  }
  return seen;
}

static void a_noisy_60_hz_display_gets_one_tick_a_frame(void **state) {
  (void)state;
  for (int phase = 0; phase < 20; phase++) {
    tally seen = watch_display(60, 0.008, phase / 20.0);
    assert_int_equal(seen.frames_with[0], 0);
    assert_int_equal(seen.frames_with[2], 0);
    assert_int_equal(seen.sleeps, 0);
  }
}

static void a_display_near_60_hz_is_corrected_one_way_only(void **state) {
  (void)state;
  tally slow = watch_display(59.94, 0.008, 0), fast = watch_display(60.06, 0.008, 0);
  assert_int_equal(slow.frames_with[0], 0);
  assert_in_range(slow.frames_with[2], 6, 8);
  assert_int_equal(fast.frames_with[2], 0);
  assert_in_range(fast.frames_with[0], 6, 8);
}

static void every_display_gets_60_ticks_a_second(void **state) {
  (void)state;
  const double rates[] = {20, 30, 50, 55, 59.94, 60, 65, 75, 120, 144, 240};
  for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
    assert_in_range(watch_display(rates[i], 0.002, 0).ticks, SECONDS * 60 - 2, SECONDS * 60 + 2);
}

static void a_stall_is_not_made_up_for(void **state) {
  (void)state;
  pacer pace = pacer_start(0);
  assert_true(pacer_rest(&pace, 5, 60) == 0);
  assert_int_equal(pacer_advance(&pace, 5, 1), PACER_MAX_TICKS);
  for (int frame = 1; frame <= 60; frame++)
    assert_int_equal(pacer_advance(&pace, 5 + frame / 60.0 + 1e-4, 1), 1);
}

static void without_vsync_it_sleeps_between_ticks(void **state) {
  (void)state;
  unsigned short seed[3] = {1, 2, 3};
  double now = 0;
  pacer pace = pacer_start(now);
  for (int frame = 0; frame < 600; frame++) {
    now += 0.002; // the frame's work
    double rest = pacer_rest(&pace, now, 60);
    assert_true(rest > 0.01);
    now += rest + 0.003 * erand48(seed); // sleeps overrun
    assert_int_equal(pacer_advance(&pace, now, 1), 1);
  }
  assert_float_equal(now, 10, 0.004);
}

static void lag_makes_drawn_time_even_on_a_fast_display(void **state) {
  (void)state;
  pacer pace = pacer_start(0);
  int ticks = 0;
  for (int frame = 1; frame <= 1000; frame++) {
    ticks += pacer_advance(&pace, frame / 144.0, 1);
    if (frame > 20) assert_float_equal(ticks - pacer_lag(&pace), frame * 60 / 144.0f - 1, 1e-3);
  }
}

static void any_speed_gives_its_share_of_ticks_and_even_drawn_time(void **state) {
  (void)state;
  const double speeds[] = {0.01, 0.25, 0.95, 2, 16};
  for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
    pacer pace = pacer_start(0);
    int ticks = 0;
    for (int frame = 1; frame <= 600; frame++) {
      ticks += pacer_advance(&pace, frame / 60.0, speeds[i]);
      assert_float_equal(ticks - pacer_lag(&pace), frame * speeds[i] - 1, 1e-2);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_noisy_60_hz_display_gets_one_tick_a_frame),
      cmocka_unit_test(a_display_near_60_hz_is_corrected_one_way_only),
      cmocka_unit_test(every_display_gets_60_ticks_a_second),
      cmocka_unit_test(any_speed_gives_its_share_of_ticks_and_even_drawn_time),
      cmocka_unit_test(a_stall_is_not_made_up_for),
      cmocka_unit_test(without_vsync_it_sleeps_between_ticks),
      cmocka_unit_test(lag_makes_drawn_time_even_on_a_fast_display),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
