#include "player/histogram.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void no_samples_read_as_zero(void **state) {
  (void)state;
  histogram samples = {0};
  assert_int_equal(histogram_percentile(&samples, 50), 0);
}

static void small_values_are_exact(void **state) {
  (void)state;
  histogram samples = {0};
  for (int value = 200; value > 0; value--) histogram_add(&samples, value);
  assert_int_equal(histogram_percentile(&samples, 50), 100);
  assert_int_equal(histogram_percentile(&samples, 99), 198);
  assert_int_equal(samples.max, 200);
}

static void every_magnitude_is_within_a_256th(void **state) {
  (void)state;
  for (uint64_t value = 1; value < UINT64_MAX / 2; value += value / 7 + 1) {
    histogram samples = {0};
    histogram_add(&samples, value);
    assert_in_range(histogram_percentile(&samples, 99), value - value / 256, value);
    histogram_add(&samples, 0);
    histogram_add(&samples, UINT64_MAX);
    assert_in_range(histogram_percentile(&samples, 50), value - value / 256, value + value / 256);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_samples_read_as_zero),
      cmocka_unit_test(small_values_are_exact),
      cmocka_unit_test(every_magnitude_is_within_a_256th),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
