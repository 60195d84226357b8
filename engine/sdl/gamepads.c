#include "sdl/gamepads.h"

// Two thresholds, so that a trigger held halfway does not chatter.
enum { TRIGGER_PRESSED = SDL_JOYSTICK_AXIS_MAX / 2, TRIGGER_RELEASED = SDL_JOYSTICK_AXIS_MAX / 3 };

_Static_assert(QV_PAD_RIGHT - QV_PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
               "buttons in SDL's order");

void gamepads_open(gamepads *set) {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // by position, like keys
  // Never unloaded, since under Wine a thread of it would run on, and crash.
  if (SDL_strcmp(SDL_GetPlatform(), "Windows") == 0) SDL_LoadObject("XInput1_4.dll");
  set->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void gamepads_close(gamepads *set) {
  for (int i = 0; i < QV_MAX_PADS; i++)
    if (set->pads[i].handle) SDL_GameControllerClose(set->pads[i].handle);
  if (set->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  *set = (gamepads){0};
}

static gamepad *find(gamepads *set, SDL_JoystickID id) {
  for (int i = 0; i < QV_MAX_PADS; i++)
    if (set->pads[i].handle && set->pads[i].id == id) return &set->pads[i];
  return NULL;
}

static void set_button(const gamepads *set, const gamepad *pad, int button, bool down,
                       qv_engine *engine) {
  qv_set_pad_button(engine, (int)(pad - set->pads), button, down);
}

static void plug_in(gamepads *set, int device) {
  SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
  if (find(set, id)) return;
  for (int i = 0; i < QV_MAX_PADS; i++) {
    if (set->pads[i].handle) continue;
    set->pads[i] = (gamepad){.handle = SDL_GameControllerOpen(device), .id = id};
    return;
  }
}

static void unplug(gamepads *set, SDL_JoystickID id, qv_engine *engine) {
  gamepad *pad = find(set, id);
  if (!pad) return;
  for (int button = QV_PAD_A; button <= QV_PAD_RIGHT_TRIGGER; button++)
    set_button(set, pad, button, false, engine);
  for (qv_stick stick = QV_STICK_LEFT; stick <= QV_STICK_RIGHT; stick++)
    qv_set_pad_stick(engine, (int)(pad - set->pads), stick, 0, 0);
  SDL_GameControllerClose(pad->handle);
  *pad = (gamepad){0};
}

static void press(gamepads *set, const SDL_ControllerButtonEvent *event, qv_engine *engine) {
  gamepad *pad = find(set, event->which);
  if (pad && event->button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
    set_button(set, pad, QV_PAD_A + event->button, event->state, engine);
}

static void pull_trigger(gamepads *set, const SDL_ControllerAxisEvent *event, qv_engine *engine) {
  gamepad *pad = find(set, event->which);
  bool left = event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
  bool down = event->value > TRIGGER_PRESSED;
  if (!pad || (!left && event->axis != SDL_CONTROLLER_AXIS_TRIGGERRIGHT)) return;
  if (down || event->value < TRIGGER_RELEASED)
    set_button(set, pad, left ? QV_PAD_LEFT_TRIGGER : QV_PAD_RIGHT_TRIGGER, down, engine);
}

void gamepads_handle(gamepads *set, const SDL_Event *event, qv_engine *engine) {
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED: plug_in(set, event->cdevice.which); break;
  case SDL_CONTROLLERDEVICEREMOVED: unplug(set, event->cdevice.which, engine); break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: press(set, &event->cbutton, engine); break;
  case SDL_CONTROLLERAXISMOTION: pull_trigger(set, &event->caxis, engine); break;
  default: break;
  }
}

static float read_axis(const gamepad *pad, SDL_GameControllerAxis axis) {
  return (float)SDL_GameControllerGetAxis(pad->handle, axis) / SDL_JOYSTICK_AXIS_MAX;
}

void gamepads_report_sticks(const gamepads *set, qv_engine *engine) {
  for (int i = 0; i < QV_MAX_PADS; i++) {
    const gamepad *pad = &set->pads[i];
    if (!pad->handle) continue;
    qv_set_pad_stick(engine, i, QV_STICK_LEFT, read_axis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                     read_axis(pad, SDL_CONTROLLER_AXIS_LEFTY));
    qv_set_pad_stick(engine, i, QV_STICK_RIGHT, read_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX),
                     read_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY));
  }
}
