#include "front/gpu.h"

static GLuint make_sampler(const opengl *gl, GLint filter) {
  GLuint sampler;
  gl->GenSamplers(1, &sampler);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return sampler;
}

// Most desktop drivers take the browsers' GLSL too. A game's shader that works here then works
// there.
void gpu_init(gpu *g, const opengl *gl, bool opengl_es) {
  *g = (gpu){*gl, "#version 300 es\nprecision highp float;\nprecision highp int;\n",
             .nearest = make_sampler(gl, GL_NEAREST), make_sampler(gl, GL_LINEAR)};
  gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &g->largest_side);
  gl->GenVertexArrays(1, &g->no_attributes);
  if (opengl_es) return;
  GLuint trial = gpu_program(g, "void main() { gl_Position = vec4(0); }", "", "void main() {}");
  if (!trial) g->version = "#version 330\n";
  gl->DeleteProgram(trial);
}

static bool attach_shader(gpu *g, GLuint program, GLenum stage, const char *start,
                          const char *source) {
  const opengl *gl = &g->gl;
  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, 3, (const char *[]){g->version, start, source}, NULL);
  gl->CompileShader(shader);
  GLint compiled = 0;
  gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) gl->GetShaderInfoLog(shader, sizeof g->error, NULL, g->error);
  gl->AttachShader(program, shader);
  gl->DeleteShader(shader);
  return compiled;
}

GLuint gpu_program(gpu *g, const char *vertex, const char *fragment_start, const char *fragment) {
  const opengl *gl = &g->gl;
  GLuint program = gl->CreateProgram();
  GLint linked = 0;
  *g->error = '\0';
  if (attach_shader(g, program, GL_VERTEX_SHADER, "", vertex) &&
      attach_shader(g, program, GL_FRAGMENT_SHADER, fragment_start, fragment)) {
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) gl->GetProgramInfoLog(program, sizeof g->error, NULL, g->error);
  }
  if (!linked) gl->DeleteProgram(program);
  return linked ? program : 0;
}

bool gpu_size_target(gpu *g, surface *target, int width, int height) {
  const opengl *gl = &g->gl;
  target->clip = (rectangle){0, 0, width, height};
  if (target->area.w == width && target->area.h == height) return true;
  if (!target->texture) {
    gl->GenTextures(1, &target->texture);
    gl->GenFramebuffers(1, &target->framebuffer);
  }
  gl->BindTexture(GL_TEXTURE_2D, target->texture);
  gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
  bool made = gl->GetError() == GL_NO_ERROR &&
              gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  target->area = made ? target->clip : (rectangle){0};
  return made || GPU_FAIL(g, "the graphics driver cannot draw %dx%d pixels", width, height);
}

void gpu_draw_to(const gpu *g, const surface *s) {
  g->gl.BindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  g->gl.Viewport(s->area.x, s->area.y, s->area.w, s->area.h);
  g->gl.Scissor(s->clip.x, s->clip.y, s->clip.w, s->clip.h);
}
