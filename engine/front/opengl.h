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
  X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler) X(BindTexture) \
  X(BindVertexArray) X(BlendColor) X(BlendFunc) X(BufferData) X(CheckFramebufferStatus) X(Clear) \
  X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteProgram) \
  X(DeleteShader) X(Disable) X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) \
  X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenSamplers) X(GenTextures) \
  X(GenVertexArrays) X(GetActiveUniform) X(GetError) X(GetIntegerv) X(GetProgramInfoLog) \
  X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetUniformLocation) X(LinkProgram) \
  X(ReadPixels) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexSubImage2D) \
  X(Uniform1fv) X(Uniform2fv) X(Uniform3fv) X(Uniform4fv) X(Uniform1iv) X(Uniform2iv) \
  X(Uniform3iv) X(Uniform4iv) X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer) \
  X(Viewport)

// WebGL 2 lacks these, and so places no quads.
#define OPENGL_MAPPING_FUNCTIONS(X) X(MapBufferRange) X(UnmapBuffer)
// clang-format on

typedef struct opengl {
#define DECLARE(name) __typeof__(gl##name) *(name);
  OPENGL_FUNCTIONS(DECLARE)
  OPENGL_MAPPING_FUNCTIONS(DECLARE)
#undef DECLARE
} opengl;
