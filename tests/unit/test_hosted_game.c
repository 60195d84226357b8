// What only a host can choose: the folder for saves, and a moment between two ticks.
#include <quiver/quiver.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static qv_engine *load(const qv_desc *desc, const char *source) {
  qv_engine *engine = qv_create(desc);
  qv_file main_file = {"main.lua", source, strlen(source)};
  if (qv_load_memory(engine, &main_file, 1) != QV_OK) fail_msg("%s", qv_error(engine));
  return engine;
}

static void saves_go_in_the_folder_that_the_host_names(void **state) {
  (void)state;
  char folder[] = "/tmp/quiver-XXXXXX", path[64];
  assert_non_null(mkdtemp(folder));
  qv_destroy(load(&(qv_desc){.save_folder = folder},
                  "game.config { id = 'demo' }"
                  "function game.on_start() assert(save.write('slot', {})) end"));
  snprintf(path, sizeof path, "%s/demo/slot.save", folder);
  assert_int_equal(unlink(path), 0);
  *strrchr(path, '/') = '\0';
  assert_int_equal(rmdir(path), 0);
  assert_int_equal(rmdir(folder), 0);
}

// Where the one object is drawn halfway through the second tick, in which `hook` runs `action`.
static float x_halfway(const char *hook, const char *action) {
  char source[640];
  snprintf(source, sizeof source,
           "game.config { interpolate = true }"
           "pool.define('dot', { radius = 4, max = 1, speed = 600 }) pool.define('root', {})"
           "local o function game.on_start() o = pool.get('dot', 100, 100) end "
           "function game.%s() if game.tick == 2 then %s end end "
           "function game.on_draw()"
           "  for dot in pool.each('dot') do draw.circle(draw.position(dot), 0, 4) end"
           "  assert(draw.time() == 1.5 / 60) "
           "end",
           hook, action);
  qv_engine *engine = load(NULL, source);
  for (int i = 0; i < 2; i++) assert_int_equal(qv_tick(engine), QV_OK);
  assert_int_equal(qv_draw(engine, &(qv_draw_desc){.lag = 0.5f}), QV_OK);
  assert_int_equal(qv_get_draw_list(engine)->quad_count, 2);
  float x = qv_get_draw_list(engine)->quads[0].x;
  assert_float_equal(qv_get_draw_list(engine)->quads[1].x, x, 0.01);
  qv_destroy(engine);
  return x;
}

static void a_reused_slot_or_a_jump_draws_no_streak(void **state) {
  (void)state;
  static const char *const jumps[] = {
      "pool.release(o) pool.get('dot', 900, 100)",
      "pool.release(o) pool.get('dot', { x = 900, y = 100 })",
      "pool.release(o) pool.get('dot', { parent = pool.get('root', 900, 100) })",
      "pool.place(o, 900, 100)", "o.x = 900"};
  assert_float_equal(x_halfway("on_update", ""), 115, 0.01);
  for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
    assert_float_equal(x_halfway("on_update", jumps[i]), 905, 0.01);
    assert_float_equal(x_halfway("on_late_update", jumps[i]), 900, 0.01);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(saves_go_in_the_folder_that_the_host_names),
                                     cmocka_unit_test(a_reused_slot_or_a_jump_draws_no_streak)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
