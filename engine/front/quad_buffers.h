// Gets a frame's quads to the graphics driver. A large frame is built straight into the driver's
// memory. A small one, and whatever a host paints on top, is copied there from the draw list.
#pragma once

#include "front/opengl.h"

#include <quiver/draw.h>

typedef struct quad_buffers {
  const opengl *gl;
  GLuint copied, placed;
  uint32_t capacity;    // of `placed`, in quads
  const qv_quad *given; // where the last frame was built, if in `placed`
  bool mapped, lost;
} quad_buffers;

void quad_buffers_init(quad_buffers *buffers, const opengl *gl);

// A qv_draw_desc.place_quads, whose `user` is the quad_buffers.
qv_quad *quad_buffers_place(void *user, uint32_t count);

// Call it before drawing the list's batches. A list may be drawn more than once. False if its
// quads were placed elsewhere.
bool quad_buffers_upload(quad_buffers *buffers, const qv_draw_list *list);

// Binds the buffer that holds the batch's quads. False if the driver has lost them.
bool quad_buffers_bind(const quad_buffers *buffers, const qv_batch *batch);
