// Collects a frame's quads and vertices in runs, for the canvas to put in order.
#pragma once

#include "asset/assets.h"
#include "asset/cuts.h"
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
  qv_batch_kind kind;
  draw_order sorting;
} draw_state;

// As a run's count: its quads are yet to be made, from the pool whose type is `first`.
#define WHOLE_POOL UINT32_MAX

typedef struct quad_run {
  uint32_t order;        // rises with z
  uint32_t first, count; // of quads, or of a strip's vertices
  uint32_t state;        // in the table
} quad_run;

enum { RECENT_CUTS = 16 };

typedef struct recent_cut {
  cut_request request;
  cut cut;
} recent_cut;

typedef struct painter {
  heap *system;
  assets *assets;
  stamps stamps;
  layout layout;
  key_map labels[2]; // hashes of the texts of this tick's frames, and of the last tick's
  view views[2];     // by draw_space
  float pixel_scale;
  bool pixels;     // everything lies on whole pixels, with hard edges
  bool has_strips; // the host can draw them
  int screen_height;
  recent_cut recent_cuts[RECENT_CUTS]; // of this frame
  buffer quads, vertices, runs, states;
  buffer keys; // by quad, for those that are sorted
  uint32_t quad_count, vertex_count, run_count, state_count;
  uint32_t last_state;
  uint32_t closed_runs; // these take no more quads
  asset_status status;  // nothing is painted while this is a failure
  error failure;
} painter;

// Device pixels for a length of 1.
static inline float painter_density(const painter *p, const style *look) {
  return p->pixel_scale * p->views[look->space].scale;
}

static inline float painter_snap(const painter *p, float position) {
  return p->pixels ? floorf(position + 0.5f) : position;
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

// The same for one quad at each of these depths, of 64.
void painter_keep_each(painter *p, const style *look, uint32_t texture, const float *depths,
                       uint64_t which);

void painter_defer_pool(painter *p, const style *look, uint32_t texture, uint32_t type);

// The same for a triangle strip. A ribbon is one of `rungs` pairs, and any host can draw it.
qv_vertex *painter_strip_room(painter *p, uint32_t count);
void painter_keep_strip(painter *p, const style *look, uint32_t texture, uint32_t count);
void painter_keep_ribbon(painter *p, const style *look, uint32_t texture, uint32_t rungs);

uint32_t order_of(float z);
void write_color(uint8_t to[4], uint32_t color, float alpha);
uint32_t colors_multiplied(uint32_t a, uint32_t b);

// A rectangle around x, y whose width lies along the unit vector `along`.
typedef struct placement {
  float x, y, half_width, half_height;
  float along_x, along_y;
} placement;

static inline placement placement_between(float left, float top, float right, float bottom) {
  float half_width = right / 2 - left / 2, half_height = bottom / 2 - top / 2;
  return (placement){left + half_width, top + half_height, half_width, half_height, 1, 0};
}

void paint_quad(painter *p, const style *look, uint32_t texture, texture_box box, placement at);

// Below, what returns a bool returns false once the frame has failed.

// sprites.c

bool painter_cut(painter *p, cut_request wanted, cut *found);
texture_box cell_box(const cut *cells, uint32_t index);

// For a sprite that is drawn at this scale.
uint16_t painter_level(const painter *p, const style *look, float across, float down);

void paint_sprite(painter *p, const style *look, const sprite *s);

// It fills the sprite's width and height from x, y. The borders are the left, top, right and bottom
// ones, in the image's pixels, or NaN for a third of the image.
void paint_panel(painter *p, const style *look, const sprite *s, const float borders[4]);

// Each three corners are a triangle. The sprite may have no image.
void paint_mesh(painter *p, const style *look, const sprite *s, const mesh_corner *corners,
                uint32_t count);

// shapes.c

void paint_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                float thickness);
// An infinite thickness fills. An outline lies inside a rectangle, and astride a circle.
void paint_rect(painter *p, const style *look, float x, float y, float width, float height,
                float thickness);
void paint_circle(painter *p, const style *look, float x, float y, float radius, float thickness);

// `spine` runs between the centres of the caps, and its half_height is the radius.
void paint_capsule(painter *p, const style *look, placement spine);

bool painter_white(painter *p, stamp *white);

// A disc as one square quad, for drawing many alike. False too if it needs more than that.
bool painter_disc(painter *p, const style *look, float radius, stamp *disc, float *reach);

// The picture across a ribbon, which reaches so far to each side.
typedef struct band {
  uint32_t texture;
  texture_box box;
  float reach;
} band;

// A plain one with smooth edges. It fades the look of one that is too thin to draw.
bool painter_band(painter *p, style *look, float half_width, band *found);

// pixel_shapes.c

void paint_pixel_capsule(painter *p, const style *look, placement spine, float thickness);
void paint_pixel_line(painter *p, const style *look, float x1, float y1, float x2, float y2,
                      float thickness);

// text.c

void paint_text(painter *p, const style *look, const label *text);
