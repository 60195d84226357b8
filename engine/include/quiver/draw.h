// A frame as batches of textured quads, for any renderer to draw in order.
#ifndef QUIVER_DRAW_H
#define QUIVER_DRAW_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

// The corner (s, t), with s and t each -1 or 1, lies at
//   (x, y) + s * (axis_x, axis_y) + t * aspect * (-axis_y, axis_x)
// and samples the texture at (s < 0 ? u0 : u1, t < 0 ? v0 : v1) / 65535. This struct never grows.
typedef struct qv_quad {
  float x, y;
  float axis_x, axis_y;
  float aspect;
  uint8_t color[4]; // red, green, blue and alpha to multiply in; not premultiplied
  uint16_t u0, v0, u1, v1;
} qv_quad;

typedef enum qv_blend { QV_BLEND_ALPHA, QV_BLEND_ADD } qv_blend;

// A run of quads. A point p of theirs is on the game's screen at p * scale + offset.
typedef struct qv_batch {
  uint32_t first, count; // in qv_draw_list.quads, or in its placed_quads
  uint32_t texture;      // for qv_texture_at
  qv_blend blend;
  float scale, offset_x, offset_y;
  bool placed; // its quads are in qv_draw_list.placed_quads
} qv_batch;

typedef struct qv_draw_list {
  const qv_quad *quads;
  uint32_t quad_count;
  uint32_t batch_count;
  uint32_t texture_count;
  uint32_t background; // 0xRRGGBB
  int width, height;   // of the game's screen
  // What qv_draw_desc.place_quads gave for this frame, or NULL, and how many quads are there.
  const qv_quad *placed_quads;
  uint32_t placed_count;
} qv_draw_list;

// An atlas page, to be sampled with linear filtering.
typedef struct qv_texture {
  const uint8_t *pixels; // RGBA with premultiplied alpha, top row first
  int width, height;
  uint32_t revision; // never 0; upload the page again when it changes
} qv_texture;

// Zeroed members mean the default.
typedef struct qv_draw_desc {
  float pixel_scale; // device pixels per game pixel, so that text is sharp; default 1
  float lag; // how far behind the last tick, from 0 to 1 tick, an interpolating game is drawn
  // Saves copying the frame, by building it straight into memory of the host's, such as a mapped
  // vertex buffer. It is called after on_draw, unless that fails or there is nothing to draw, and
  // may not call the engine. It returns room for `count` quads, best aligned to 32 bytes, or NULL
  // for the engine to use its own. The engine may fill less of that room, never reads it, and is
  // done with it when qv_draw returns.
  qv_quad *(*place_quads)(void *user, uint32_t count);
  void *user;
  uint64_t reserved[13];
} qv_draw_desc;

// Runs on_draw and builds the frame. It never changes the simulation. `desc` may be NULL.
// After a failure the list is empty.
QV_API qv_status qv_draw(qv_engine *engine, const qv_draw_desc *desc);

// What these three return lasts until the next call that runs a script.
// The last two return NULL for an index out of range.
QV_API const qv_draw_list *qv_get_draw_list(const qv_engine *engine);
QV_API const qv_batch *qv_batch_at(const qv_engine *engine, uint32_t index);
QV_API const qv_texture *qv_texture_at(const qv_engine *engine, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
