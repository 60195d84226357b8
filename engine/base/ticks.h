// The simulation counts whole ticks.
#pragma once

#include <math.h>

enum { TICK_RATE = 60 };

#define TICK_SECONDS (1.0 / TICK_RATE)

// A duration may be this much over a whole number of ticks and still count as that number. It
// covers a trip through a 32-bit float, so 0.1 s is 6 ticks wherever it was stored.
#define TICK_TOLERANCE 2e-7

// The first whole tick at or after a time given in ticks.
static inline double tick_reaching(double ticks) {
  double slack = ticks * TICK_TOLERANCE;
  return ceil(ticks - (slack < 0.05 ? slack : 0.05));
}

// A duration in whole ticks: rounded up, and at least one.
static inline double ticks_in(double seconds) {
  double ticks = tick_reaching(seconds * TICK_RATE);
  return ticks > 1 ? ticks : 1;
}
