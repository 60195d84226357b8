#include "player/tools.h"

#include <stdio.h>

enum { HELP = 1, HITBOXES, FIGURES, CONSOLE, RESTART, PAUSE, BACK, FORWARD, STEP, KEY_END };
enum { HELP_TICKS = 4 * QV_TICK_RATE, FADE_TICKS = 30, HELP_ROW = 26 };

static const char *const KEY_NAMES[KEY_END] = {
    [HELP] = "keys",       [HITBOXES] = "hitboxes", [FIGURES] = "overlay",
    [CONSOLE] = "console", [RESTART] = "restart",   [PAUSE] = "pause",
    [BACK] = "back",       [FORWARD] = "forward",   [STEP] = "step"};

static bool is_kept(int key, const session *s) { return KEY_NAMES[key] && (s || key <= FIGURES); }

uint64_t tools_function_keys(const session *s) {
  uint64_t keys = 0;
  for (int key = 1; key < KEY_END; key++) keys |= (uint64_t)is_kept(key, s) << key;
  return keys;
}

static bool key_is(const qv_sdl *sdl, int key, unsigned states) {
  return qv_sdl_function_key(sdl, key) & states;
}

// A tap moves one tick. Held, the key runs at the game's own speed, and then faster.
static void scrub(tools *t, const qv_sdl *sdl, session *s, int due) {
  enum { DELAY = QV_TICK_RATE / 5, FASTEST = 8 };
  int tapped = key_is(sdl, FORWARD, QV_SDL_KEY_PRESSED) - key_is(sdl, BACK, QV_SDL_KEY_PRESSED);
  int held = key_is(sdl, FORWARD, QV_SDL_KEY_DOWN) - key_is(sdl, BACK, QV_SDL_KEY_DOWN);
  t->ticks_held = held && !tapped ? t->ticks_held + due : 0;
  int speed = t->ticks_held < DELAY ? 0 : 1 + t->ticks_held / (QV_TICK_RATE / 2);
  int ticks = tapped + held * due * (speed < FASTEST ? speed : FASTEST);
  if (ticks) session_scrub(s, ticks);
}

static bool stands_still(const session *s) { return s && s->started && !session_plays(s); }

// Whether the mouse selects objects.
static bool inspects(const tools *t, const session *s) { return t->lua.open || stands_still(s); }

// Returns whether a line of the console has quit the game.
static bool take_event(tools *t, session *s, const qv_sdl_event *event) {
  const pen *p = &t->last_pen;
  bool by_mouse = event->kind == QV_SDL_CLICK || event->kind == QV_SDL_WHEEL;
  if (by_mouse && area_has(t->look.covers, event->x / p->unit, event->y / p->unit))
    t->look.scroll -= event->notches;
  else if (event->kind != QV_SDL_CLICK)
    return t->lua.open && console_take(&t->lua, s, t->look.selected, event) == QV_QUIT;
  else if (!area_has(t->lua.covers, event->x / p->unit, event->y / p->unit))
    inspector_click(&t->look, p, event->x, event->y);
  return false;
}

bool tools_take_keys(tools *t, qv_sdl *sdl, session *s, int due) {
  if (t->ticks_open < HELP_TICKS) t->ticks_open += due;
  t->shows_help ^= key_is(sdl, HELP, QV_SDL_KEY_PRESSED);
  t->shows_hitboxes ^= key_is(sdl, HITBOXES, QV_SDL_KEY_PRESSED);
  t->shows_figures ^= key_is(sdl, FIGURES, QV_SDL_KEY_PRESSED);
  if (!s) return false;
  bool quits = false;
  const qv_sdl_event *event;
  for (uint32_t i = 0; (event = qv_sdl_event_at(sdl, i)); i++) quits |= take_event(t, s, event);
  t->lua.open ^= key_is(sdl, CONSOLE, QV_SDL_KEY_PRESSED);
  if (key_is(sdl, RESTART, QV_SDL_KEY_PRESSED)) session_restart(s);
  if (key_is(sdl, PAUSE, QV_SDL_KEY_PRESSED)) session_set_paused(s, session_plays(s));
  scrub(t, sdl, s, due);
  bool steps = s->started && key_is(sdl, STEP, QV_SDL_KEY_PRESSED | QV_SDL_KEY_REPEATED);
  if (steps) session_set_paused(s, true);
  qv_sdl_keep(sdl, (t->lua.open ? QV_SDL_KEYBOARD : 0) | (inspects(t, s) ? QV_SDL_MOUSE : 0));
  return steps || quits; // only a tick tells the run that it is over
}

static const char *name_of(int key, const session *s) {
  return key == PAUSE && s && !session_plays(s) ? "resume" : KEY_NAMES[key];
}

// Lays the keys out in rows that end at the screen's bottom, and returns their top.
static float paint_help(const pen *p, const session *s) {
  enum { SIZE = 13, KEY_WIDTH = 22, SPACING = 22 };
  float left[KEY_END], x = MARGIN;
  int row[KEY_END], rows = 1;
  for (int key = 1; key < KEY_END; key++) {
    if (!is_kept(key, s)) continue;
    float width = KEY_WIDTH + pen_width(p, name_of(key, s), SIZE);
    if (x + width > p->width) x = MARGIN, rows++;
    left[key] = x;
    row[key] = rows - 1;
    x += width + SPACING;
  }
  float top = p->height - (float)rows * HELP_ROW;
  pen_rect(p, 0, top, p->width, p->height - top, INK_PANEL);
  for (int key = 1; key < KEY_END; key++) {
    if (!is_kept(key, s)) continue;
    char name[16];
    snprintf(name, sizeof name, "F%d", key);
    float y = top + (float)row[key] * HELP_ROW + 5;
    pen_text(p, name, left[key], y, SIZE, INK_ACCENT);
    pen_text(p, name_of(key, s), left[key] + KEY_WIDTH, y, SIZE, INK_DIM);
  }
  return top;
}

// The notices, the inspector and the console share what the other panels have left.
static void paint_session(tools *t, const pen *p, const session *s, area room) {
  const qv_history_info *past = qv_get_history_info(s->history);
  bool shows_object = t->look.selected && inspects(t, s);
  bool makes_way = s->started && (past->current < past->last || t->lua.open || shows_object);
  pen notices = *p;
  if (shows_object && !t->look.on_left && t->look.covers.x > p->width / 3)
    notices.width = t->look.covers.x;
  float notices_end = paint_notices(&notices, s, makes_way);
  t->look.covers = t->lua.covers = (area){0};
  if (shows_object) inspector_paint(&t->look, p, room, notices_end);
  if (!t->lua.open) return;
  area panel = t->look.covers;
  if (shows_object && room.width > 2 * panel.width) {
    room.width -= panel.width + MARGIN;
    if (t->look.on_left) room.x += panel.width + MARGIN;
  }
  console_paint(&t->lua, p, room);
}

void tools_paint(tools *t, qv_engine *engine, const session *s, float pixel_scale) {
  pen p = t->last_pen = pen_for_frame(engine, pixel_scale), help = p;
  if (t->shows_hitboxes) qv_paint_hitboxes(engine);
  if (inspects(t, s)) inspector_outline(&t->look, &p);
  if (!t->shows_help && !stands_still(s))
    help.opacity = s ? (float)(HELP_TICKS - t->ticks_open) / FADE_TICKS : 0;
  float bottom = help.opacity > 0 ? paint_help(&help, s) : p.height, right = p.width;
  pen timeline = p;
  if (t->shows_figures) {
    overlay_corner corner =
        overlay_paint(&t->figures, &p, s ? &qv_get_history_info(s->history)->bytes : NULL);
    if (corner.left > p.width / 2) right = corner.left;
    if (corner.bottom > bottom - TIMELINE_HEIGHT) timeline.width = right;
  }
  if (stands_still(s)) {
    paint_timeline(&timeline, s, bottom);
    bottom -= TIMELINE_HEIGHT;
  }
  if (s) paint_session(t, &p, s, (area){MARGIN, MARGIN, right - 2 * MARGIN, bottom - 2 * MARGIN});
}
