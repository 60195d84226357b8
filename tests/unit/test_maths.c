#include "base/maths.h"
#include "base/random.h"
#include "base/ticks.h"
#include "base/wide_angle.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define assert_relative(actual, expected)                                                          \
  assert_true(fabs((actual) - (expected)) <= 1e-15 * fabs(expected))

static void doubles_agree_with_the_system(void **state) {
  (void)state;
  random_stream random = random_seeded(1);
  for (int i = 0; i < 100000; i++) {
    double x = (random_unit(&random) - 0.5) * 600, y = random_unit(&random) * 2 - 1;
    assert_relative(maths_sin(x), sin(x));
    assert_relative(maths_cos(x), cos(x));
    assert_relative(maths_tan(x), tan(x));
    assert_relative(maths_asin(y), asin(y));
    assert_relative(maths_acos(y), acos(y));
    assert_relative(maths_atan2(y * 300, x), atan2(y * 300, x));
    assert_relative(maths_exp(x), exp(x));
    assert_relative(maths_sinh(3 * y), sinh(3 * y));
    assert_relative(maths_cosh(x), cosh(x));
    assert_relative(maths_tanh(3 * y), tanh(3 * y));
    assert_relative(maths_log(fabs(x)), log(fabs(x)));
  }
}

static void landmarks_are_exact(void **state) {
  (void)state;
  assert_true(maths_sin(0) == 0 && maths_sin(PI / 2) == 1 && maths_cos(PI) == -1);
  assert_true(maths_atan2(0, -1) == PI && maths_atan2(-1, 0) == -PI / 2);
  assert_true(maths_atan2(0, 0) == 0 && maths_atan2(INFINITY, INFINITY) == PI / 4);
  assert_true(maths_exp(0) == 1 && maths_exp(-INFINITY) == 0 && maths_exp(1000) == INFINITY);
  assert_true(maths_log(1) == 0 && maths_log(0) == -INFINITY && isnan(maths_log(-1)));
  assert_true(maths_log_base(1024, 2) == 10 && maths_log_base(1000, 10) == 3);
  assert_true(isnan(maths_sin(INFINITY)) && isnan(maths_asin(2)) && fabs(maths_sin(1e300)) <= 1);
}

// The system's pow is within about half a unit in the last place.
static void powers_agree_with_the_system(void **state) {
  (void)state;
  random_stream random = random_seeded(3);
  int different = 0;
  for (int i = 0; i < 300000; i++) {
    double base = exp((random_unit(&random) - 0.5) * pow(10, i % 7 - 3));
    double power = (random_unit(&random) - 0.5) * (i % 3 ? 80 : 1400 / log(base));
    if (i % 2) power = floor(power), base = i % 4 == 1 ? base : -base;
    double ours = maths_pow(base, power), theirs = pow(base, power);
    different += ours != theirs;
    assert_true(ours == theirs || nextafter(ours, theirs) == theirs);
  }
  assert_in_range(different, 0, 3000);
}

static void special_powers_are_those_of_c(void **state) {
  (void)state;
  static const double values[] = {0, 0x1p-1074, 0.25, 0.5, 1, 2, 3, 1024, 1e308, INFINITY, NAN};
  enum { COUNT = sizeof values / sizeof *values };
  for (int i = 0; i < 4 * COUNT * COUNT; i++) {
    double base = values[i / 4 % COUNT] * (i & 1 ? -1 : 1);
    double power = values[i / 4 / COUNT] * (i & 2 ? -1 : 1);
    double ours = maths_pow(base, power), theirs = pow(base, power);
    if (isnan(theirs) ? !isnan(ours) : ours != theirs || !signbit(ours) != !signbit(theirs))
      fail_msg("%a ^ %a is %a, not %a", base, power, ours, theirs);
  }
  for (int power = -22; power <= 22; power++) assert_true(maths_pow(10, power) == pow(10, power));
}

static void headings_are_good_to_a_float(void **state) {
  (void)state;
  random_stream random = random_seeded(2);
  for (int i = 0; i < 100000; i++) {
    float angle = (float)(random_unit(&random) - 0.5) * 200;
    direction along = direction_of(angle);
    assert_true(fabs(along.x - cos((double)angle)) < 2e-7 &&
                fabs(along.y - sin((double)angle)) < 2e-7);
    assert_true(fabs(angle_of(along.x, along.y) - atan2((double)along.y, along.x)) < 4e-7);
  }
  direction absurd = direction_of(3e38f);
  assert_true(fabsf(hypotf(absurd.x, absurd.y) - 1) < 1e-5f);
}

static void durations_round_up_after_float_error(void **state) {
  (void)state;
  assert_true(ticks_in(0) == 1 && ticks_in(0.1) == 6 && ticks_in(0.101) == 7);
  for (int ticks = 1; ticks < 200000; ticks++)
    assert_true(ticks_in((float)(ticks / 60.0)) == ticks);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(doubles_agree_with_the_system),
      cmocka_unit_test(landmarks_are_exact),
      cmocka_unit_test(powers_agree_with_the_system),
      cmocka_unit_test(special_powers_are_those_of_c),
      cmocka_unit_test(headings_are_good_to_a_float),
      cmocka_unit_test(durations_round_up_after_float_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
