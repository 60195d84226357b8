// The object that a click has selected: its outline, and the panel of its tasks and fields.
#pragma once

#include "player/pen.h"

#include <quiver/inspect.h>

// It starts zeroed.
typedef struct inspector {
  qv_object selected;
  char name[96];          // for when it is not alive
  float click_x, click_y; // the last
  size_t choice, choices; // which of the objects there it took
  bool on_left;           // the panel has made way for the object
  int scroll;             // in rows
  area covers;            // as last painted
} inspector;

// Selects what is at a point of the game's screen, or nothing. Another click there goes on to the
// next object.
void inspector_click(inspector *in, const pen *p, float x, float y);

void inspector_outline(const inspector *in, const pen *p);

// It hangs from a top corner of `room`, and at the left from no higher than `left_top`.
void inspector_paint(inspector *in, const pen *p, area room, float left_top);
