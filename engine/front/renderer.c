#include "front/renderer.h"

#include <stddef.h>

// With premultiplied alpha, adding is blending that covers nothing.
#define VERTEX_SHADER(inputs, body)                                                                \
  inputs "uniform vec4 view;\n" /* scale and offset into clip space */                             \
         "uniform float cover;\n"                                                                  \
         "out vec2 uv;\n"                                                                          \
         "out vec4 tint;\n"                                                                        \
         "void main() {\n" body "  gl_Position = vec4(point * view.xy + view.zw, 0.0, 1.0);\n"     \
         "  tint = vec4(color.rgb, cover) * color.a;\n"                                            \
         "}\n"

static const char FRAGMENT_SHADER[] = "uniform sampler2D page;\n"
                                      "in vec2 uv;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = texture(page, uv) * tint; }\n";

// By qv_batch_kind.
static const struct format {
  const char *shader;
  GLsizei stride;
  GLuint count;
  struct {
    GLint size;
    GLenum type;
    size_t offset;
  } attributes[4]; // by location
} FORMATS[] = {
    {VERTEX_SHADER("layout(location = 0) in vec4 place;\n" // centre and axis
                   "layout(location = 1) in float aspect;\n"
                   "layout(location = 2) in vec4 color;\n"
                   "layout(location = 3) in vec4 region;\n",
                   "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                   "  vec2 side = corner * 2.0 - 1.0;\n"
                   "  vec2 across = aspect * vec2(-place.w, place.z);\n"
                   "  vec2 point = place.xy + side.x * place.zw + side.y * across;\n"
                   "  uv = mix(region.xy, region.zw, corner);\n"),
     sizeof(qv_quad),
     4,
     {{4, GL_FLOAT, offsetof(qv_quad, x)},
      {1, GL_FLOAT, offsetof(qv_quad, aspect)},
      {4, GL_UNSIGNED_BYTE, offsetof(qv_quad, color)},
      {4, GL_UNSIGNED_SHORT, offsetof(qv_quad, u0)}}},
    {VERTEX_SHADER("layout(location = 0) in vec2 point;\n"
                   "layout(location = 1) in vec4 color;\n"
                   "layout(location = 2) in vec2 texel;\n",
                   "  uv = texel;\n"),
     sizeof(qv_vertex),
     3,
     {{2, GL_FLOAT, offsetof(qv_vertex, x)},
      {4, GL_UNSIGNED_BYTE, offsetof(qv_vertex, color)},
      {2, GL_UNSIGNED_SHORT, offsetof(qv_vertex, u)}}},
};

static bool make_pipeline(renderer *render, qv_batch_kind kind) {
  const opengl *gl = &render->gpu.gl;
  pipeline *made = &render->pipelines[kind];
  made->program = gpu_program(&render->gpu, FORMATS[kind].shader, "", FRAGMENT_SHADER);
  if (!made->program) return false;
  made->view = gl->GetUniformLocation(made->program, "view");
  made->cover = gl->GetUniformLocation(made->program, "cover");
  gl->GenVertexArrays(1, &made->vertex_array);
  gl->BindVertexArray(made->vertex_array);
  for (GLuint i = 0; i < FORMATS[kind].count; i++) {
    gl->EnableVertexAttribArray(i);
    gl->VertexAttribDivisor(i, kind == QV_BATCH_QUADS);
  }
  return true;
}

bool renderer_init(renderer *render, const opengl *gl, bool opengl_es) {
  *render = (renderer){0};
  gpu *g = &render->gpu;
  gpu_init(g, gl, opengl_es);
  if (!make_pipeline(render, QV_BATCH_QUADS) || !make_pipeline(render, QV_BATCH_STRIP) ||
      !effects_init(&render->effects, g)) {
    gpu failed = *g;
    return GPU_FAIL(g, "the graphics driver rejected the shaders: %.256s", failed.error);
  }
  quad_buffers_init(&render->quads, &g->gl);
  gl->GenBuffers(1, &render->vertices);
  gl->Enable(GL_BLEND);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  return true;
}

void renderer_free(renderer *render) {
  pages_free(&render->pages);
  effects_free(&render->effects);
  *render = (renderer){0};
}

// The drawing of one frame.
typedef struct frame {
  renderer *render;
  qv_engine *engine;
  const qv_draw_list *list;
  GLuint sampler;
  surface open[QV_MAX_LAYERS + 1]; // the screen, then one for each open layer
  int depth, shaded;               // how many layers are open, and how many of them have shaders
  const pipeline *in_use;          // NULL if the surface, the sampler or the program has changed
} frame;

static void clear(const gpu *g, const surface *s, uint32_t rgb, float alpha) {
  gpu_draw_to(g, s);
  g->gl.ClearColor((rgb >> 16 & 255) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f,
                   alpha);
  g->gl.Clear(GL_COLOR_BUFFER_BIT);
}

static bool draw_batch(frame *f, const qv_batch *batch) {
  renderer *render = f->render;
  const opengl *gl = &render->gpu.gl;
  const pipeline *wanted = &render->pipelines[batch->kind];
  const struct format *format = &FORMATS[batch->kind];
  if (!f->in_use) {
    gpu_draw_to(&render->gpu, &f->open[f->depth]);
    gl->BindSampler(0, f->sampler);
  }
  if (f->in_use != wanted) {
    gl->UseProgram(wanted->program);
    gl->BindVertexArray(wanted->vertex_array);
  }
  f->in_use = wanted;
  if (!pages_bind(&render->pages, &render->gpu, batch->texture,
                  qv_texture_at(f->engine, batch->texture)))
    return false;
  bool is_strip = batch->kind == QV_BATCH_STRIP;
  if (is_strip) gl->BindBuffer(GL_ARRAY_BUFFER, render->vertices);
  if (!is_strip && !quad_buffers_bind(&render->quads, batch)) return true;

  float up = f->open[f->depth].texture ? 1 : -1, to_x = 2.0f / f->list->width,
        to_y = 2 * up / f->list->height;
  gl->Uniform4fv(wanted->view, 1,
                 (float[]){batch->scale * to_x, batch->scale * to_y, batch->offset_x * to_x - 1,
                           batch->offset_y * to_y - up});
  gl->Uniform1fv(wanted->cover, 1, &(float){batch->blend == QV_BLEND_ADD ? 0 : 1});
  // OpenGL ES cannot start at an instance other than the first, so the attributes move instead.
  for (GLuint i = 0; i < format->count; i++) {
    uintptr_t offset = (size_t)batch->first * format->stride + format->attributes[i].offset;
    gl->VertexAttribPointer(i, format->attributes[i].size, format->attributes[i].type,
                            format->attributes[i].type != GL_FLOAT, format->stride,
                            (const void *)offset);
  }
  gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, is_strip ? (GLsizei)batch->count : 4,
                          is_strip ? 1 : (GLsizei)batch->count);
  return true;
}

static surface clipped(surface s, const qv_draw_list *list, const qv_layer *layer) {
  double across = (double)s.area.w / list->width, down = (double)s.area.h / list->height;
  double left = round(layer->clip_x * across),
         right = round((layer->clip_x + layer->clip_width) * across);
  double top = round(layer->clip_y * down),
         bottom = round((layer->clip_y + layer->clip_height) * down);
  double x = fmax(s.area.x + left, s.clip.x),
         y = fmax(s.area.y + (s.texture ? top : s.area.h - bottom), s.clip.y);
  double end_x = fmin(s.area.x + right, s.clip.x + s.clip.w);
  double end_y = fmin(s.area.y + (s.texture ? bottom : s.area.h - top), s.clip.y + s.clip.h);
  s.clip = (rectangle){(int)x, (int)y, (int)fmax(end_x - x, 0), (int)fmax(end_y - y, 0)};
  return s;
}

static bool begin_layer(frame *f, const qv_layer *layer) {
  gpu *g = &f->render->gpu;
  surface *next = &f->open[f->depth++];
  if (layer->shader_source) {
    rectangle size = next->area;
    next = &f->render->layers[f->shaded++];
    if (!gpu_size_target(g, next, size.w, size.h)) return false;
    clear(g, next, layer->has_background ? f->list->background : 0, layer->has_background);
  }
  f->open[f->depth] = clipped(*next, f->list, layer);
  return true;
}

static bool end_layer(frame *f, const qv_layer *layer) {
  const surface *from = &f->open[f->depth--];
  if (!layer->shader_source) return true;
  f->shaded--;
  surface to = clipped(f->open[f->depth], f->list, layer);
  return effects_shade(&f->render->effects, &f->render->gpu, f->engine, layer, from, &to,
                       f->sampler);
}

static bool draw_batches(frame *f, uint32_t from, uint32_t to) {
  bool drawn = true;
  f->in_use = NULL;
  for (uint32_t i = from; drawn && i < to; i++) {
    const qv_batch *batch = qv_batch_at(f->engine, i);
    if (batch->kind <= QV_BATCH_STRIP) {
      drawn = draw_batch(f, batch);
      continue;
    }
    drawn = (batch->kind == QV_BATCH_BEGIN_LAYER ? begin_layer : end_layer)(
        f, qv_layer_at(f->engine, batch->first));
    f->in_use = NULL;
  }
  return drawn;
}

static bool draw_small_screen(frame *f, const surface *screen) {
  renderer *render = f->render;
  gpu *g = &render->gpu;
  if (!gpu_size_target(g, &render->small_screen, f->list->width, f->list->height)) return false;
  f->open[0] = render->small_screen;
  f->sampler = g->nearest;
  clear(g, f->open, f->list->background, 1);
  if (!draw_batches(f, 0, f->list->game_batch_count)) return false;
  effects_copy(&render->effects, g, f->open, screen,
               screen->area.w < f->list->width ? g->linear : g->nearest);
  return true;
}

static bool draw_frame(renderer *render, qv_engine *engine, GLuint framebuffer, rectangle area) {
  gpu *g = &render->gpu;
  const opengl *gl = &g->gl;
  const qv_draw_list *list = qv_get_draw_list(engine);
  surface screen = {framebuffer, 0, area, area};
  gl->Disable(GL_SCISSOR_TEST);
  clear(g, &screen, 0x000000, 1);
  gl->Enable(GL_SCISSOR_TEST);
  clear(g, &screen, list->background, 1);

  if (!quad_buffers_upload(&render->quads, list))
    return GPU_FAIL(g,
                    "its quads were placed elsewhere; give qv_draw what qv_sdl_draw_desc returns");
  if (list->vertex_count) {
    gl->BindBuffer(GL_ARRAY_BUFFER, render->vertices);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->vertex_count * sizeof(qv_vertex)),
                   list->vertices, GL_STREAM_DRAW);
  }
  render->effects.unusable = NULL;
  frame f = {render, engine, list, .depth = 0};
  if (list->pixels && !draw_small_screen(&f, &screen)) return false;
  f.open[0] = screen;
  f.sampler = g->linear;
  return draw_batches(&f, list->pixels ? list->game_batch_count : 0, list->batch_count);
}

bool renderer_draw(renderer *render, qv_engine *engine, rectangle area) {
  return draw_frame(render, engine, 0, area);
}

bool renderer_capture(renderer *render, qv_engine *engine, uint8_t *pixels) {
  gpu *g = &render->gpu;
  const qv_draw_list *list = qv_get_draw_list(engine);
  surface *target = &render->capture;
  if (!gpu_size_target(g, target, list->width, list->height) ||
      !draw_frame(render, engine, target->framebuffer, target->area))
    return false;
  g->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  g->gl.ReadPixels(0, 0, list->width, list->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  g->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
  // A shader may have left the screen partly clear, which no window would show.
  for (size_t i = 0; i < (size_t)list->width * list->height; i++) pixels[4 * i + 3] = UINT8_MAX;
  return !render->effects.unusable ||
         GPU_FAIL(g, "the shader %s has a mistake", render->effects.unusable);
}
