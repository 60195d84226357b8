// One frame's draw list: what a script paints, merged with the pools' objects. It only reads the
// world.
#pragma once

#include "render/layers.h"
#include "render/objects.h"

#define NO_STATE UINT32_MAX

typedef struct canvas {
  painter painter; // paint with it between begin and finish; a failure spoils the frame
  scene scene;
  qv_draw_desc desc;
  layers layers;
  uint64_t tick; // of the last frame
  buffer spare_runs, sorting;
  buffer quads, batches; // the finished frame
  uint32_t last_state;   // of the last batch, or NO_STATE if nothing may join that
  qv_draw_list list;
} canvas;

canvas *canvas_create(heap *system, assets *source); // NULL when memory is short
void canvas_destroy(canvas *c);                      // accepts NULL

typedef struct frame_settings {
  uint32_t background;
  bool interpolates, pixels;
  uint64_t tick; // counting paused ones
} frame_settings;

// Starts a frame with an empty list. `desc` may be NULL; values out of range are clamped.
void canvas_begin(canvas *c, const world *w, const qv_draw_desc *desc, frame_settings game);

// Adds the objects and puts everything in order. After a failure the list is empty.
asset_status canvas_finish(canvas *c, error *failure);

// Painting between these two goes above the finished list, in the order given; what fails is left
// out.
painter *canvas_reopen(canvas *c);
void canvas_append(canvas *c);

// For when a font has been replaced. It empties the list.
void canvas_forget_glyphs(canvas *c);

// Empties the list, as after a failed on_draw.
void canvas_clear(canvas *c);

const qv_batch *canvas_batch(const canvas *c, uint32_t index); // NULL out of range

// batches.c

// Adds the painter's runs, given in order, to the list. The quads go to `place`, or with NULL to
// the list's own, which must have room.
void write_batches(canvas *c, const quad_run *runs, const layer_edge *edges, uint32_t edge_count,
                   qv_quad *place);
