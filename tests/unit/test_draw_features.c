// A host gets strips and layers only if it says that its renderer can draw them.
#include "live_game.h"

static const char script[] =
    "pool.define('eel', { radius = 4, speed = 60, trail = { seconds = 0.1, collides = true } })\n"
    "function game.on_start() pool.get('eel', 100, 100) end\n"
    "function game.on_draw()\n"
    "  draw.layer { z = { 0, 0 }, clip = { 1, 2, 3, 4 }, shader = 'bloom.glsl' }\n"
    "  draw.mesh(nil, { { 0, 0 }, { 9, 0 }, { 0, 9 } })\n"
    "end";

// A letter for the kind of each batch, with repeats left out.
static const char *kinds(live_game *g, uint64_t features) {
  static char letters[16];
  expect_ok(g, qv_draw(g->engine, &(qv_draw_desc){.features = features}));
  int count = 0;
  for (uint32_t i = 0; i < qv_get_draw_list(g->engine)->batch_count; i++) {
    letters[count] = "qs<>"[qv_batch_at(g->engine, i)->kind];
    count += !count || letters[count] != letters[count - 1];
  }
  letters[count] = '\0';
  return letters;
}

static void an_older_host_gets_a_trail_as_quads(void **state) {
  live_game *g = *state;
  start_with(g, script);
  run_ticks(g, 10);
  assert_string_equal(kinds(g, 0), "q");
  const qv_draw_list *list = qv_get_draw_list(g->engine);
  assert_int_equal(list->vertex_count, 0);
  float left = 999;
  for (const qv_quad *quad = list->quads; quad < list->quads + list->quad_count; quad++) {
    assert_float_equal(quad->y, 100, 0.01);
    if (quad->x < left) left = quad->x;
  }
  assert_float_equal(left, 104, 1);
}

static void each_feature_can_be_had_alone(void **state) {
  live_game *g = *state;
  start_with(g, script);
  run_ticks(g, 10);
  assert_string_equal(kinds(g, QV_FEATURE_STRIPS), "sqs");
  assert_string_equal(kinds(g, QV_FEATURE_LAYERS), "<q>");
  assert_string_equal(kinds(g, QV_FEATURE_STRIPS | QV_FEATURE_LAYERS), "<sq>s");
  const qv_layer *layer = qv_layer_at(g->engine, qv_batch_at(g->engine, 0)->first);
  assert_true(layer->clip_x == 1 && layer->clip_height == 4);
  assert_non_null(strstr(layer->shader_source, "vec4 effect"));
  assert_null(qv_layer_at(g->engine, 1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(an_older_host_gets_a_trail_as_quads),
      LIVE_TEST(each_feature_can_be_had_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
