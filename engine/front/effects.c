#include "front/effects.h"

#include <stdlib.h>
#include <string.h>

static const char VERTEX_SHADER[] =
    "uniform float quiver_up;\n"
    "out vec2 quiver_uv;\n"
    "void main() {\n"
    "  quiver_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  gl_Position = vec4((quiver_uv * 2.0 - 1.0) * vec2(1.0, quiver_up), 0.0, 1.0);\n"
    "}\n";

static const char PREAMBLE[] = "uniform sampler2D image;\n"
                               "in vec2 quiver_uv;\n"
                               "out vec4 quiver_result;\n"
                               "vec4 effect(vec2 uv);\n"
                               "void main() { quiver_result = effect(quiver_uv); }\n"
                               "#line 1\n";

static const char COPY[] = "vec4 effect(vec2 uv) { return texture(image, uv); }";

static const char BLUR[] =
    "uniform vec2 reach;\n"
    "vec4 effect(vec2 uv) {\n"
    "  vec2 other = vec2(reach.x, -reach.y);\n"
    "  return (texture(image, uv + reach) + texture(image, uv - reach) +\n"
    "          texture(image, uv + other) + texture(image, uv - other)) / 4.0;\n"
    "}\n";

static void add_uniform(effect *e, const opengl *gl, GLuint index) {
  static const GLenum types[] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4,
                                 GL_BOOL,  GL_BOOL_VEC2,  GL_BOOL_VEC3,  GL_BOOL_VEC4,
                                 GL_INT,   GL_INT_VEC2,   GL_INT_VEC3,   GL_INT_VEC4};
  uniform found = {0};
  GLint size;
  GLenum type;
  gl->GetActiveUniform(e->program, index, sizeof found.name, NULL, &size, &type, found.name);
  found.location = gl->GetUniformLocation(e->program, found.name);
  if (strcmp(found.name, "quiver_up") == 0) {
    e->up = found.location;
    return;
  }
  if (type == GL_SAMPLER_2D && strcmp(found.name, "blurred") == 0) {
    e->blurs = true;
    gl->Uniform1iv(found.location, 1, &(GLint){1});
  }
  for (int i = 0; i < 12 && e->uniform_count < MAX_UNIFORMS; i++) {
    if (type != types[i]) continue;
    found.count = i % 4 + 1;
    found.is_float = i < 8; // OpenGL takes floats for booleans
    e->uniforms[e->uniform_count++] = found;
  }
}

// After a failure the effect is as it was.
static bool compile(effect *e, gpu *g, const char *source) {
  const opengl *gl = &g->gl;
  GLuint program = gpu_program(g, VERTEX_SHADER, PREAMBLE, source);
  if (!program) return false;
  gl->DeleteProgram(e->program);
  *e = (effect){program, .revision = e->revision};
  gl->UseProgram(program);
  GLint count = 0;
  gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; i++) add_uniform(e, gl, (GLuint)i);
  return true;
}

bool effects_init(effects *set, gpu *g) {
  return compile(&set->copy, g, COPY) && compile(&set->blur, g, BLUR);
}

void effects_free(effects *set) { free(set->shaders); }

// Call it with the effect's program in use.
static void pass(const effect *e, const gpu *g, const surface *from, const surface *to,
                 GLuint sampler) {
  const opengl *gl = &g->gl;
  gpu_draw_to(g, to);
  gl->BindVertexArray(g->no_attributes);
  gl->BindTexture(GL_TEXTURE_2D, from->texture);
  gl->BindSampler(0, sampler);
  gl->Uniform1fv(e->up, 1, &(float){to->texture ? 1 : -1});
  gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 1);
}

void effects_copy(effects *set, const gpu *g, const surface *from, const surface *to,
                  GLuint sampler) {
  g->gl.UseProgram(set->copy.program);
  pass(&set->copy, g, from, to, sampler);
}

static void blur_pass(const effects *set, const gpu *g, const surface *from, const surface *to,
                      float share) {
  const opengl *gl = &g->gl;
  rectangle coarser = from->area.h < to->area.h ? from->area : to->area;
  gl->Uniform2fv(set->blur.uniforms[0].location, 1, (float[]){0.6f / coarser.w, 0.6f / coarser.h});
  gl->BlendColor(0, 0, 0, share);
  pass(&set->blur, g, from, to, g->linear);
}

// The picture is halved down to a fixed small size, so the blur is as wide in any window. On the
// way back up each size keeps a part of its own, which gives a bright core and a wide halo.
static bool blur(effects *set, gpu *g, const surface *from) {
  enum { SMALLEST = 45, FINEST_KEPT = 2 };
  const opengl *gl = &g->gl;
  int shorter = from->area.w < from->area.h ? from->area.w : from->area.h, top = 0;
  while (top + 1 < BLUR_LEVELS && SMALLEST << (top + 1) < shorter) top++;
  for (int level = 0; level <= top; level++)
    if (!gpu_size_target(
            g, &set->blurs[level],
            (int)fmin((double)from->area.w * (SMALLEST << level) / shorter, g->largest_side),
            (int)fmin((double)from->area.h * (SMALLEST << level) / shorter, g->largest_side)))
      return false;
  gl->UseProgram(set->blur.program);
  gl->BlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  for (int level = top; level >= 0; from = &set->blurs[level--])
    blur_pass(set, g, from, &set->blurs[level], 1);
  for (int level = 1; level <= top && level <= FINEST_KEPT; from = &set->blurs[level++])
    blur_pass(set, g, from, &set->blurs[level], 0.6f);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl->ActiveTexture(GL_TEXTURE1);
  gl->BindTexture(GL_TEXTURE_2D, from->texture);
  gl->BindSampler(1, g->linear);
  gl->ActiveTexture(GL_TEXTURE0);
  return true;
}

// Drivers begin an error with "0:3(5): error: ", "ERROR: 0:3: " or "0(3) : error C1008: ".
static void warn_of_mistake(qv_engine *engine, const qv_layer *layer, const char *log,
                            bool has_older) {
  const char *start = strstr(log, "ERROR"), *word = start ? start : strstr(log, "error");
  for (start = word ? word : log; start > log && start[-1] != '\n';) start--;
  if (strncmp(start, "ERROR: ", 7) == 0) start += 7;
  char *after;
  long line =
      *start == '0' && start[1] && strchr(":(", start[1]) ? strtol(start + 2, &after, 10) : 0;
  const char *cause = line ? strstr(word && word > after ? word : after, ": ") : NULL;
  cause = cause ? cause + 2 : start;
  if (!strstr(layer->shader_source, "effect"))
    cause = "a shader needs a function vec4 effect(vec2 uv)";
  char text[1024];
  snprintf(text, sizeof text, "%s:%ld: %.*s; %s", layer->shader_name, line > 0 ? line : 1,
           (int)strcspn(cause, "\r\n"), cause,
           has_older ? "the last good version stays in use" : "the layer is drawn without it");
  qv_warn(engine, text);
}

static void set_uniform(const opengl *gl, const uniform *u, const float *numbers) {
  __typeof__(gl->Uniform1fv) floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                         gl->Uniform4fv};
  __typeof__(gl->Uniform1iv) ints[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                       gl->Uniform4iv};
  GLint whole[4];
  for (int i = 0; i < 4; i++) whole[i] = (GLint)fmin(fmax(numbers[i], INT32_MIN), INT32_MAX);
  if (u->is_float)
    floats[u->count - 1](u->location, 1, numbers);
  else
    ints[u->count - 1](u->location, 1, whole);
}

// One that the layer leaves out is zero.
static void set_uniforms(effect *e, const opengl *gl, qv_engine *engine, const qv_layer *layer) {
  const qv_draw_list *list = qv_get_draw_list(engine);
  for (uniform *u = e->uniforms; u < e->uniforms + e->uniform_count; u++) {
    qv_shader_value given = {.count = u->count};
    if (strcmp(u->name, "resolution") == 0)
      memcpy(given.numbers, (float[]){(float)list->width, (float)list->height}, 2 * sizeof(float));
    for (uint32_t i = 0; i < layer->value_count; i++)
      if (strcmp(layer->values[i].name, u->name) == 0) given = layer->values[i];
    set_uniform(gl, u, given.numbers);
    if (given.count == u->count || u->was_misused) continue;
    u->was_misused = true;
    char text[640];
    snprintf(text, sizeof text,
             "warning: %.400s: the uniform '%.44s' takes %d number%s, and is given %d",
             layer->shader_name, u->name, u->count, u->count > 1 ? "s" : "", given.count);
    qv_warn(engine, text);
  }
}

bool effects_shade(effects *set, gpu *g, qv_engine *engine, const qv_layer *layer,
                   const surface *from, const surface *to, GLuint sampler) {
  if (layer->shader >= set->shader_count) {
    effect *grown = realloc(set->shaders, (layer->shader + 1) * sizeof *grown);
    if (!grown) return GPU_FAIL(g, "out of memory");
    for (set->shaders = grown; set->shader_count <= layer->shader;)
      grown[set->shader_count++] = (effect){0};
  }
  effect *e = &set->shaders[layer->shader];
  if (e->revision != layer->shader_revision && !compile(e, g, layer->shader_source))
    warn_of_mistake(engine, layer, g->error, e->program);
  e->revision = layer->shader_revision;
  if (!e->program) {
    set->unusable = layer->shader_name;
    e = &set->copy;
  }
  if (e->blurs && !blur(set, g, from)) return false;
  g->gl.UseProgram(e->program);
  set_uniforms(e, &g->gl, engine, layer);
  pass(e, g, from, to, sampler);
  return true;
}
