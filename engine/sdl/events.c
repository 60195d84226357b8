#include "sdl/events.h"

#include "sdl/window.h"

#include <quiver/sdl.h>

static void set_button(events *input, qv_engine *engine, int button, bool down) {
  if (button == QV_BUTTON_NONE || input->held[button] == down) return;
  input->held[button] = down;
  qv_set_button(engine, button, down);
}

static int key_button(SDL_Scancode key) {
  return (int)key < QV_KEY_COUNT ? (int)key : QV_BUTTON_NONE;
}

static int mouse_button(Uint8 button) {
  switch (button) {
  case SDL_BUTTON_LEFT: return QV_MOUSE_LEFT;
  case SDL_BUTTON_MIDDLE: return QV_MOUSE_MIDDLE;
  case SDL_BUTTON_RIGHT: return QV_MOUSE_RIGHT;
  case SDL_BUTTON_X1: return QV_MOUSE_BACK;
  case SDL_BUTTON_X2: return QV_MOUSE_FORWARD;
  default: return QV_BUTTON_NONE;
  }
}

static void turn_wheel(events *input, qv_engine *engine, int notches) {
  enum { MOST_NOTCHES = 8 };
  for (int i = 0; i < 2 * SDL_min(SDL_abs(notches), MOST_NOTCHES); i++)
    set_button(input, engine, notches > 0 ? QV_MOUSE_WHEEL_UP : QV_MOUSE_WHEEL_DOWN, i % 2 == 0);
}

// The digits keep their names, as on the keycaps of layouts that need Shift for them.
void events_label_keys(qv_engine *engine) {
  for (SDL_Scancode key = SDL_SCANCODE_A; key <= SDL_SCANCODE_NONUSBACKSLASH; key++) {
    bool varies = key <= SDL_SCANCODE_Z || key == SDL_SCANCODE_NONUSBACKSLASH ||
                  (key >= SDL_SCANCODE_MINUS && key <= SDL_SCANCODE_SLASH);
    if (varies) qv_set_key_label(engine, (int)key, SDL_GetKeyName(SDL_GetKeyFromScancode(key)));
  }
}

static void take_key(events *input, const window *win, qv_engine *engine,
                     const SDL_KeyboardEvent *key) {
  int button = key_button(key->keysym.scancode);
  if (button == SDL_SCANCODE_F11) {
    if (key->state && !key->repeat) window_set_fullscreen(win, !window_is_fullscreen(win));
    return;
  }
  input->has_typed |= key->state && !key->repeat && win->typing;
  input->repeats_old_key = key->repeat && !input->has_typed;
  if (key->repeat && win->typing && button == SDL_SCANCODE_BACKSPACE)
    set_button(input, engine, button, false);
  set_button(input, engine, button, key->state);
}

static void set_mouse(const window *win, qv_engine *engine) {
  int x, y;
  SDL_GetMouseState(&x, &y);
  point at = window_game_point(win, qv_game(engine), x, y);
  qv_set_mouse(engine, at.x, at.y);
}

static bool take_function_key(events *input, const SDL_KeyboardEvent *key) {
  int number = (int)key->keysym.scancode - SDL_SCANCODE_F1 + 1;
  if (number < 1 || number > FUNCTION_KEY_COUNT || !(input->kept_keys >> number & 1)) return false;
  unsigned *state = &input->function_keys[number];
  if (key->state)
    *state |= QV_SDL_KEY_DOWN | (key->repeat ? QV_SDL_KEY_REPEATED : QV_SDL_KEY_PRESSED);
  else
    *state &= ~(unsigned)QV_SDL_KEY_DOWN;
  return true;
}

void events_keep(events *input, qv_engine *engine, unsigned devices) {
  input->host_keeps = true;
  input->kept.devices = devices;
  if (devices & QV_SDL_KEYBOARD)
    for (int key = 0; key < QV_KEY_COUNT; key++) set_button(input, engine, key, false);
}

bool events_poll(events *input, const window *win, qv_engine *engine) {
  bool open = true;
  input->has_typed &= win->typing;
  for (int i = 1; i <= FUNCTION_KEY_COUNT; i++) input->function_keys[i] &= QV_SDL_KEY_DOWN;
  kept_input_clear(&input->kept);
  for (SDL_Event event; !kept_input_is_full(&input->kept) && SDL_PollEvent(&event);) {
    bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    if (is_key && take_function_key(input, &event.key)) {
      if (input->host_keeps && event.key.state && !event.key.repeat) break;
      continue;
    }
    if (kept_input_take(&input->kept, win, engine, &event)) continue;
    switch (event.type) {
    case SDL_QUIT: open = false; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(input, win, engine, &event.key); break;
    case SDL_TEXTINPUT:
      if (!input->repeats_old_key) qv_type_text(engine, event.text.text);
      break;
    case SDL_TEXTEDITING: qv_set_composing(engine, event.edit.text); break;
    case SDL_KEYMAPCHANGED: events_label_keys(engine); break;
    case SDL_MOUSEWHEEL: turn_wheel(input, engine, event.wheel.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      set_button(input, engine, mouse_button(event.button.button), event.button.state);
      break;
    case SDL_WINDOWEVENT:
      // Their releases will go to another window.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        for (int i = 0; i < QV_BUTTON_COUNT; i++) set_button(input, engine, i, false);
      break;
    default: gamepads_handle(&input->pads, &event, engine); break;
    }
  }
  set_mouse(win, engine);
  qv_set_fullscreen(engine, window_is_fullscreen(win));
  gamepads_report_sticks(&input->pads, engine);
  return open;
}
