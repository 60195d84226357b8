// One frame's draw list: what a script draws, merged with the pools' objects. It only reads the
// world.
#pragma once

#include "asset/assets.h"
#include "render/style.h"
#include "sim/world.h"

typedef struct canvas canvas;

canvas *canvas_create(heap *system, assets *source); // NULL when memory is short
void canvas_destroy(canvas *c);                      // accepts NULL

// Starts a frame with an empty list. `desc` may be NULL; values out of range are clamped.
void canvas_begin(canvas *c, const world *w, const qv_draw_desc *desc, uint32_t background,
                  bool interpolates);

// These go between begin and finish. A failure spoils the frame, and canvas_finish reports it.
void canvas_sprite(canvas *c, const style *look, const sprite *s);
void canvas_text(canvas *c, const style *look, const label *text);
void canvas_line(canvas *c, const style *look, float x1, float y1, float x2, float y2,
                 float thickness);
// An infinite thickness fills. An outline lies inside a rectangle, and astride a circle.
void canvas_rect(canvas *c, const style *look, float x, float y, float width, float height,
                 float thickness);
void canvas_circle(canvas *c, const style *look, float x, float y, float radius, float thickness);

// The first failure since the last call, after which painting works again.
asset_status canvas_take_failure(canvas *c, error *failure);

// Adds the objects and puts everything in order. After a failure the list is empty.
asset_status canvas_finish(canvas *c, error *failure);

// Painting between these two goes above the finished list, in the order given; what fails is left
// out. The first returns `c`.
canvas *canvas_reopen(canvas *c);
void canvas_append(canvas *c);

float canvas_lag(const canvas *c); // of this frame's objects, in ticks

// For when a font has been replaced. It empties the list.
void canvas_forget_glyphs(canvas *c);

// Empties the list, as after a failed on_draw.
void canvas_clear(canvas *c);

// Depends on the text, its font and its size alone, so a tick may ask.
text_extent canvas_measure(const canvas *c, const label *text);

const qv_draw_list *canvas_list(const canvas *c);
// These two return NULL for an index out of range.
const qv_batch *canvas_batch(const canvas *c, uint32_t index);
const qv_texture *canvas_texture(const canvas *c, uint32_t index);
