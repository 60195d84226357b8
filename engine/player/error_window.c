// The window is a small game of its own, since X11's message box can neither wrap a line nor show
// most alphabets. The box is left for when OpenGL is what failed.
#include "player/error_window.h"

#include "platform/process.h"
#include "player/pen.h"

#include <quiver/quiver.h>
#include <quiver/sdl.h>

#include <inttypes.h>

enum { EDGE = 32 };

// The usual keys of play do not close it, since they may still be being pressed.
static const char SCRIPT[] =
    "game.config { title = game.args[1], width = 760, height = 380, background = 0x0B0E1A } "
    "input.bind('close', 'enter', 'escape', 'pad:start') "
    "function game.on_update() if input.pressed('close') then game.quit() end end";

static void paint(qv_engine *engine, const char *text, uint64_t seed) {
  const qv_game_info *window = qv_game(engine);
  const pen p = {engine, .unit = 1, .width = window->width, .height = window->height, .opacity = 1};
  float bottom = p.height - EDGE - 16;
  pen_text(&p, "The game has failed", EDGE, EDGE, 26, INK_ERROR);
  pen_paragraph(&p, (paragraph){text, p.width - 2 * EDGE, 16, 10, INK_TEXT}, EDGE, 88);
  pen_text(&p, "Press Enter to close", EDGE, bottom, 16, INK_DIM);
  pen_right(&p, p.width - EDGE, bottom, 16, INK_DIM, "seed %" PRIu64, seed);
}

// False if it could not be shown.
static bool run(qv_engine *engine, qv_sdl *sdl, const char *text, uint64_t seed) {
  if (qv_load_memory(engine, &(qv_file){"main.lua", SCRIPT, sizeof SCRIPT - 1}, 1) != QV_OK ||
      !qv_sdl_open(sdl, NULL))
    return false;
  while (qv_sdl_poll(sdl) && qv_tick(engine) == QV_OK && !stop_requested()) {
    qv_draw(engine, qv_sdl_draw_desc(sdl));
    paint(engine, text, seed);
    if (!qv_sdl_present(sdl)) return false;
    qv_sdl_wait(sdl);
  }
  return true;
}

void error_window_show(const char *title, const char *text, uint64_t seed) {
  qv_engine *engine = qv_create(&(qv_desc){.args = &title, .arg_count = 1});
  qv_sdl *sdl = qv_sdl_create(engine);
  bool shown = sdl && run(engine, sdl, text, seed);
  qv_sdl_destroy(sdl);
  qv_destroy(engine);
  if (!shown) qv_sdl_alert(title, text);
}
