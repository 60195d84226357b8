// The panel of figures: time per phase, a graph of frames, memory and pools.
#pragma once

#include "player/pen.h"

enum { OVERLAY_FRAMES = 150, OVERLAY_PHASES = 16 };

// In milliseconds. What a frame spent on its ticks, its draw list and the history.
typedef struct frame_cost {
  float ticks, draw, history;
} frame_cost;

// It starts zeroed.
typedef struct overlay {
  frame_cost frames[OVERLAY_FRAMES]; // a ring, with the one under way at `now`
  int now;
  float phases[OVERLAY_PHASES], draw, history; // running means
} overlay;

// Durations are in nanoseconds, as is the engine's clock. A draw ends the frame.
void overlay_add_tick(overlay *o, qv_engine *engine, uint64_t tick, uint64_t history);
void overlay_add_draw(overlay *o, uint64_t draw);

typedef struct overlay_corner {
  float left, bottom;
} overlay_corner;

// It goes at the top right. `history_bytes` is NULL without --watch.
overlay_corner overlay_paint(const overlay *o, const pen *p, const size_t *history_bytes);
