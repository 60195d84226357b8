// One frame's draw list: what a script paints, merged with the pools' objects. It only reads the
// world.
#pragma once

#include "render/painter.h"
#include "sim/world.h"

typedef struct scene {
  const world *world;
  float lag;       // how far back along this tick's paths to draw, from 0 to 1
  buffer pictures; // by type, for the pools that were deferred
} scene;

typedef struct canvas {
  painter painter; // paint with it between begin and finish; a failure spoils the frame
  scene scene;
  qv_draw_desc desc;
  buffer spare_runs;
  buffer quads, batches; // the finished frame
  uint32_t last_state;   // of the last batch
  qv_draw_list list;
} canvas;

canvas *canvas_create(heap *system, assets *source); // NULL when memory is short
void canvas_destroy(canvas *c);                      // accepts NULL

// Starts a frame with an empty list. `desc` may be NULL; values out of range are clamped.
void canvas_begin(canvas *c, const world *w, const qv_draw_desc *desc, uint32_t background,
                  bool interpolates);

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

// objects.c

// Adds runs for every object, in order of type and slot. A pool with one picture and one z becomes
// a single WHOLE_POOL run. Returns the most quads that those will make.
size_t paint_objects(painter *p, scene *s);

// Makes the quads of a WHOLE_POOL run, and returns how many. It may write one past them.
uint32_t write_deferred_pool(const scene *s, uint32_t type, qv_quad *out, bool placed);
