// The player's steady clock.
#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t nanoseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t nanoseconds_now(void) { return nanoseconds_on(CLOCK_MONOTONIC); }
static inline double seconds_now(void) { return (double)nanoseconds_now() / 1e9; }
