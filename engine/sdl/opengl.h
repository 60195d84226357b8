// The OpenGL functions in use, all of them also in OpenGL ES 3.0. SDL finds them at run time.
#pragma once

#include <stdbool.h>

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

// clang-format off
#define OPENGL_FUNCTIONS(X) \
  X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindTexture) \
  X(BindVertexArray) X(BlendFunc) X(BufferData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) \
  X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) X(DeleteRenderbuffers) \
  X(DeleteShader) X(Disable) X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) \
  X(FramebufferRenderbuffer) X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) \
  X(GenVertexArrays) X(GetError) X(GetProgramInfoLog) X(GetProgramiv) X(GetUniformLocation) \
  X(LinkProgram) X(MapBufferRange) X(ReadPixels) X(RenderbufferStorage) X(Scissor) \
  X(ShaderSource) X(TexImage2D) X(TexParameteri) X(Uniform1f) X(Uniform4f) X(UnmapBuffer) \
  X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)
// clang-format on

typedef struct opengl {
#define DECLARE(name) __typeof__(gl##name) *(name);
  OPENGL_FUNCTIONS(DECLARE)
#undef DECLARE
} opengl;

// Needs a current context. On failure the reason is in SDL_GetError.
bool opengl_load(opengl *gl);
