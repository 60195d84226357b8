#include "base/maths.h"

#include "base/wide_double.h"

// ln 2 in two parts, the first so short that its products are exact.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

double maths_sin(double angle) { return sines(splat_double(angle), 0)[0]; }
double maths_cos(double angle) { return sines(splat_double(angle), 1)[0]; }
double maths_tan(double angle) { return maths_sin(angle) / maths_cos(angle); }

double maths_atan2(double y, double x) { return arctangents(splat_double(y), splat_double(x))[0]; }

static double other_leg(double leg) { return sqrt((1 - leg) * (1 + leg)); }
double maths_asin(double value) { return maths_atan2(value, other_leg(value)); }
double maths_acos(double value) { return maths_atan2(other_leg(value), value); }

double maths_exp(double power) {
  if (!(power < 710)) return power * INFINITY;
  if (power < -746) return 0;
  double doublings = floor(power / (LN2_HIGH + LN2_LOW) + 0.5);
  double rest = (power - doublings * LN2_HIGH) - doublings * LN2_LOW;
  double series = 1;
#pragma GCC unroll 14
  for (int term = 14; term >= 1; term--) series = 1 + series * (rest * (1.0 / term));
  return ldexp(series, (int)doublings);
}

// The logarithm of what is left of `value` after taking out `*doublings` factors of two.
static double log_of_mantissa(double value, int *doublings) {
  *doublings = 0;
  if (value == 0) return -INFINITY;
  if (!(value > 0) || isinf(value)) return value > 0 ? value : NAN;
  double mantissa = frexp(value, doublings);
  if (mantissa < M_SQRT1_2) {
    mantissa *= 2;
    --*doublings;
  }
  double s = (mantissa - 1) / (mantissa + 1), series = 0;
#pragma GCC unroll 11
  for (int term = 23; term >= 3; term -= 2) series = (series + 1.0 / term) * (s * s);
  return 2 * s + 2 * s * series;
}

double maths_log(double value) {
  int doublings;
  double rest = log_of_mantissa(value, &doublings);
  return doublings * LN2_HIGH + (doublings * LN2_LOW + rest);
}

double maths_log_base(double value, double base) {
  if (base == 2) {
    int doublings;
    double rest = log_of_mantissa(value, &doublings);
    return doublings + rest * M_LOG2E;
  }
  double result = maths_log(value) / maths_log(base);
  if (base != 10 || !(fabs(result) < 22.5)) return result;
  double digits = floor(result + 0.5), power = 1;
  for (int i = 0; i < (int)fabs(digits); i++) power *= 10;
  return value == (digits < 0 ? 1 / power : power) ? digits : result;
}
