// The SDL front end refuses NULL, and calls made before it is open.
#include <quiver/sdl.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void check_refusals(qv_sdl *sdl) {
  assert_false(qv_sdl_poll(sdl) || qv_sdl_present(sdl) || qv_sdl_function_key(sdl, 1));
  assert_false(qv_sdl_screenshot(sdl, NULL) || qv_sdl_screenshot(sdl, "never.png"));
  qv_sdl_follow_game(sdl);
  qv_sdl_keep(sdl, QV_SDL_KEYBOARD);
  assert_null(qv_sdl_event_at(sdl, 0));
  assert_string_not_equal(qv_sdl_error(sdl), "");
  qv_sdl_destroy(sdl);
}

static void null_is_refused(void **state) {
  (void)state;
  assert_null(qv_sdl_create(NULL));
  assert_null(qv_sdl_draw_desc(NULL));
  assert_false(qv_sdl_open(NULL, NULL) || qv_sdl_play(NULL) || qv_sdl_wait(NULL));
  check_refusals(NULL);
}

static void calls_before_opening_are_refused(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  check_refusals(qv_sdl_create(engine));
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(null_is_refused),
                                     cmocka_unit_test(calls_before_opening_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
