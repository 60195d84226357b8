// The public face of the SDL front end.
#include <quiver/sdl.h>

#include "front/pacer.h"
#include "front/renderer.h"
#include "platform/system.h"
#include "sdl/events.h"
#include "sdl/screenshot.h"
#include "sdl/speaker.h"
#include "sdl/window.h"

#include <stdio.h>
#include <stdlib.h>

struct qv_sdl {
  qv_engine *engine;
  window win;
  renderer render;
  events input;
  speaker sound;
  pacer pace;
  qv_draw_desc draw_desc;
  char error[1024];
};

// Keeps the reason that a module left with SDL, and returns false.
static bool fail(qv_sdl *sdl, const char *action, const char *object) {
  snprintf(sdl->error, sizeof sdl->error, "cannot %s %s: %s", action, object, SDL_GetError());
  return false;
}

static bool check_renderer(const qv_sdl *sdl, bool succeeded) {
  if (!succeeded) SDL_SetError("%s", sdl->render.gpu.error);
  return succeeded;
}

static bool check_open(const qv_sdl *sdl) {
  if (!sdl->win.context) SDL_SetError("qv_sdl_open has not succeeded");
  return sdl->win.context != NULL;
}

qv_sdl *qv_sdl_create(qv_engine *engine) {
  if (!engine) return NULL;
  qv_sdl *sdl = calloc(1, sizeof *sdl);
  if (!sdl) return NULL;
  sdl->engine = engine;
  sdl->draw_desc.features = RENDERER_FEATURES;
  sdl->pace = pacer_start(clock_seconds());
  return sdl;
}

void qv_sdl_destroy(qv_sdl *sdl) {
  if (!sdl) return;
  speaker_close(&sdl->sound);
  kept_input_clear(&sdl->input.kept);
  gamepads_close(&sdl->input.pads);
  renderer_free(&sdl->render);
  window_close(&sdl->win);
  free(sdl);
}

bool qv_sdl_open(qv_sdl *sdl, const qv_sdl_desc *desc) {
  if (!sdl) return false;
  bool offscreen = desc && desc->offscreen;
  const char *object = offscreen ? "an offscreen renderer" : "a window";
  if (sdl->win.context) {
    SDL_SetError("one is open already");
    return fail(sdl, "open", object);
  }
  if (!window_open(&sdl->win, sdl->engine, offscreen) ||
      !check_renderer(sdl, renderer_init(&sdl->render, &sdl->win.gl, sdl->win.opengl_es))) {
    fail(sdl, "open", object);
    window_close(&sdl->win);
    return false;
  }
  if (!offscreen) {
    sdl->input.kept_keys = desc ? desc->function_keys : 0;
    events_label_keys(sdl->engine);
    gamepads_open(&sdl->input.pads);
    speaker_open(&sdl->sound);
  }
  sdl->pace = pacer_start(clock_seconds());
  return true;
}

const char *qv_sdl_error(const qv_sdl *sdl) {
  if (!sdl) return "the qv_sdl is NULL";
  return sdl->error;
}

int qv_sdl_wait(qv_sdl *sdl) {
  if (!sdl) return 0;
  double rest = pacer_rest(&sdl->pace, clock_seconds(), window_frame_rate(&sdl->win));
  if (rest > 0) SDL_Delay((Uint32)(rest * 1000));
  return pacer_advance(&sdl->pace, clock_seconds(), qv_game(sdl->engine)->speed);
}

bool qv_sdl_poll(qv_sdl *sdl) {
  if (!sdl) return false;
  if (!check_open(sdl)) return fail(sdl, "read", "input");
  qv_game_info wanted = *qv_game(sdl->engine);
  if (sdl->input.kept.devices & QV_SDL_KEYBOARD) wanted.typing = true;
  if (sdl->input.kept.devices & QV_SDL_MOUSE) wanted.hides_cursor = false;
  if (!sdl->win.offscreen) window_grant_requests(&sdl->win, &wanted);
  return events_poll(&sdl->input, &sdl->win, sdl->engine);
}

unsigned qv_sdl_function_key(const qv_sdl *sdl, int number) {
  if (!sdl) return 0;
  return number >= 1 && number <= FUNCTION_KEY_COUNT ? sdl->input.function_keys[number] : 0;
}

void qv_sdl_keep(qv_sdl *sdl, unsigned devices) {
  if (sdl) events_keep(&sdl->input, sdl->engine, devices);
}

const qv_sdl_event *qv_sdl_event_at(const qv_sdl *sdl, uint32_t index) {
  return sdl && index < sdl->input.kept.count ? &sdl->input.kept.events[index] : NULL;
}

void qv_sdl_follow_game(qv_sdl *sdl) {
  if (!sdl) return;
  if (sdl->win.context) window_follow_game(&sdl->win, sdl->engine);
}

bool qv_sdl_play(qv_sdl *sdl) {
  if (!sdl) return false;
  if (speaker_play(&sdl->sound, sdl->engine, clock_seconds())) return true;
  snprintf(sdl->error, sizeof sdl->error, "%s", qv_mixer_error(sdl->sound.mixer));
  return false;
}

const qv_draw_desc *qv_sdl_draw_desc(qv_sdl *sdl) {
  if (!sdl) return NULL;
  if (sdl->win.context) {
    const qv_game_info *game = qv_game(sdl->engine);
    sdl->draw_desc.pixel_scale = (float)window_game_area(&sdl->win, game).w / game->width;
    sdl->draw_desc.lag = pacer_lag(&sdl->pace);
    sdl->draw_desc.place_quads = quad_buffers_place;
    sdl->draw_desc.user = &sdl->render.quads;
  }
  return &sdl->draw_desc;
}

bool qv_sdl_present(qv_sdl *sdl) {
  if (!sdl) return false;
  if (!check_open(sdl)) return fail(sdl, "draw", "the frame");
  rectangle area = window_game_area(&sdl->win, qv_game(sdl->engine));
  if (!check_renderer(sdl, renderer_draw(&sdl->render, sdl->engine, area)))
    return fail(sdl, "draw", "the frame");
  SDL_GL_SwapWindow(sdl->win.handle);
  return true;
}

bool qv_sdl_screenshot(qv_sdl *sdl, const char *path) {
  if (!sdl) return false;
  if (!path) {
    SDL_SetError("the path is NULL");
    return fail(sdl, "write", "a screenshot");
  }
  if (!check_open(sdl) || !screenshot_save(&sdl->render, sdl->engine, path))
    return fail(sdl, "write", path);
  return true;
}

bool qv_sdl_alert(const char *title, const char *text) {
  return title && text && SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, text, NULL) == 0;
}
