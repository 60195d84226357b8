// Times the phases of a tick on the host's clock. Without one it does nothing.
#pragma once

#include <stdint.h>

typedef enum tick_phase {
  PHASE_DIFFICULTY,
  PHASE_TASKS,
  PHASE_UPDATE,
  PHASE_MOVEMENT,
  PHASE_COLLISION,
  PHASE_ENDINGS,
  PHASE_LATE_UPDATE,
  PHASE_GARBAGE,
  PHASE_COUNT
} tick_phase;

typedef struct stopwatch {
  uint64_t (*clock)(void *user);
  void *user;
  uint64_t last_reading, laps[PHASE_COUNT];
} stopwatch;

static inline void stopwatch_start(stopwatch *watch) {
  if (watch->clock) *watch = (stopwatch){watch->clock, watch->user, watch->clock(watch->user), {0}};
}

// Gives `phase` the time since the last lap.
static inline void stopwatch_lap(stopwatch *watch, tick_phase phase) {
  if (!watch->clock) return;
  uint64_t now = watch->clock(watch->user);
  watch->laps[phase] += now - watch->last_reading;
  watch->last_reading = now;
}
