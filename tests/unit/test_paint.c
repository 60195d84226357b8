#include <quiver/quiver.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static qv_status load(qv_engine *engine, const char *source) {
  return qv_load_memory(engine, &(qv_file){"main.lua", source, strlen(source)}, 1);
}

static uint32_t quad_count(const qv_engine *engine) { return qv_get_draw_list(engine)->quad_count; }

static void painting_works_with_no_game_or_a_failed_one(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  for (int failed = 0; failed <= 1; failed++) {
    if (failed) assert_int_equal(load(engine, "error('oops')"), QV_ERROR_SCRIPT);
    qv_draw_objects(engine, NULL);
    qv_paint_hitboxes(engine);
    qv_paint_rect(engine, NAN, 0, 1, 1, 0xFFFFFFFF);
    qv_paint_text(engine, NULL, 0, 0, 16, 0xFFFFFFFF);
    assert_int_equal(quad_count(engine), 0);
    qv_paint_text(engine, "ab", 0, 0, 16, 0x102030FF);
    assert_int_equal(quad_count(engine), 2);
    assert_memory_equal(qv_get_draw_list(engine)->quads[1].color, "\x10\x20\x30\xFF", 4);
    assert_true(qv_batch_at(engine, 0)->texture < qv_get_draw_list(engine)->texture_count);
  }
  qv_destroy(engine);
}

static void painting_goes_above_the_objects_and_skips_on_draw(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  assert_int_equal(load(engine, "pool.define('a', { sprite = 'player.png', radius = 4, z = 9 })\n"
                                "function game.on_start() pool.get('a', 5, 5) end\n"
                                "function game.on_draw() error('oops') end"),
                   QV_OK);
  qv_draw_objects(engine, NULL);
  assert_int_equal(quad_count(engine), 1);
  qv_paint_hitboxes(engine);
  uint32_t outlined = quad_count(engine);
  assert_true(outlined > 1);
  qv_paint_line(engine, 0, 0, 100, 0, 2, 0x01020304);
  assert_memory_equal(qv_get_draw_list(engine)->quads[outlined].color, "\1\2\3\4", 4);
  assert_int_equal(qv_tick(engine), QV_OK);
  qv_destroy(engine);
}

static uint64_t lines_printed(void *user) { return *(uint64_t *)user; }

static void count_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind, (void)text, (void)length;
  ++*(uint64_t *)user;
}

static void phases_are_timed_on_the_hosts_clock(void **state) {
  (void)state;
  uint64_t lines = 0;
  qv_engine *engine =
      qv_create(&(qv_desc){.log = count_line, .clock = lines_printed, .user = &lines});
  assert_int_equal(load(engine, "function game.on_update() print() print() end\n"
                                "function game.on_late_update() print() end"),
                   QV_OK);
  for (int tick = 0; tick < 2; tick++) assert_int_equal(qv_tick(engine), QV_OK);
  uint32_t count = 0;
  for (const qv_phase *phase; (phase = qv_phase_at(engine, count)); count++) {
    bool update = strcmp(phase->name, "on_update") == 0;
    assert_int_equal(phase->time, update ? 2 : strcmp(phase->name, "on_late_update") == 0);
  }
  assert_int_equal(count, 8);
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(painting_works_with_no_game_or_a_failed_one),
      cmocka_unit_test(painting_goes_above_the_objects_and_skips_on_draw),
      cmocka_unit_test(phases_are_timed_on_the_hosts_clock),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
