#include "player/tools.h"

#include <stdio.h>

enum { HELP = 1, HITBOXES, FIGURES, RESTART = 5, PAUSE, BACK, FORWARD, STEP, KEY_END };
enum { HELP_TICKS = 4 * QV_TICK_RATE, FADE_TICKS = 30, HELP_ROW = 26 };

static const char *const KEY_NAMES[KEY_END] = {
    [HELP] = "keys",   [HITBOXES] = "hitboxes", [FIGURES] = "overlay", [RESTART] = "restart",
    [PAUSE] = "pause", [BACK] = "back",         [FORWARD] = "forward", [STEP] = "step"};

static bool is_kept(int key, const session *s) { return KEY_NAMES[key] && (s || key <= FIGURES); }

uint64_t tools_function_keys(const session *s) {
  uint64_t keys = 0;
  for (int key = 1; key < KEY_END; key++) keys |= (uint64_t)is_kept(key, s) << key;
  return keys;
}

static bool is(const qv_sdl *sdl, int key, unsigned states) {
  return qv_sdl_function_key(sdl, key) & states;
}

// A tap moves one tick. Held, the key runs at the game's own speed, and then faster.
static void scrub(tools *t, const qv_sdl *sdl, session *s, int due) {
  enum { DELAY = QV_TICK_RATE / 5, FASTEST = 8 };
  int tapped = is(sdl, FORWARD, QV_SDL_KEY_PRESSED) - is(sdl, BACK, QV_SDL_KEY_PRESSED);
  int held = is(sdl, FORWARD, QV_SDL_KEY_DOWN) - is(sdl, BACK, QV_SDL_KEY_DOWN);
  t->ticks_held = held && !tapped ? t->ticks_held + due : 0;
  int speed = t->ticks_held < DELAY ? 0 : 1 + t->ticks_held / (QV_TICK_RATE / 2);
  int ticks = tapped + held * due * (speed < FASTEST ? speed : FASTEST);
  if (ticks) session_scrub(s, ticks);
}

bool tools_take_keys(tools *t, const qv_sdl *sdl, session *s, int due) {
  if (t->ticks_open < HELP_TICKS) t->ticks_open += due;
  t->shows_help ^= is(sdl, HELP, QV_SDL_KEY_PRESSED);
  t->shows_hitboxes ^= is(sdl, HITBOXES, QV_SDL_KEY_PRESSED);
  t->shows_figures ^= is(sdl, FIGURES, QV_SDL_KEY_PRESSED);
  if (!s) return false;
  if (is(sdl, RESTART, QV_SDL_KEY_PRESSED)) session_restart(s);
  if (is(sdl, PAUSE, QV_SDL_KEY_PRESSED)) session_set_paused(s, session_plays(s));
  scrub(t, sdl, s, due);
  if (!s->started || !is(sdl, STEP, QV_SDL_KEY_PRESSED | QV_SDL_KEY_REPEATED)) return false;
  session_set_paused(s, true);
  return true;
}

// Lays the keys out in rows that end at the screen's bottom, and returns their top.
static float paint_help(const pen *p, const session *s) {
  enum { SIZE = 13, KEY_WIDTH = 22, SPACING = 22 };
  float left[KEY_END], x = MARGIN;
  int row[KEY_END], rows = 1;
  for (int key = 1; key < KEY_END; key++) {
    if (!is_kept(key, s)) continue;
    float width = KEY_WIDTH + pen_width(p, KEY_NAMES[key], SIZE);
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
    pen_text(p, KEY_NAMES[key], left[key] + KEY_WIDTH, y, SIZE, INK_DIM);
  }
  return top;
}

void tools_paint(const tools *t, qv_engine *engine, const session *s, float pixel_scale) {
  pen p = pen_for_frame(engine, pixel_scale), help = p;
  if (t->shows_hitboxes) qv_paint_hitboxes(engine);
  bool stands_still = s && s->started && !session_plays(s);
  if (!t->shows_help && !stands_still)
    help.opacity = s ? (float)(HELP_TICKS - t->ticks_open) / FADE_TICKS : 0;
  float bottom = help.opacity > 0 ? paint_help(&help, s) : p.height;
  pen timeline = p;
  if (t->shows_figures) {
    overlay_corner corner =
        overlay_paint(&t->figures, &p, s ? &qv_get_history_info(s->history)->bytes : NULL);
    if (corner.bottom > bottom - TIMELINE_HEIGHT && corner.left > p.width / 2)
      timeline.width = corner.left;
  }
  if (stands_still) paint_timeline(&timeline, s, bottom);
  if (s) paint_notices(&p, s);
}
