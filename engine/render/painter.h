// Collects a frame's quads in runs, for the canvas to put in order.
#pragma once

#include "asset/assets.h"
#include "asset/images.h"
#include "render/stamps.h"
#include "render/style.h"

// A point p is on the game's screen at p * scale + offset.
typedef struct view {
  float scale, offset_x, offset_y;
} view;

// What the quads of a batch share: a texture, a space and a blend mode.
typedef uint32_t material;

static inline material material_of(uint32_t texture, const style *look) {
  return texture << 2 | (uint32_t)look->space << 1 | (uint32_t)look->blend;
}

static inline uint32_t material_texture(material m) { return m >> 2; }
static inline draw_space material_space(material m) { return (draw_space)(m >> 1 & 1); }
static inline qv_blend material_blend(material m) { return (qv_blend)(m & 1); }

// As a run's count: its quads are yet to be made, from the pool whose type is `first`.
#define WHOLE_POOL UINT32_MAX

typedef struct run {
  uint32_t order; // rises with z
  uint32_t first, count;
  material material;
} run;

typedef struct painter {
  heap *system;
  assets *assets;
  stamps stamps;
  view views[2]; // by draw_space
  float pixel_scale;
  buffer quads, runs;
  uint32_t quad_count, run_count;
  uint32_t closed_runs; // these take no more quads
  asset_status status;  // nothing is painted while this is a failure
  error failure;
} painter;

// Device pixels for a length of 1.
static inline float painter_density(const painter *p, const style *look) {
  return p->pixel_scale * p->views[look->space].scale;
}

// Notes the outcome of a call that was given p->failure, and says whether all is still well.
static inline bool painter_check(painter *p, asset_status status) {
  if (status != ASSET_OK) p->status = status;
  return p->status == ASSET_OK;
}

bool painter_reserve(painter *p, buffer *space, size_t size);

// Room for `count` quads after those collected, or NULL once the frame has failed.
qv_quad *painter_room(painter *p, uint32_t count);

// Takes the next `count` quads, already written there, into a run.
void painter_keep(painter *p, const style *look, uint32_t texture, uint32_t count);

void painter_defer_pool(painter *p, const style *look, uint32_t texture, uint32_t type);

// A rectangle around x, y whose width lies along the unit vector `along`.
typedef struct placement {
  float x, y, half_width, half_height;
  float along_x, along_y;
} placement;

void paint_quad(painter *p, const style *look, uint32_t texture, texture_box box, placement at);
void paint_sprite(painter *p, const style *look, const sprite *s);

// These return false once the frame has failed.
bool painter_strip(painter *p, uint32_t image, uint32_t frames, strip *cut);
bool painter_shape(painter *p, shape form, stamp *out);
