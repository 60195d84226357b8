// Passes SDL's game controllers on to an engine. Each takes the first number that is free.
#pragma once

#include <quiver/input.h>

#include <SDL.h>

typedef struct gamepad {
  SDL_GameController *handle; // NULL for a free place
  SDL_JoystickID id;
} gamepad;

// It starts zeroed.
typedef struct gamepads {
  gamepad pads[QV_MAX_PADS];
  bool started;
} gamepads;

// Pads that are plugged in already arrive as events too. If SDL cannot look for any, none arrives.
void gamepads_open(gamepads *set);
void gamepads_close(gamepads *set);

// Takes any event, and ignores those that are not a controller's.
void gamepads_handle(gamepads *set, const SDL_Event *event, qv_engine *engine);
void gamepads_report_sticks(const gamepads *set, qv_engine *engine);
