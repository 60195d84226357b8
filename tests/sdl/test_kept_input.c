// Keys that a host keeps from the game, through SDL's event queue.
#include "sdl/events.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct rig {
  qv_engine *engine;
  window win;
  events input;
} rig;

static int set_up(void **state) {
  rig *r = *state = calloc(1, sizeof *r);
  r->engine = qv_create(NULL);
  SDL_setenv("SDL_VIDEODRIVER", "dummy", true); // whose clipboard is its own
  r->win.video_started = SDL_VideoInit(NULL) == 0;
  r->win.handle = SDL_CreateWindow("", 0, 0, 64, 64, 0);
  r->input.kept_keys = 1 << 4;
  return !r->win.handle;
}

static int tear_down(void **state) {
  rig *r = *state;
  kept_input_clear(&r->input.kept);
  window_close(&r->win);
  qv_destroy(r->engine);
  free(r);
  return 0;
}

static void press(SDL_Keysym key, bool repeat) {
  SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = 1, .repeat = repeat, .keysym = key}});
}

static uint32_t poll_kept(rig *r) {
  assert_true(events_poll(&r->input, &r->win, r->engine));
  return r->input.kept.count;
}

static const SDL_Keysym ESCAPE = {.scancode = SDL_SCANCODE_ESCAPE, .sym = SDLK_ESCAPE};

static void no_key_leaks_to_the_game_as_the_host_takes_and_gives_back(void **state) {
  rig *r = *state;
  events_keep(&r->input, r->engine, 0);
  press((SDL_Keysym){.scancode = SDL_SCANCODE_LEFT}, false);
  press((SDL_Keysym){.scancode = SDL_SCANCODE_F4}, false);
  press(ESCAPE, false);
  assert_int_equal(poll_kept(r), 0);
  assert_true(r->input.held[SDL_SCANCODE_LEFT]);
  events_keep(&r->input, r->engine, QV_SDL_KEYBOARD);
  assert_int_equal(poll_kept(r), 1);
  assert_string_equal(r->input.kept.events[0].text, "Escape");
  events_keep(&r->input, r->engine, 0);
  press(ESCAPE, true);
  assert_int_equal(poll_kept(r), 0);
  assert_false(r->input.held[SDL_SCANCODE_LEFT] || r->input.held[SDL_SCANCODE_ESCAPE]);
  press(ESCAPE, false);
  poll_kept(r);
  assert_true(r->input.held[SDL_SCANCODE_ESCAPE]);
}

static void a_paste_is_text_on_any_layout(void **state) {
  enum { CYRILLIC_EM = 0x43C };
  static const char text[] = "for i = 1, 3 do\n  print('more than one event of SDL holds')\nend";
  static const SDL_Keysym keys[] = {
      {.scancode = SDL_SCANCODE_PERIOD, .sym = SDLK_v, .mod = KMOD_LCTRL},
      {.scancode = SDL_SCANCODE_V, .sym = CYRILLIC_EM, .mod = KMOD_LGUI},
      {.scancode = SDL_SCANCODE_INSERT, .sym = SDLK_INSERT, .mod = KMOD_RSHIFT}};
  rig *r = *state;
  SDL_SetClipboardText(text);
  events_keep(&r->input, r->engine, QV_SDL_KEYBOARD);
  for (int i = 0; i < 3; i++) press(keys[i], false);
  for (int i = 0; i < 3; i++) {
    assert_int_equal(poll_kept(r), 1);
    assert_int_equal(r->input.kept.events[0].kind, QV_SDL_TEXT);
    assert_string_equal(r->input.kept.events[0].text, text);
  }
}

static void what_one_poll_cannot_hold_comes_in_the_next(void **state) {
  rig *r = *state;
  events_keep(&r->input, r->engine, QV_SDL_KEYBOARD);
  for (int i = 0; i < MOST_KEPT_EVENTS + 5; i++) press(ESCAPE, i > 0);
  assert_int_equal(poll_kept(r), MOST_KEPT_EVENTS);
  assert_int_equal(poll_kept(r), 5);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(no_key_leaks_to_the_game_as_the_host_takes_and_gives_back),
      TEST(a_paste_is_text_on_any_layout), TEST(what_one_poll_cannot_hold_comes_in_the_next)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
