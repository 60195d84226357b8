#include "base/maths.h"

#include "base/wide_double.h"

// ln 2 in two parts, the first so short that its products are exact.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
#define LOG2_E 1.4426950408889634074
#define ROOT_HALF 0.70710678118654752440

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

// What is left of `value`, between the roots of 1/2 and 2, after taking out factors of two.
static double mantissa_of(double value, int *doublings) {
  double mantissa = frexp(value, doublings);
  *doublings -= mantissa < ROOT_HALF;
  return mantissa < ROOT_HALF ? 2 * mantissa : mantissa;
}

// The logarithm of what is left of `value` after taking out `*doublings` factors of two.
static double log_of_mantissa(double value, int *doublings) {
  *doublings = 0;
  if (value == 0) return -INFINITY;
  if (!(value > 0) || isinf(value)) return value > 0 ? value : NAN;
  double mantissa = mantissa_of(value, doublings);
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
    return doublings + rest * LOG2_E;
  }
  double result = maths_log(value) / maths_log(base);
  if (base != 10 || !(fabs(result) < 22.5)) return result;
  double digits = floor(result + 0.5), power = 1;
  for (int i = 0; i < (int)fabs(digits); i++) power *= 10;
  return value == (digits < 0 ? 1 / power : power) ? digits : result;
}

double maths_cosh(double value) { return (maths_exp(value) + maths_exp(-value)) / 2; }

// Near 0 the difference of exponentials would cancel, so a series stands in.
double maths_sinh(double value) {
  if (!(fabs(value) < 1)) return (maths_exp(value) - maths_exp(-value)) / 2;
  double series = 1;
  for (int term = 19; term >= 3; term -= 2)
    series = 1 + series * value * value / (term * (term - 1));
  return value * series;
}

double maths_tanh(double value) {
  return fabs(value) > 20 ? copysign(1, value) : maths_sinh(value) / maths_cosh(value);
}

// A power is exp(power * log(base)), but that magnifies the logarithm's last bit up to 700 times.
// So the leading terms are carried as unrounded sums of two doubles, which hold about 106 bits, and
// only the result is rounded. Without a fused multiply-add, a product's rounding error is found by
// splitting each factor into halves whose products are exact (Dekker's method).
typedef struct exact {
  double high, low;
} exact;

static inline exact exact_add(exact a, exact b) {
  double sum = a.high + b.high, from_b = sum - a.high;
  return (exact){sum, (a.high - (sum - from_b)) + (b.high - from_b) + (a.low + b.low)};
}

static inline double upper_half(double x) { return x * 134217729.0 - (x * 134217729.0 - x); }

static inline exact exact_times(exact a, exact b) {
  double product = a.high * b.high, a1 = upper_half(a.high), b1 = upper_half(b.high);
  double a2 = a.high - a1, b2 = b.high - b1;
  double lost = (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2;
  return (exact){product, lost + (a.high * b.low + a.low * b.high)};
}

static inline exact exact_divide(exact a, exact b) {
  double quotient = a.high / b.high;
  exact back = exact_times((exact){quotient, 0}, b);
  return (exact){quotient, ((a.high - back.high) + (a.low - back.low)) / b.high};
}

static const exact SIXTH = {0x1.5555555555555p-3, 0x1.5555555555555p-57};

// log m = 2s + 2s^3/3 + 2s^5/5 + ..., where s = (m - 1) / (m + 1).
static exact exact_log(double value) {
  int doublings;
  double m = mantissa_of(value, &doublings), series = 0;
  exact s = exact_divide((exact){m - 1, 0}, exact_add((exact){m, 0}, (exact){1, 0}));
  exact square = exact_times(s, s), cube = exact_times(square, s);
#pragma GCC unroll 12
  for (int term = 27; term >= 5; term -= 2) series = (series + 2.0 / term) * square.high;
  exact factor = exact_add((exact){4 * SIXTH.high, 4 * SIXTH.low}, (exact){series, 0});
  exact sum = exact_add((exact){2 * s.high, 2 * s.low}, exact_times(cube, factor));
  sum = exact_add((exact){doublings * LN2_HIGH, 0}, sum);
  return exact_add((exact){sum.high, 0}, (exact){sum.low + doublings * LN2_LOW, 0});
}

static double exact_exp(exact power) {
  double doublings = floor(power.high * LOG2_E + 0.5), series = 0;
  exact r = exact_add((exact){power.high - doublings * LN2_HIGH, 0},
                      (exact){power.low - doublings * LN2_LOW, 0});
  exact square = exact_times(r, r);
#pragma GCC unroll 14
  for (int term = 17; term >= 4; term--) series = (series + 1) * (r.high * (1.0 / term));
  exact rest = exact_times(exact_times(square, r), exact_add(SIXTH, (exact){series / 6, 0}));
  exact sum = exact_add(exact_add((exact){1, 0}, r),
                        exact_add((exact){square.high / 2, square.low / 2}, rest));
  return ldexp(sum.high + sum.low, (int)doublings);
}

static double whole_power(double base, int power) {
  exact result = {1, 0}, factor = {base, 0};
  for (int bits = power < 0 ? -power : power; bits; bits >>= 1) {
    if (bits & 1) result = exact_times(result, factor);
    factor = exact_times(factor, factor);
  }
  if (power < 0) result = exact_divide((exact){1, 0}, result);
  return result.high + result.low;
}

double maths_pow(double base, double power) {
  double size = fabs(base);
  if (power == 0 || base == 1 || (size == 1 && isinf(power))) return 1;
  if (power == 2) return base * base;
  if (power == 0.5 && base > 0) return sqrt(base);
  bool whole = power == floor(power);
  if (whole && fabs(power) <= 32 && size > 0x1p-28 && size < 0x1p28)
    return whole_power(base, (int)power);
  if (isnan(base) || isnan(power) || (base < 0 && !whole && isfinite(base))) return NAN;
  double sign = whole && signbit(base) && fabs(fmod(power, 2)) == 1 ? -1 : 1;
  if (size == 1) return sign;
  exact logarithm = size && isfinite(size) ? exact_log(size) : (exact){size ? size : -INFINITY, 0};
  double rough = power * logarithm.high;
  if (fabs(rough) > 750) return sign * (rough > 0 ? INFINITY : 0.0);
  return sign * exact_exp(exact_times((exact){power, 0}, logarithm));
}
