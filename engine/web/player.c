// The web player: one engine, its renderer and its mixer. The scripts in page/ drive it, and
// page/types.d.ts lists these functions for them. It keeps every block that it is handed.
#include "front/pacer.h"
#include "front/renderer.h"

#include <quiver/quiver.h>

#include <emscripten/html5.h>
#include <stdio.h>

enum { MAX_ARGS = 64, SOUND_RATE = 48000, MOST_MIXED = 8192, ICON_SIDE = 64 };

static struct {
  const char *args[MAX_ARGS];
  int arg_count;
  qv_file fonts[3]; // the stock ones, where the page holds them whole
  qv_engine *engine;
  qv_mixer *mixer;
  renderer render;
  pacer pace;
  uint32_t fullscreen_requests; // that the page has heard of
  char own_error[512];          // takes the place of the engine's, unless it is empty
} self;

static qv_status fail(const char *reason) {
  snprintf(self.own_error, sizeof self.own_error, "%s", reason);
  return QV_ERROR_USAGE;
}

static qv_status play_sounds(qv_status status) {
  if (!qv_mixer_play(self.mixer, self.engine)) fprintf(stderr, "%s\n", qv_mixer_error(self.mixer));
  return status;
}

EMSCRIPTEN_KEEPALIVE void player_add_argument(const char *text) {
  if (self.arg_count < MAX_ARGS) self.args[self.arg_count++] = text;
}

EMSCRIPTEN_KEEPALIVE void player_set_font(int index, const void *bytes, size_t size) {
  self.fonts[index] = (qv_file){"the stock font", bytes, size};
}

// `recording` may be NULL.
EMSCRIPTEN_KEEPALIVE qv_status player_load(const void *zip, size_t size, double seed,
                                           const void *recording, size_t recording_size) {
  qv_desc desc = {.seed = (uint64_t)seed,
                  .args = self.args,
                  .arg_count = self.arg_count,
                  .never_reloads = true};
  if (recording) {
    desc.replay = qv_replay_open(recording, recording_size, self.own_error, sizeof self.own_error);
    if (!desc.replay) return QV_ERROR_REPLAY;
  }
  self.engine = qv_create(&desc);
  self.mixer = qv_mixer_create(SOUND_RATE);
  if (!self.engine || !self.mixer) return fail("there is not enough memory to start");
  const qv_file *fonts = self.fonts;
  qv_status status = qv_set_stock_fonts(self.engine, fonts[0].data ? &fonts[0] : NULL,
                                        fonts[1].data ? &fonts[1] : NULL);
  if (status == QV_OK && fonts[2].data) status = qv_set_cjk_font(self.engine, &fonts[2]);
  return status == QV_OK ? play_sounds(qv_load_zip(self.engine, zip, size)) : status;
}

EMSCRIPTEN_KEEPALIVE bool player_open_context(void) {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.depth = wanted.antialias = wanted.enableExtensionsByDefault = false;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#screen", &wanted);
  return context > 0 && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

// Also for a context that was lost and has come back empty.
EMSCRIPTEN_KEEPALIVE qv_status player_start_renderer(void) {
#define TAKE(name) .name = gl##name,
  static const opengl gl = {OPENGL_FUNCTIONS(TAKE)};
#undef TAKE
  renderer_free(&self.render);
  return renderer_init(&self.render, &gl, true) ? QV_OK : fail(self.render.gpu.error);
}

// The time before `now`, in seconds, is not made up for.
EMSCRIPTEN_KEEPALIVE void player_resume(double now) { self.pace = pacer_start(now); }
EMSCRIPTEN_KEEPALIVE int player_ticks_due(double now) {
  return pacer_advance(&self.pace, now, qv_game(self.engine)->speed);
}

EMSCRIPTEN_KEEPALIVE qv_status player_tick(void) { return play_sounds(qv_tick(self.engine)); }

// The canvas's size is in device pixels.
EMSCRIPTEN_KEEPALIVE qv_status player_draw(int width, int height) {
  const qv_game_info *game = qv_game(self.engine);
  rectangle area = letterbox(game, width, height);
  qv_draw_desc desc = {.pixel_scale = (float)area.w / game->width,
                       .lag = pacer_lag(&self.pace),
                       .features = RENDERER_FEATURES};
  qv_status status = qv_draw(self.engine, &desc);
  if (status != QV_OK || renderer_draw(&self.render, self.engine, area)) return status;
  // The page hears of a lost context only later, and then waits for it to come back.
  bool lost = emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
  return lost ? QV_OK : fail(self.render.gpu.error);
}

EMSCRIPTEN_KEEPALIVE qv_status player_finish(void) { return qv_finish(self.engine); }

// Left and right by turns.
EMSCRIPTEN_KEEPALIVE const float *player_mix(size_t frames) {
  static float samples[2 * MOST_MIXED];
  qv_mixer_render(self.mixer, samples, frames < MOST_MIXED ? frames : MOST_MIXED);
  return samples;
}

EMSCRIPTEN_KEEPALIVE const char *player_error(void) {
  return *self.own_error ? self.own_error : qv_error(self.engine);
}

EMSCRIPTEN_KEEPALIVE const char *player_title(void) { return qv_game(self.engine)->title; }

EMSCRIPTEN_KEEPALIVE const uint8_t *player_icon(void) {
  static uint8_t pixels[ICON_SIDE * ICON_SIDE * 4];
  return qv_game_icon(self.engine, ICON_SIDE, pixels) ? pixels : NULL;
}

EMSCRIPTEN_KEEPALIVE void player_set_button(int button, bool down) {
  qv_set_button(self.engine, button, down);
}

EMSCRIPTEN_KEEPALIVE void player_set_mouse(float x, float y, int width, int height) {
  point at = game_point(qv_game(self.engine), x, y, width, height);
  qv_set_mouse(self.engine, at.x, at.y);
}

EMSCRIPTEN_KEEPALIVE void player_set_pad_button(int pad, int button, bool down) {
  qv_set_pad_button(self.engine, pad, button, down);
}

EMSCRIPTEN_KEEPALIVE void player_set_stick(int pad, qv_stick stick, float x, float y) {
  qv_set_pad_stick(self.engine, pad, stick, x, y);
}

EMSCRIPTEN_KEEPALIVE void player_type(const char *text, bool is_finished) {
  (is_finished ? qv_type_text : qv_set_composing)(self.engine, text);
}

EMSCRIPTEN_KEEPALIVE void player_label_key(int key, const char *label) {
  qv_set_key_label(self.engine, key, label);
}

EMSCRIPTEN_KEEPALIVE bool player_is_typing(void) { return qv_game(self.engine)->typing; }
EMSCRIPTEN_KEEPALIVE bool player_hides_cursor(void) { return qv_game(self.engine)->hides_cursor; }

// Says how the page stands. Returns 1 or 0 if the game has asked for fullscreen or a window since
// the last call, and otherwise -1.
EMSCRIPTEN_KEEPALIVE int player_trade_fullscreen(bool fullscreen) {
  const qv_game_info *game = qv_game(self.engine);
  bool is_asked = self.fullscreen_requests != game->fullscreen_requests;
  self.fullscreen_requests = game->fullscreen_requests;
  qv_set_fullscreen(self.engine, fullscreen);
  return is_asked ? game->fullscreen : -1;
}
