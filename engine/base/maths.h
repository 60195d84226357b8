// The functions that the system's maths library rounds differently on different CPUs, written
// with IEEE 754's exactly rounded operations alone. They are good to a few units in the last place.
#pragma once

#include <math.h>

#define PI 3.14159265358979323846

double maths_sin(double angle);
double maths_cos(double angle);
double maths_tan(double angle);
double maths_asin(double value);
double maths_acos(double value);
double maths_atan2(double y, double x);
double maths_exp(double power);
double maths_log(double value);
double maths_log_base(double value, double base); // exact for powers of 2 and 10 in those bases
double maths_sinh(double value);
double maths_cosh(double value);
double maths_tanh(double value);
double maths_pow(double base, double power); // nearly always the nearest double; exact if it can be
