// The OpenGL functions in use, all of them also in OpenGL ES 3.0.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#endif

// clang-format off
#define OPENGL_FUNCTIONS(X) \
  X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindTexture) \
  X(BindVertexArray) X(BlendFunc) X(BufferData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) \
  X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) X(DeleteRenderbuffers) \
  X(DeleteShader) X(Disable) X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) \
  X(FramebufferRenderbuffer) X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) \
  X(GenVertexArrays) X(GetError) X(GetProgramInfoLog) X(GetProgramiv) X(GetUniformLocation) \
  X(LinkProgram) X(ReadPixels) X(RenderbufferStorage) X(Scissor) \
  X(ShaderSource) X(TexImage2D) X(TexParameteri) X(Uniform1f) X(Uniform4f) \
  X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)

// WebGL 2 lacks these, and so places no quads.
#define OPENGL_MAPPING_FUNCTIONS(X) X(MapBufferRange) X(UnmapBuffer)
// clang-format on

typedef struct opengl {
#define DECLARE(name) __typeof__(gl##name) *(name);
  OPENGL_FUNCTIONS(DECLARE)
  OPENGL_MAPPING_FUNCTIONS(DECLARE)
#undef DECLARE
} opengl;
