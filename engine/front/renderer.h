// Draws an engine's draw list with one instanced call per batch.
// Each call needs the same context to be current, and leaves a failure's reason in `error`.
#pragma once

#include "front/letterbox.h"
#include "front/opengl.h"
#include "front/quad_buffers.h"

#include <quiver/draw.h>

typedef struct uploaded_page {
  GLuint texture;
  uint32_t revision;
} uploaded_page;

typedef struct renderer {
  opengl gl;
  GLint view_uniform, cover_uniform;
  quad_buffers quads;
  uploaded_page *pages;
  uint32_t page_count;
  char error[320];
} renderer;

bool renderer_init(renderer *render, const opengl *gl, bool opengl_es);

// Frees its memory; what is on the GPU goes with the context.
void renderer_free(renderer *render);

// Fills `area` of the framebuffer, measured from the bottom left, and blacks out the rest.
bool renderer_draw(renderer *render, const qv_engine *engine, rectangle area);

// Draws at the game's size into `pixels`: RGBA, bottom row first.
bool renderer_capture(renderer *render, const qv_engine *engine, uint8_t *pixels);
