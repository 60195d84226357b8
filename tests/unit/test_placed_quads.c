#include "hosting.h"

// Holes, hidden objects and a second z, so that the kernel writes whole and partial vectors.
static const char GAME[] =
    "pool.define('a', { sprite = 'arrow.png', face = true, speed = 90, max = 40000 })\n"
    "pool.define('b', { radius = 3, z = -1 })\n"
    "function game.on_start()\n"
    "  spawn.ring('b', { count = 7, radius = 40 })\n"
    "  spawn.ring('a', { count = tonumber(game.args[1]), radius = 90, each = function(o, i)\n"
    "    if i % 1000 < 300 and i % 7 == 0 then o.visible = false end\n"
    "  end })\n"
    "  for o in pool.each('a') do if math.random() < 0.01 then pool.release(o) end end\n"
    "end\n"
    "function game.on_draw() draw.text('top', 5, 5) end";

typedef struct room {
  qv_engine *engine;
  size_t skew; // in bytes
  char *block;
  int calls;
  bool declines;
} room;

static qv_quad *give_room(void *user, uint32_t count) {
  room *r = user;
  r->calls++;
  REFUSED(qv_tick(r->engine));
  if (r->declines) return NULL;
  void *block = NULL;
  assert_int_equal(posix_memalign(&block, 64, r->skew + count * sizeof(qv_quad)), 0);
  free(r->block);
  r->block = block;
  return (qv_quad *)(r->block + r->skew);
}

static qv_engine *start(const char *objects, int vector_width) {
  qv_engine *engine = qv_create(
      &(qv_desc){.seed = 1, .args = &objects, .arg_count = 1, .vector_width = vector_width});
  OK(engine, load_text(engine, GAME));
  OK(engine, qv_tick(engine));
  return engine;
}

static void expect_the_same_frame(qv_engine *own, qv_engine *placing, size_t skew) {
  room r = {.engine = placing, .skew = skew};
  OK(own, qv_draw(own, NULL));
  OK(placing, qv_draw(placing, &(qv_draw_desc){.place_quads = give_room, .user = &r}));
  const qv_draw_list *expected = qv_get_draw_list(own), *list = qv_get_draw_list(placing);
  assert_int_equal(r.calls, 1);
  assert_int_equal(list->quad_count, 0);
  assert_int_equal(list->placed_count, expected->quad_count);
  assert_ptr_equal(list->placed_quads, r.block + skew);
  assert_memory_equal(list->placed_quads, expected->quads, expected->quad_count * sizeof(qv_quad));
  assert_int_equal(list->batch_count, expected->batch_count);
  for (uint32_t i = 0; i < list->batch_count; i++) {
    assert_true(qv_batch_at(placing, i)->placed && !qv_batch_at(own, i)->placed);
    assert_int_equal(qv_batch_at(placing, i)->first, qv_batch_at(own, i)->first);
    assert_int_equal(qv_batch_at(placing, i)->count, qv_batch_at(own, i)->count);
  }
  free(r.block);
}

static void a_placed_frame_is_the_same_at_any_size_width_and_alignment(void **state) {
  (void)state;
  static const char *const sizes[] = {"1", "100", "40000"};
  static const size_t skews[] = {0, 4, 16, 32};
  for (int width = 4; width <= 16; width *= 2) {
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
      qv_engine *own = start(sizes[size], width), *placing = start(sizes[size], width);
      for (size_t skew = 0; skew < sizeof skews / sizeof *skews; skew++)
        expect_the_same_frame(own, placing, skews[skew]);
      qv_destroy(own);
      qv_destroy(placing);
    }
  }
}

static void painting_over_a_placed_frame_stays_in_the_list(void **state) {
  (void)state;
  room r = {.engine = start("100", 0)};
  OK(r.engine, qv_draw(r.engine, &(qv_draw_desc){.place_quads = give_room, .user = &r}));
  const qv_draw_list *list = qv_get_draw_list(r.engine);
  uint32_t batches = list->batch_count;
  qv_paint_text(r.engine, "top", 5, 5, 24, 0x010203FF);
  assert_int_equal(r.calls, 1);
  assert_int_equal(list->batch_count, batches + 1);
  const qv_batch *painted = qv_batch_at(r.engine, batches);
  assert_false(painted->placed);
  assert_int_equal(painted->count, 3);
  assert_memory_equal(list->quads[painted->first].color, "\1\2\3\xFF", 4);
  free(r.block);
  qv_destroy(r.engine);
}

static void a_host_may_decline(void **state) {
  (void)state;
  room r = {.engine = start("100", 0), .declines = true};
  qv_draw_objects(r.engine, &(qv_draw_desc){.place_quads = give_room, .user = &r});
  assert_int_equal(r.calls, 1);
  assert_int_equal(qv_get_draw_list(r.engine)->placed_count, 0);
  assert_in_range(qv_get_draw_list(r.engine)->quad_count, 80, 107);
  OK(r.engine, qv_tick(r.engine));
  qv_destroy(r.engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_placed_frame_is_the_same_at_any_size_width_and_alignment),
      cmocka_unit_test(painting_over_a_placed_frame_stays_in_the_list),
      cmocka_unit_test(a_host_may_decline),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
