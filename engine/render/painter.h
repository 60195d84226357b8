// Collects a frame's quads in runs, for the canvas to put in order.
#pragma once

#include "asset/assets.h"
#include "asset/images.h"
#include "render/layout.h"
#include "render/stamps.h"
#include "render/style.h"

// A point p is on the game's screen at p * scale + offset.
typedef struct view {
  float scale, offset_x, offset_y;
} view;

// All that the quads of a batch share. A frame keeps a table of the different ones.
typedef struct draw_state {
  uint32_t texture;
  draw_space space;
  qv_blend blend;
} draw_state;

// As a run's count: its quads are yet to be made, from the pool whose type is `first`.
#define WHOLE_POOL UINT32_MAX

typedef struct quad_run {
  uint32_t order; // rises with z
  uint32_t first, count;
  uint32_t state; // in the table
} quad_run;

typedef struct painter {
  heap *system;
  assets *assets;
  stamps stamps;
  layout layout;
  key_map labels[2]; // hashes of the texts of this tick's frames, and of the last tick's
  view views[2];     // by draw_space
  float pixel_scale;
  bool pixels; // everything lies on whole pixels, with hard edges
  buffer quads, runs, states;
  uint32_t quad_count, run_count, state_count;
  uint32_t last_state;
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

// The first failure since the last call, after which painting works again.
asset_status painter_take_failure(painter *p, error *failure);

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
bool painter_shape(painter *p, stamp_shape form, stamp *out);

// shapes.c

void paint_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                float thickness);
// An infinite thickness fills. An outline lies inside a rectangle, and astride a circle.
void paint_rect(painter *p, const style *look, float x, float y, float width, float height,
                float thickness);
void paint_circle(painter *p, const style *look, float x, float y, float radius, float thickness);

// `spine` runs between the centres of the caps, and its half_height is the radius.
void paint_capsule(painter *p, const style *look, placement spine);

// The shape as one picture, for drawing many alike. False if it needs more than one quad.
bool box_as_strip(painter *p, float width, float height, strip *cut);
bool disc_as_strip(painter *p, const style *look, float radius, strip *cut);

// text.c

void paint_text(painter *p, const style *look, const label *text);
