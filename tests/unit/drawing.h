// A fixture: a canvas over an empty world, and the means to see what it drew.
#pragma once

#include "base/lanes.h"
#include "render/canvas.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define DEFAULT_STYLE ((style){.color = 0xFFFFFF, .alpha = 1, .z = Z_ABOVE_ALL})

typedef struct drawing {
  heap system;
  arena *memory;
  world *world;
  assets *assets;
  canvas *canvas;
  frame_settings game;
  error failure;
} drawing;

static inline int make_drawing(void **state) {
  drawing *d = *state = calloc(1, sizeof *d);
  d->memory = arena_create(&d->system, 64 << 20);
  d->world = world_create(d->memory, 1, lanes_supported(0));
  d->assets = assets_create(&d->system);
  d->canvas = canvas_create(&d->system, d->assets);
  return 0;
}

static inline int free_drawing(void **state) {
  drawing *d = *state;
  canvas_destroy(d->canvas);
  assets_destroy(d->assets);
  arena_destroy(d->memory);
  free(d);
  return 0;
}

#define DRAWING_TEST(test) cmocka_unit_test_setup_teardown(test, make_drawing, free_drawing)

static inline void begin(drawing *d, float pixel_scale) {
  canvas_begin(d->canvas, d->world, &(qv_draw_desc){.pixel_scale = pixel_scale}, d->game);
}

static inline const qv_draw_list *finish(drawing *d) {
  assert_int_equal(canvas_finish(d->canvas, &d->failure), ASSET_OK);
  return &d->canvas->list;
}

static inline double filtered_alpha(const qv_texture *page, double u, double v) {
  double x = u / UINT16_MAX * page->width - 0.5, y = v / UINT16_MAX * page->height - 0.5;
  double right = x - floor(x), down = y - floor(y);
  const uint8_t *top = page->pixels + ((ptrdiff_t)y * page->width + (ptrdiff_t)x) * 4 + 3;
  const uint8_t *bottom = top + (ptrdiff_t)page->width * 4;
  return ((top[0] * (1 - right) + top[4] * right) * (1 - down) +
          (bottom[0] * (1 - right) + bottom[4] * right) * down) /
         UINT8_MAX;
}

// The alphas of all quads at a point of the screen, added up, so that an overlap shows.
static inline double ink_at(const drawing *d, double x, double y) {
  double ink = 0;
  const qv_batch *batch;
  for (uint32_t index = 0; (batch = canvas_batch(d->canvas, index)); index++) {
    for (uint32_t i = 0; i < batch->count; i++) {
      const qv_quad *q = &d->canvas->list.quads[batch->first + i];
      double dx = (x - batch->offset_x) / batch->scale - q->x;
      double dy = (y - batch->offset_y) / batch->scale - q->y;
      double square = q->axis_x * q->axis_x + q->axis_y * q->axis_y;
      double s = (dx * q->axis_x + dy * q->axis_y) / square;
      double t = (dy * q->axis_x - dx * q->axis_y) / (square * q->aspect);
      if (!(fabs(s) < 1 && fabs(t) < 1)) continue;
      double u = q->u0 + (q->u1 - q->u0) * (s + 1) / 2, v = q->v0 + (q->v1 - q->v0) * (t + 1) / 2;
      ink += filtered_alpha(atlas_texture(assets_atlas(d->assets), batch->texture), u, v) *
             q->color[3] / UINT8_MAX;
    }
  }
  return ink;
}
