#include "front/pacer.h"

#include <quiver/engine.h>

#include <math.h>

static const double SMOOTHING = 1.0 / 32;
static const double STEP_TOLERANCE = 0.08; // in ticks

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

pacer pacer_start(double now) {
  return (pacer){.last_frame = now, .next_frame = now, .mean_frame = 1};
}

double pacer_rest(pacer *pace, double now, double frame_rate) {
  // The schedule may trail by a frame, so that oversleeping is made up for, and so that a frame
  // that vsync lets go early is not held back.
  double period = 1 / frame_rate;
  pace->next_frame = fmax(pace->next_frame + period, now - period);
  return fmax(pace->next_frame - now, 0);
}

int pacer_advance(pacer *pace, double now, double speed) {
  double most = ceil(PACER_MAX_TICKS * fmax(speed, 1));
  double elapsed = clamp((now - pace->last_frame) * QV_TICK_RATE, 0, PACER_MAX_TICKS);
  pace->last_frame = now;
  if (speed < 1) pace->owed = fmax(pace->owed, 0); // paying that back would be a long stall
  pace->owed = fmin(pace->owed + elapsed * speed, most);
  pace->mean_frame += clamp(elapsed - pace->mean_frame, -1, 1) * SMOOTHING;

  // Rounding down would turn noise around a tick's edge into two ticks, then none. In step, each
  // frame gets its usual share until the error reaches a whole tick either way.
  double usual = round(pace->mean_frame);
  pace->in_step = speed == 1 && usual >= 1 && fabs(pace->mean_frame - usual) < STEP_TOLERANCE;
  double due = pace->in_step ? usual + trunc(pace->owed - usual) : floor(pace->owed);
  due = clamp(due, 0, most);
  pace->owed -= due;
  return (int)due;
}

float pacer_lag(const pacer *pace) {
  return pace->in_step ? 0 : (float)clamp(1 - pace->owed, 0, 1);
}
