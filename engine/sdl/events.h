// Passes SDL's keyboard and mouse events on to an engine.
#pragma once

#include "sdl/window.h"

#include <quiver/input.h>

typedef struct events {
  bool held[QV_BUTTON_COUNT];
} events;

// Empties SDL's queue. Returns false if the user closed the window.
bool events_poll(events *input, const window *win, qv_engine *engine);
