#include "front/renderer.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define FAIL(render, ...) (snprintf((render)->error, sizeof(render)->error, __VA_ARGS__), false)

static const char VERTEX_SHADER[] =
    "layout(location = 0) in vec4 place;\n" // centre and axis
    "layout(location = 1) in float aspect;\n"
    "layout(location = 2) in vec4 color;\n"
    "layout(location = 3) in vec4 region;\n"
    "uniform vec4 view;\n"   // scale and offset into clip space
    "uniform float cover;\n" // with premultiplied alpha, adding is blending that covers nothing
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  vec2 side = corner * 2.0 - 1.0;\n"
    "  vec2 across = aspect * vec2(-place.w, place.z);\n"
    "  vec2 point = place.xy + side.x * place.zw + side.y * across;\n"
    "  gl_Position = vec4(point * view.xy + view.zw, 0.0, 1.0);\n"
    "  uv = mix(region.xy, region.zw, corner);\n"
    "  tint = vec4(color.rgb, cover) * color.a;\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "uniform sampler2D page;\n"
                                      "in vec2 uv;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = texture(page, uv) * tint; }\n";

// In the order of the vertex shader's locations.
static const struct {
  GLint size;
  GLenum type;
  size_t offset;
} ATTRIBUTES[] = {
    {4, GL_FLOAT, offsetof(qv_quad, x)},
    {1, GL_FLOAT, offsetof(qv_quad, aspect)},
    {4, GL_UNSIGNED_BYTE, offsetof(qv_quad, color)},
    {4, GL_UNSIGNED_SHORT, offsetof(qv_quad, u0)},
};
enum { ATTRIBUTE_COUNT = sizeof ATTRIBUTES / sizeof *ATTRIBUTES };

static void attach_shader(const opengl *gl, GLuint program, GLenum stage, const char *version,
                          const char *source) {
  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, 2, (const char *[]){version, source}, NULL);
  gl->CompileShader(shader);
  gl->AttachShader(program, shader);
  gl->DeleteShader(shader);
}

static bool use_program(renderer *render, bool opengl_es) {
  const opengl *gl = &render->gl;
  const char *version = opengl_es ? "#version 300 es\nprecision highp float;\n" : "#version 330\n";
  GLuint program = gl->CreateProgram();
  attach_shader(gl, program, GL_VERTEX_SHADER, version, VERTEX_SHADER);
  attach_shader(gl, program, GL_FRAGMENT_SHADER, version, FRAGMENT_SHADER);
  gl->LinkProgram(program);
  GLint linked = 0;
  gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char reason[256] = "";
    gl->GetProgramInfoLog(program, sizeof reason, NULL, reason);
    return FAIL(render, "the graphics driver rejected the shaders: %s", reason);
  }
  gl->UseProgram(program);
  render->view_uniform = gl->GetUniformLocation(program, "view");
  render->cover_uniform = gl->GetUniformLocation(program, "cover");
  return true;
}

// Nothing else draws in this context, so the program and vertex array stay bound.
bool renderer_init(renderer *render, const opengl *gl, bool opengl_es) {
  *render = (renderer){.gl = *gl};
  if (!use_program(render, opengl_es)) return false;
  GLuint vertex_array;
  gl->GenVertexArrays(1, &vertex_array);
  gl->BindVertexArray(vertex_array);
  quad_buffers_init(&render->quads, &render->gl);
  for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
    gl->EnableVertexAttribArray(i);
    gl->VertexAttribDivisor(i, 1);
  }
  gl->Enable(GL_BLEND);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  return true;
}

void renderer_free(renderer *render) {
  free(render->pages);
  *render = (renderer){0};
}

static bool add_pages(renderer *render, uint32_t count) {
  if (count <= render->page_count) return true;
  uploaded_page *pages = realloc(render->pages, count * sizeof *pages);
  if (!pages) return FAIL(render, "out of memory");
  render->pages = pages;
  const opengl *gl = &render->gl;
  while (render->page_count < count) {
    uploaded_page *page = &pages[render->page_count++];
    page->revision = 0;
    gl->GenTextures(1, &page->texture);
    gl->BindTexture(GL_TEXTURE_2D, page->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }
  return true;
}

static bool bind_page(renderer *render, uploaded_page *page, const qv_texture *source) {
  const opengl *gl = &render->gl;
  gl->BindTexture(GL_TEXTURE_2D, page->texture);
  if (page->revision == source->revision) return true;
  gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, source->width, source->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, source->pixels);
  if (gl->GetError() != GL_NO_ERROR)
    return FAIL(render, "the graphics driver cannot hold a %dx%d texture", source->width,
                source->height);
  page->revision = source->revision;
  return true;
}

static void clear(const opengl *gl, uint32_t rgb) {
  gl->ClearColor((rgb >> 16 & 255) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f, 1);
  gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void draw_batch(const renderer *render, const qv_draw_list *list, const qv_batch *batch) {
  const opengl *gl = &render->gl;
  float to_clip_x = 2.0f / list->width, to_clip_y = -2.0f / list->height;
  gl->Uniform4f(render->view_uniform, batch->scale * to_clip_x, batch->scale * to_clip_y,
                batch->offset_x * to_clip_x - 1, batch->offset_y * to_clip_y + 1);
  gl->Uniform1f(render->cover_uniform, batch->blend == QV_BLEND_ADD ? 0 : 1);
  // OpenGL ES cannot start at an instance other than the first, so the attributes move instead.
  for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
    uintptr_t offset = batch->first * sizeof(qv_quad) + ATTRIBUTES[i].offset;
    gl->VertexAttribPointer(i, ATTRIBUTES[i].size, ATTRIBUTES[i].type,
                            ATTRIBUTES[i].type != GL_FLOAT, sizeof(qv_quad), (const void *)offset);
  }
  gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

bool renderer_draw(renderer *render, const qv_engine *engine, rectangle area) {
  const opengl *gl = &render->gl;
  const qv_draw_list *list = qv_get_draw_list(engine);
  if (!add_pages(render, list->texture_count)) return false;

  gl->Disable(GL_SCISSOR_TEST);
  clear(gl, 0x000000);
  gl->Enable(GL_SCISSOR_TEST);
  gl->Scissor(area.x, area.y, area.w, area.h);
  gl->Viewport(area.x, area.y, area.w, area.h);
  clear(gl, list->background);

  if (!quad_buffers_upload(&render->quads, list))
    return FAIL(render,
                "its quads were placed elsewhere; give qv_draw what qv_sdl_draw_desc returns");
  for (uint32_t i = 0; i < list->batch_count; i++) {
    const qv_batch *batch = qv_batch_at(engine, i);
    const qv_texture *source = qv_texture_at(engine, batch->texture);
    if (!bind_page(render, &render->pages[batch->texture], source)) return false;
    if (quad_buffers_bind(&render->quads, batch)) draw_batch(render, list, batch);
  }
  return true;
}

bool renderer_capture(renderer *render, const qv_engine *engine, uint8_t *pixels) {
  const opengl *gl = &render->gl;
  const qv_draw_list *list = qv_get_draw_list(engine);
  rectangle area = {0, 0, list->width, list->height};
  GLuint framebuffer, storage;
  gl->GenRenderbuffers(1, &storage);
  gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
  gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, area.w, area.h);
  gl->GenFramebuffers(1, &framebuffer);
  gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);

  bool drawn = false;
  if (gl->GetError() == GL_NO_ERROR &&
      gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
    drawn = renderer_draw(render, engine, area);
  else
    drawn = FAIL(render, "the graphics driver cannot draw %dx%d pixels", area.w, area.h);
  if (drawn) gl->ReadPixels(0, 0, area.w, area.h, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

  gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
  gl->DeleteFramebuffers(1, &framebuffer);
  gl->DeleteRenderbuffers(1, &storage);
  return drawn;
}
