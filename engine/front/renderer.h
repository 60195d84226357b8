// Draws an engine's draw list with one call per batch.
// Each call needs the same context to be current, and leaves a failure's reason in `gpu.error`.
#pragma once

#include "front/effects.h"
#include "front/pages.h"
#include "front/quad_buffers.h"

enum { RENDERER_FEATURES = QV_FEATURE_STRIPS | QV_FEATURE_LAYERS };

// How one kind of batch is drawn.
typedef struct pipeline {
  GLuint program, vertex_array;
  GLint view, cover;
} pipeline;

typedef struct renderer {
  gpu gpu;
  pipeline pipelines[2]; // for quads and for strips
  quad_buffers quads;
  GLuint vertices;
  pages pages;
  effects effects;
  surface small_screen;          // a pixel game's
  surface layers[QV_MAX_LAYERS]; // by how many layers with shaders are open
  surface capture;
} renderer;

bool renderer_init(renderer *render, const opengl *gl, bool opengl_es);

// Frees its memory; what is on the GPU goes with the context.
void renderer_free(renderer *render);

// Fills `area` of the window, measured from the bottom left, and blacks out the rest.
bool renderer_draw(renderer *render, qv_engine *engine, rectangle area);

// Draws at the game's size into `pixels`: RGBA, bottom row first. It fails too if one of the
// frame's shaders cannot be used.
bool renderer_capture(renderer *render, qv_engine *engine, uint8_t *pixels);
