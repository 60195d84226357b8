// Passes SDL's keyboard, mouse and gamepad events on to an engine.
#pragma once

#include "sdl/gamepads.h"
#include "sdl/kept_input.h"
#include "sdl/window.h"

#include <quiver/input.h>

enum { FUNCTION_KEY_COUNT = 12 };

typedef struct events {
  bool held[QV_BUTTON_COUNT]; // of the keyboard and mouse
  bool has_typed;             // a key has gone down since the game began to take text
  bool repeats_old_key;       // the last one is still held from before that, so types nothing
  gamepads pads;
  uint64_t kept_keys;                             // see qv_sdl_desc.function_keys
  unsigned function_keys[FUNCTION_KEY_COUNT + 1]; // by number
  kept_input kept;
  bool host_keeps; // it has called qv_sdl_keep
} events;

// Tells the engine what the keys are called on the user's layout.
void events_label_keys(qv_engine *engine);

// See qv_sdl_keep.
void events_keep(events *input, qv_engine *engine, unsigned devices);

// Empties SDL's queue, unless the host must answer first. Returns false if the user closed the
// window.
bool events_poll(events *input, const window *win, qv_engine *engine);
