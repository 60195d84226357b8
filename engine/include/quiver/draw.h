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

// A corner of a triangle, with members like a quad's. This struct never grows.
typedef struct qv_vertex {
  float x, y;
  uint8_t color[4];
  uint16_t u, v;
} qv_vertex;

// A list holds only quads, unless the host asks for more in qv_draw_desc.features.
typedef enum qv_batch_kind {
  QV_BATCH_QUADS,
  // One triangle strip from qv_draw_list.vertices. Triangles with no area join its pieces.
  QV_BATCH_STRIP,
  // The batches between these two belong to the layer qv_layer_at(first). Layers nest.
  QV_BATCH_BEGIN_LAYER,
  QV_BATCH_END_LAYER,
} qv_batch_kind;

// A run of quads or vertices. A point p of theirs is on the game's screen at p * scale + offset.
typedef struct qv_batch {
  uint32_t first, count; // in qv_draw_list.quads, or in its placed_quads or vertices
  uint32_t texture;      // for qv_texture_at
  qv_blend blend;
  float scale, offset_x, offset_y;
  bool placed; // its quads are in qv_draw_list.placed_quads
  qv_batch_kind kind;
} qv_batch;

enum { QV_MAX_LAYERS = 32 };

// For a shader's uniform of that name. This struct never grows.
typedef struct qv_shader_value {
  char name[44];
  float numbers[4];
  int count;
} qv_shader_value;

typedef struct qv_layer {
  float clip_x, clip_y, clip_width, clip_height; // on the game's screen; nothing shows outside
  bool has_background; // its picture starts as the background, and otherwise clear
  // The rest is for a shader, which is GLSL as docs/drawing.md describes.
  const char *shader_source; // NULL for none
  const char *shader_name;
  uint32_t shader, shader_revision; // compile that shader again when its revision changes
  const qv_shader_value *values;
  uint32_t value_count;
} qv_layer;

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
  const qv_vertex *vertices;
  uint32_t vertex_count;
  // Pixel art: draw the first `game_batch_count` batches at the game's size with nearest sampling,
  // and enlarge that by a whole number. The rest are the host's own, from paint.h.
  bool pixels;
  uint32_t game_batch_count;
} qv_draw_list;

// An atlas page, to be sampled with linear filtering.
typedef struct qv_texture {
  const uint8_t *pixels; // RGBA with premultiplied alpha, top row first
  int width, height;
  uint32_t revision;             // never 0; upload the page again when it changes
  const uint32_t *row_revisions; // the `revision` that last changed each row
} qv_texture;

// What a renderer can draw beside quads. Without strips, trails are made of quads and draw.mesh
// draws nothing. Without layers, nothing is clipped or shaded.
enum { QV_FEATURE_STRIPS = 1, QV_FEATURE_LAYERS = 2 };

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
  uint64_t features; // a sum of QV_FEATURE_ values
  uint64_t reserved[12];
} qv_draw_desc;

// Runs on_draw and builds the frame. It never changes the simulation. `desc` may be NULL.
// After a failure the list is empty.
QV_API qv_status qv_draw(qv_engine *engine, const qv_draw_desc *desc);

// What these return lasts until the next call that runs a script.
// The last three return NULL for an index out of range.
QV_API const qv_draw_list *qv_get_draw_list(const qv_engine *engine);
QV_API const qv_batch *qv_batch_at(const qv_engine *engine, uint32_t index);
QV_API const qv_layer *qv_layer_at(const qv_engine *engine, uint32_t index);
QV_API const qv_texture *qv_texture_at(const qv_engine *engine, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
