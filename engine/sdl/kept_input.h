// The keys, text and clicks that a host has kept from the game. See qv_sdl_keep.
#pragma once

#include "sdl/window.h"

#include <quiver/sdl.h>

enum { MOST_KEPT_EVENTS = 128 };

typedef struct kept_input {
  unsigned devices;
  bool taken[SDL_NUM_SCANCODES]; // the key went down for the host, so its repeats are no game's
  qv_sdl_event events[MOST_KEPT_EVENTS];
  char texts[MOST_KEPT_EVENTS][SDL_TEXTINPUTEVENT_TEXT_SIZE];
  uint32_t count;
  char *pasted;
} kept_input;

void kept_input_clear(kept_input *kept); // of the last poll's events

// What does not fit in this poll waits for the next.
static inline bool kept_input_is_full(const kept_input *kept) {
  return kept->count == MOST_KEPT_EVENTS || kept->pasted;
}

// Returns whether the event is the host's. Releases never are, so that no button sticks.
bool kept_input_take(kept_input *kept, const window *win, qv_engine *engine,
                     const SDL_Event *event);
