// The SDL front end shows the frames that it placed, and no others.
#include <quiver/sdl.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static qv_quad *own_room(void *user, uint32_t count) { return count < 9000 ? user : NULL; }

static void a_frame_placed_elsewhere_is_refused(void **state) {
  (void)state;
  static const char game[] = "game.config { width = 16, height = 16 }\n"
                             "pool.define('a', { radius = 0.5 })\n"
                             "function game.on_start() spawn.ring('a', { count = 5000 }) end";
  static qv_quad room[9000];
  qv_engine *engine = qv_create(NULL);
  assert_int_equal(qv_load_memory(engine, &(qv_file){"main.lua", game, sizeof game - 1}, 1), QV_OK);
  qv_sdl *sdl = qv_sdl_create(engine);
  assert_true(qv_sdl_open(sdl, &(qv_sdl_desc){.offscreen = true}));
  for (int own = 0; own < 3; own++) {
    qv_draw_desc elsewhere = {.place_quads = own_room, .user = room};
    assert_int_equal(qv_draw(engine, own == 1 ? &elsewhere : qv_sdl_draw_desc(sdl)), QV_OK);
    assert_int_equal(qv_get_draw_list(engine)->placed_count, 5000);
    assert_int_equal(qv_sdl_present(sdl), own != 1);
  }
  assert_non_null(strstr(qv_sdl_error(sdl), "placed elsewhere"));
  qv_sdl_destroy(sdl);
  qv_destroy(engine);
}

// Graphics drivers leak and are then unloaded, which leaves no name to suppress them by.
const char *sanitizer_options(void) __asm__("__asan_default_options");
__attribute__((visibility("default"))) const char *sanitizer_options(void) {
  return "detect_leaks=0";
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_frame_placed_elsewhere_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
