// Turns the times of frames into whole ticks. It reads no clock; times are in seconds.
#pragma once

#include <stdbool.h>

// Time beyond this many ordinary ticks in one frame is dropped: the game slows instead of leaping.
enum { PACER_MAX_TICKS = 5 };

typedef struct pacer {
  double last_frame; // when it began
  double next_frame; // the earliest that it may begin
  double mean_frame; // in ticks
  double owed;       // ticks that have passed and not been run; negative when ahead
  bool in_step;      // frames last a whole number of ticks, give or take noise
} pacer;

pacer pacer_start(double now);

// How long to sleep to stay under `frame_rate`. Call it once before each frame.
double pacer_rest(pacer *pace, double now, double frame_rate);

// Begins a frame and returns how many ticks to run in it, for a game at that speed.
int pacer_advance(pacer *pace, double now, double speed);

// How far behind the last tick this frame should be drawn, from 0 to 1.
float pacer_lag(const pacer *pace);
