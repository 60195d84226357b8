#include "sdl/kept_input.h"

void kept_input_clear(kept_input *kept) {
  SDL_free(kept->pasted);
  kept->pasted = NULL;
  kept->count = 0;
}

static qv_sdl_event *add(kept_input *kept, qv_sdl_event_kind kind, const char *text) {
  char *copy = kept->texts[kept->count];
  SDL_strlcpy(copy, text, sizeof *kept->texts);
  kept->events[kept->count] = (qv_sdl_event){.kind = kind, .text = copy};
  return &kept->events[kept->count++];
}

static void add_key(kept_input *kept, const SDL_Keysym *key) {
  // Windows reports AltGr as Control and Alt.
  bool control = key->mod & (KMOD_CTRL | KMOD_GUI) && !(key->mod & KMOD_ALT);
  bool shift = key->mod & KMOD_SHIFT;
  // Where the letters are not Latin, shortcuts go by their place on a US keyboard.
  const char *name = SDL_GetKeyName(key->sym);
  if ((uint8_t)name[0] >= 0x80) name = SDL_GetScancodeName(key->scancode);
  if (SDL_strcmp(name, control ? "V" : "Insert") == 0 && (control || shift)) {
    kept->pasted = SDL_GetClipboardText();
    if (kept->pasted) add(kept, QV_SDL_TEXT, "")->text = kept->pasted;
    return;
  }
  qv_sdl_event *event = add(kept, QV_SDL_KEY, name);
  event->control = control;
  event->shift = shift;
}

static bool take_key(kept_input *kept, const SDL_KeyboardEvent *key) {
  bool keeps = kept->devices & QV_SDL_KEYBOARD && key->keysym.scancode != SDL_SCANCODE_F11;
  bool *taken = &kept->taken[key->keysym.scancode];
  if (keeps || !key->repeat) *taken = keeps;
  if (keeps) add_key(kept, &key->keysym);
  return *taken;
}

static qv_sdl_event *add_at(kept_input *kept, qv_sdl_event_kind kind, point at) {
  qv_sdl_event *event = add(kept, kind, "");
  event->x = at.x;
  event->y = at.y;
  return event;
}

bool kept_input_take(kept_input *kept, const window *win, qv_engine *engine,
                     const SDL_Event *event) {
  bool keyboard = kept->devices & QV_SDL_KEYBOARD, mouse = kept->devices & QV_SDL_MOUSE;
  switch (event->type) {
  case SDL_KEYDOWN: return take_key(kept, &event->key);
  case SDL_TEXTINPUT:
    if (keyboard) add(kept, QV_SDL_TEXT, event->text.text);
    return keyboard;
  case SDL_TEXTEDITING: return keyboard;
  case SDL_MOUSEBUTTONDOWN:
    if (mouse && event->button.button == SDL_BUTTON_LEFT)
      add_at(kept, QV_SDL_CLICK,
             window_game_point(win, qv_game(engine), event->button.x, event->button.y));
    return mouse;
  case SDL_MOUSEWHEEL:
    if (mouse) {
      int x, y;
      SDL_GetMouseState(&x, &y);
      add_at(kept, QV_SDL_WHEEL, window_game_point(win, qv_game(engine), x, y))->notches =
          event->wheel.y;
    }
    return mouse;
  default: return false;
  }
}
