// Passes a target's picture on to another surface, as it is or through a game's shader.
#pragma once

#include "front/gpu.h"

#include <quiver/draw.h>

enum { MAX_UNIFORMS = 32, BLUR_LEVELS = 7 };

typedef struct uniform {
  char name[sizeof(qv_shader_value){0}.name];
  GLint location;
  int count;
  bool is_float, was_misused;
} uniform;

typedef struct effect {
  GLuint program;    // the last that compiled, or 0
  uint32_t revision; // the last that was tried
  GLint up;
  bool blurs;
  uniform uniforms[MAX_UNIFORMS];
  int uniform_count;
} effect;

// It starts zeroed.
typedef struct effects {
  effect copy, blur;
  effect *shaders; // by qv_layer.shader
  uint32_t shader_count;
  surface blurs[BLUR_LEVELS];
  const char *unusable; // the name of a shader of this frame that has never compiled
} effects;

bool effects_init(effects *set, gpu *g);
void effects_free(effects *set);

// These blend over `to`. They change the program, the samplers and the surface in use.
void effects_copy(effects *set, const gpu *g, const surface *from, const surface *to,
                  GLuint sampler);

// A mistake in the shader is a warning in the engine's log, and no failure.
bool effects_shade(effects *set, gpu *g, qv_engine *engine, const qv_layer *layer,
                   const surface *from, const surface *to, GLuint sampler);
