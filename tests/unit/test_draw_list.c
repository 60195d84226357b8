#include "drawing.h"

#include "sim/family.h"
#include "sim/velocity.h"

enum { ROWS = 320 };

static pool *add_type(drawing *d, const char *picture) {
  pool *p = world_add_pool(d->world, "thing");
  assert_true(pool_resize(p, ROWS));
  uint32_t id = 0;
  if (picture) assert_int_equal(assets_load_sprite(d->assets, picture, &id, &d->failure), ASSET_OK);
  p->defaults[FIELD_SPRITE] = (float)id;
  return p;
}

static void set(pool *p, field f, uint32_t slot, float value) {
  if (!p->columns[f]) assert_true(pool_add_column(p, f));
  p->columns[f][slot] = value;
}

static void add_object(pool *p, uint32_t slot, float x, float y) {
  mask_add(p->masks[MASK_ALIVE], slot);
  p->active++;
  set(p, FIELD_X, slot, x);
  set(p, FIELD_Y, slot, y);
}

static const qv_draw_list *draw(drawing *d) {
  begin(d, 1);
  return finish(d);
}

static void mark(drawing *d, float x, float z) {
  style look = DEFAULT_STYLE;
  look.z = z;
  paint_rect(&d->canvas->painter, &look, x - 1, 0, 2, 2, INFINITY);
}

static void order_is_z_then_type_then_slot_then_calls(void **state) {
  drawing *d = *state;
  pool *first = add_type(d, "arrow.png"), *second = add_type(d, "player.png");
  add_object(first, 7, 2, 0);
  add_object(first, 99, 3, 0);
  const float xs[] = {7, 4, 1, 5}, zs[] = {2, -0.0f, -1, 0};
  for (uint32_t slot = 0; slot < 4; slot++) {
    add_object(second, slot, xs[slot], 0);
    set(second, FIELD_Z, slot, zs[slot]);
  }
  begin(d, 1);
  mark(d, 9, Z_ABOVE_ALL);
  mark(d, 6, 0);
  mark(d, 10, Z_ABOVE_ALL);
  mark(d, 0, -5);
  mark(d, 8, 3e38f);
  const qv_draw_list *list = finish(d);
  assert_int_equal(list->quad_count, 11);
  for (uint32_t i = 0; i < 11; i++) assert_int_equal(list->quads[i].x, i);
  assert_int_equal(list->batch_count, 5);
  assert_int_equal(canvas_batch(d->canvas, 1)->first, 1);
  assert_int_equal(canvas_batch(d->canvas, 1)->count, 5);
  assert_null(canvas_batch(d->canvas, 5));
}

static float random_in(random_stream *stream, float low, float high) {
  return low + (high - low) * (float)random_unit(stream);
}

// Each bit of `variety` makes one more thing differ between the objects.
static void scatter(pool *p, random_stream *r, uint32_t variety) {
  p->traits.face = variety & 1;
  p->traits.slicing.frames = variety & 2 ? 4 : 1;
  p->traits.fps = 7;
  p->step = 500;
  for (uint32_t slot = 0; slot < ROWS; slot++) {
    if (slot > 64 && random_up_to(r, 3) == 0) continue;
    add_object(p, slot, random_in(r, 0, 999), random_in(r, 0, 999));
    p->indexes[INDEX_BIRTH][slot] = (uint32_t)random_up_to(r, 500);
    float speed = slot % 23 ? random_in(r, -99, 99) : 0;
    velocity_set_heading(p, slot, (heading){random_in(r, -3, 3), speed});
    if (variety & 4 && slot % 2) velocity_set_axis(p, slot, FIELD_VX, 0);
    if (variety & 8) set(p, FIELD_ROTATION, slot, random_in(r, -9, 9));
    if (variety & 8) set(p, FIELD_SCALE, slot, random_in(r, 0.5f, 3));
    if (variety & 16) set(p, FIELD_COLOR, slot, (float)random_up_to(r, 0xFFFFFF));
    if (variety & 16) set(p, FIELD_ALPHA, slot, random_in(r, -0.5f, 1.5f));
    if (variety & 32) set(p, FIELD_FLIP_X, slot, (float)random_up_to(r, 1));
    if (variety & 64) set(p, FIELD_FLIP_Y, slot, (float)random_up_to(r, 1));
    if (variety & 32) set(p, FIELD_VISIBLE, slot, (float)random_up_to(r, 1));
    if (variety & 64) set(p, FIELD_Z, slot, (float)random_up_to(r, 9));
    if (variety & 128) set(p, FIELD_SCALE_X, slot, random_in(r, -1, 1));
    if (variety & 256) set(p, FIELD_SCALE_Y, slot, random_in(r, 0.01f, 0.3f));
    if (variety & 512) set(p, FIELD_PIVOT_X + slot % 2, slot, random_in(r, -1, 2));
    if (variety & 1024) set(p, FIELD_RADIUS + slot % 2, slot, random_in(r, 1, 40));
    if (variety & 2048) set(p, FIELD_FLASH, slot, random_in(r, -5, 1));
    if (variety & 2048) set(p, FIELD_BLEND, slot, slot % 17 == 0);
  }
  p->traits.stretch = variety & 1024;
  p->defaults[FIELD_RADIUS] = 3;
  if (p->traits.stretch)
    FOR_SLOTS (slot, p, MASK_ALIVE) p->columns[FIELD_RADIUS][slot] += 1;
  p->traits.order = variety & 4096 ? ORDER_BY_Y : ORDER_BY_SLOT;
}

// A quad, with what it shows in place of where that lies in the atlas.
typedef struct seen_quad {
  qv_quad quad;
  double samples[3];
  qv_blend blend;
} seen_quad;

static uint32_t see_quads(const drawing *d, seen_quad *seen) {
  const qv_batch *batch;
  for (uint32_t index = 0; (batch = canvas_batch(d->canvas, index)); index++)
    for (uint32_t i = batch->first; i < batch->first + batch->count; i++) {
      const qv_quad *q = &d->canvas->list.quads[i];
      seen[i] = (seen_quad){*q, .blend = batch->blend};
      for (int k = 0; k < 3; k++)
        seen[i].samples[k] = filtered_alpha(atlas_texture(assets_atlas(d->assets), batch->texture),
                                            q->u0 + (q->u1 - q->u0) * (0.1 + 0.37 * k),
                                            q->v0 + (q->v1 - q->v0) * (0.3 + 0.1 * k));
    }
  return d->canvas->list.quad_count;
}

static void assert_same_quads(const drawing *d, const seen_quad *expected, uint32_t count) {
  static seen_quad actual[2 * ROWS];
  assert_int_equal(see_quads(d, actual), count);
  for (uint32_t i = 0; i < count; i++) {
    const qv_quad *a = &actual[i].quad, *b = &expected[i].quad;
    assert_float_equal(a->x, b->x, 1e-3);
    assert_float_equal(a->y, b->y, 1e-3);
    assert_float_equal(a->axis_x, b->axis_x, 1e-3);
    assert_float_equal(a->axis_y, b->axis_y, 1e-3);
    assert_float_equal(a->aspect, b->aspect, 1e-5);
    assert_memory_equal(a->color, b->color, sizeof a->color);
    assert_int_equal(actual[i].blend, expected[i].blend);
    for (int k = 0; k < 3; k++)
      assert_float_equal(actual[i].samples[k], expected[i].samples[k], 0.03);
  }
}

static void the_kernel_agrees_with_drawing_one_by_one(void **state) {
  drawing *d = *state;
  random_stream stream = random_seeded(2);
  static seen_quad expected[2 * ROWS];
  float other = add_type(d, "player.png")->defaults[FIELD_SPRITE];
  for (uint32_t round = 0; round < 400; round++) {
    pool *p = add_type(d, "arrow.png");
    scatter(p, &stream, round < 128 ? round : (uint32_t)random_up_to(&stream, 8191));
    d->game.pixels = round >= 300;
    float own = p->defaults[FIELD_SPRITE];
    assert_true(pool_add_column(p, FIELD_SPRITE));
    p->defaults[FIELD_SPRITE] = other; // which rules the kernel out
    draw(d);
    uint32_t count = see_quads(d, expected);
    assert_in_range(count, ROWS / 4, 2 * ROWS);
    p->defaults[FIELD_SPRITE] = own;
    for (int lanes = 4; lanes <= MAX_LANES; lanes *= 2) {
      d->world->lanes = lanes_supported(lanes);
      draw(d);
      assert_same_quads(d, expected, count);
    }
    p->active = 0;
  }
}

static void a_sprite_faces_its_heading_in_its_own_colour(void **state) {
  drawing *d = *state;
  pool *p = add_type(d, "arrow.png");
  add_object(p, 0, 10, 20);
  qv_quad plain = draw(d)->quads[0];
  p->traits.face = true;
  p->defaults[FIELD_BLEND] = QV_BLEND_ADD;
  p->defaults[FIELD_SCALE] = 2;
  p->defaults[FIELD_COLOR] = 0x102030;
  p->defaults[FIELD_ALPHA] = 0.2f;
  p->defaults[FIELD_FLIP_X] = p->defaults[FIELD_FLIP_Y] = 1;
  velocity_set_axis(p, 0, FIELD_VY, 50);
  const qv_quad *q = draw(d)->quads;
  assert_float_equal(q->axis_x, 0, 1e-4);
  assert_float_equal(q->axis_y, 2 * plain.axis_x, 1e-4);
  assert_memory_equal(q->color, "\x10\x20\x30\x33", 4);
  assert_true(q->u0 == plain.u1 && q->u1 == plain.u0 && q->v0 == plain.v1 && q->v1 == plain.v0);
  assert_int_equal(canvas_batch(d->canvas, 0)->blend, QV_BLEND_ADD);
}

static void a_facing_child_turns_with_its_parent_once(void **state) {
  drawing *d = *state;
  pool *parents = add_type(d, NULL), *children = add_type(d, "arrow.png");
  children->traits.face = true;
  add_object(parents, 0, 100, 100);
  add_object(children, 0, 0, 0);
  set(parents, FIELD_ROTATION, 0, 1);
  set(children, FIELD_ROTATION, 0, 0.25f);
  parents->indexes[INDEX_LIFE][0] = 1;
  assert_true(family_prepare(children, parents));
  for (int one_by_one = 0; one_by_one <= 1; one_by_one++) {
    if (one_by_one) assert_true(pool_add_column(children, FIELD_SPRITE));
    for (int speed = -40; speed <= 40; speed += 40) {
      velocity_set_heading(children, 0, (heading){0.5f, (float)speed});
      family_set_parent(d->world, (object){children, 0}, (object){parents, 0});
      const qv_quad *q = draw(d)->quads;
      assert_float_equal(atan2f(q->axis_y, q->axis_x), 1.75f, 1e-3);
    }
  }
}

static void bodies_without_a_sprite_show_their_shape(void **state) {
  drawing *d = *state;
  pool *disc = add_type(d, NULL), *capsule = add_type(d, NULL), *box = add_type(d, NULL);
  disc->defaults[FIELD_RADIUS] = capsule->defaults[FIELD_RADIUS] = 5;
  disc->defaults[FIELD_SCALE] = 2;
  capsule->defaults[FIELD_LENGTH] = box->defaults[FIELD_WIDTH] = 40;
  box->defaults[FIELD_HEIGHT] = 10;
  box->defaults[FIELD_ROTATION] = 1;
  add_object(disc, 0, 100, 100);
  add_object(capsule, 0, 200, 100);
  add_object(box, 0, 300, 100);
  velocity_set_heading(capsule, 0, (heading){PI_F / 2, 0});
  draw(d);
  const float inside[][2] = {{108, 100}, {200, 123}, {203, 82}, {319, 104}};
  const float outside[][2] = {{109, 109}, {200, 127}, {207, 100}, {205, 125}, {300, 106}};
  for (size_t i = 0; i < COUNT_OF(inside); i++)
    assert_float_equal(ink_at(d, inside[i][0], inside[i][1]), 1, 0.02);
  for (size_t i = 0; i < COUNT_OF(outside); i++)
    assert_float_equal(ink_at(d, outside[i][0], outside[i][1]), 0, 0.02);
}

static void lag_moves_objects_and_camera_only_if_the_game_interpolates(void **state) {
  drawing *d = *state;
  pool *p = add_type(d, "arrow.png");
  add_object(p, 0, 100, 0);
  set(p, FIELD_START_X, 0, 60);
  d->world->previous_camera = (camera){0, 0, 2};
  d->world->camera = (camera){40, 0, 2};
  for (int on = 0; on <= 1; on++) {
    canvas_begin(d->canvas, d->world, &(qv_draw_desc){.lag = 0.25f},
                 (frame_settings){.interpolates = on});
    assert_int_equal(finish(d)->quads[0].x, on ? 90 : 100);
    assert_int_equal(canvas_batch(d->canvas, 0)->scale, 2);
    assert_int_equal(canvas_batch(d->canvas, 0)->offset_x, 640 - 2 * (on ? 30 : 40));
  }
}

static void a_camera_that_moves_over_a_screen_cuts(void **state) {
  drawing *d = *state;
  add_object(add_type(d, "arrow.png"), 0, 100, 0);
  d->world->previous_camera = (camera){0, 8000, 1};
  d->world->camera = (camera){40, 0, 1};
  canvas_begin(d->canvas, d->world, &(qv_draw_desc){.lag = 0.25f},
               (frame_settings){.interpolates = true});
  assert_int_equal(finish(d)->quad_count, 1);
  assert_int_equal(canvas_batch(d->canvas, 0)->offset_y, 360);
}

static asset_status draw_everything(drawing *d) {
  begin(d, 1);
  paint_text(&d->canvas->painter, &DEFAULT_STYLE, &(label){.text = "Hi", .length = 2, .size = 20});
  paint_circle(&d->canvas->painter, &DEFAULT_STYLE, 0, 0, 30, 2);
  return canvas_finish(d->canvas, &d->failure);
}

static void a_frame_short_of_memory_is_empty_and_a_steady_one_needs_none(void **state) {
  drawing *d = *state;
  random_stream stream = random_seeded(3);
  scatter(add_type(d, "arrow.png"), &stream, 127);
  for (uint64_t nth = 1;; nth++) {
    canvas_destroy(d->canvas);
    d->canvas = canvas_create(&d->system, d->assets);
    d->system.fail_at = d->system.allocations + nth;
    asset_status status = draw_everything(d);
    if (d->system.allocations < d->system.fail_at) break;
    assert_int_equal(status, ASSET_NO_MEMORY);
    assert_int_equal(d->canvas->list.quad_count, 0);
    assert_int_equal(draw_everything(d), ASSET_OK);
  }
  uint64_t allocations = d->system.allocations;
  assert_int_equal(draw_everything(d), ASSET_OK);
  assert_int_equal(d->system.allocations, allocations);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAWING_TEST(order_is_z_then_type_then_slot_then_calls),
      DRAWING_TEST(the_kernel_agrees_with_drawing_one_by_one),
      DRAWING_TEST(a_sprite_faces_its_heading_in_its_own_colour),
      DRAWING_TEST(a_facing_child_turns_with_its_parent_once),
      DRAWING_TEST(bodies_without_a_sprite_show_their_shape),
      DRAWING_TEST(lag_moves_objects_and_camera_only_if_the_game_interpolates),
      DRAWING_TEST(a_camera_that_moves_over_a_screen_cuts),
      DRAWING_TEST(a_frame_short_of_memory_is_empty_and_a_steady_one_needs_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
