// What the parts of the renderer share: the driver, its limits, and offscreen targets.
#pragma once

#include "front/letterbox.h"
#include "front/opengl.h"

#include <stdio.h>

typedef struct gpu {
  opengl gl;
  const char *version;    // the start of every shader
  GLint largest_side;     // of a texture
  GLuint nearest, linear; // samplers
  GLuint no_attributes;   // a vertex array
  char error[640];
} gpu;

#define GPU_FAIL(g, ...) (snprintf((g)->error, sizeof(g)->error, __VA_ARGS__), false)

void gpu_init(gpu *g, const opengl *gl, bool opengl_es);

// The fragment shader comes in two parts. On failure this gives 0, with the driver's log in
// `error`.
GLuint gpu_program(gpu *g, const char *vertex, const char *fragment_start, const char *fragment);

// Where drawing goes. In a texture the top row comes first, and on a screen the bottom one.
typedef struct surface {
  GLuint framebuffer, texture; // the texture is 0 for a screen
  rectangle area, clip;
} surface;

// Makes the target, which starts zeroed, or gives it that size.
bool gpu_size_target(gpu *g, surface *target, int width, int height);

void gpu_draw_to(const gpu *g, const surface *s);
