// draw.layer.
#include "render/canvas.h"
#include "script/bind/draw_options.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"
#include "script/report.h"

#include <string.h>

static void read_range(lua_State *L, layer *l) {
  static const char *const ends[] = {"from", "to", NULL};
  float z[] = {-INFINITY, INFINITY};
  if (push_option(L, 1, "z")) {
    if (lua_type(L, -1) == LUA_TNUMBER)
      z[0] = z[1] = check_float(L, -1, "draw.layer: z");
    else
      check_numbers(L, -1, "draw.layer: z", ends, z);
  }
  if (z[0] > z[1]) script_fail(L, "draw.layer: z must run from the lower to the higher");
  l->from = order_of(z[0]);
  l->to = order_of(z[1]);
  l->shown.has_background = z[0] == -INFINITY;
}

static void read_clip(lua_State *L, const painter *p, qv_layer *shown) {
  static const char *const parts[] = {"x", "y", "width", "height", NULL};
  const world *w = script_of(L)->world;
  float clip[] = {0, 0, (float)w->width, (float)w->height};
  draw_space space =
      push_option(L, 1, "space") ? check_space(L, -1, "draw.layer: space") : SPACE_SCREEN;
  view through = p->views[SPACE_SCREEN];
  if (push_option(L, 1, "clip")) {
    check_numbers(L, -1, "draw.layer: clip", parts, clip);
    through = p->views[space];
  }
  float left = clip[0] * through.scale + through.offset_x,
        top = clip[1] * through.scale + through.offset_y;
  shown->clip_x = fminf(fmaxf(left, 0), (float)w->width);
  shown->clip_y = fminf(fmaxf(top, 0), (float)w->height);
  shown->clip_width =
      fmaxf(fminf(left + clip[2] * through.scale, (float)w->width) - shown->clip_x, 0);
  shown->clip_height =
      fmaxf(fminf(top + clip[3] * through.scale, (float)w->height) - shown->clip_y, 0);
}

// The name and the value are on top of the stack.
static qv_shader_value read_value(lua_State *L) {
  int given = lua_gettop(L);
  if (lua_type(L, given - 1) != LUA_TSTRING)
    script_fail(L, "draw.layer: values must give each one a name, as in { strength = 2 }");
  qv_shader_value value = {.count = lua_istable(L, given) ? (int)lua_rawlen(L, given) : 1};
  check_name_into(L, given - 1, "draw.layer: a value's name", value.name, sizeof value.name);
  bool valid = value.count >= 1 && value.count <= 4;
  for (int i = 0; valid && i < value.count; i++, lua_pop(L, 1)) {
    if (lua_istable(L, given))
      lua_rawgeti(L, given, i + 1);
    else
      lua_pushvalue(L, given);
    value.numbers[i] =
        lua_isboolean(L, -1) ? (float)lua_toboolean(L, -1) : (float)lua_tonumber(L, -1);
    valid = (lua_isboolean(L, -1) || lua_type(L, -1) == LUA_TNUMBER) && isfinite(value.numbers[i]);
  }
  if (!valid)
    fail_expected(L, given, lua_pushfstring(L, "draw.layer: values.%s", value.name),
                  "a finite number, a boolean, or a list of up to 4 numbers");
  return value;
}

static void add_value(layer *l, qv_shader_value added) {
  for (uint32_t i = 0; i < l->shown.value_count; i++)
    if (strcmp(l->values[i].name, added.name) == 0) return;
  l->values[l->shown.value_count++] = added;
}

static void read_shader(lua_State *L, layer *l) {
  l->has_shader = push_option(L, 1, "shader");
  if (l->has_shader) l->shown.shader = check_asset(L, -1, "draw.layer: shader", assets_load_shader);
  if (push_option(L, 1, "values")) {
    if (!l->has_shader) script_fail(L, "draw.layer: values are for a shader, and there is none");
    check_table(L, -1, "draw.layer: values");
    const shader *file = &assets_shaders(services_of(L)->assets)->loaded[l->shown.shader];
    int values = lua_gettop(L);
    for (lua_pushnil(L); keys_next(L, values); lua_settop(L, values + 1)) {
      if (l->shown.value_count == MAX_GIVEN_VALUES)
        script_fail(L, "draw.layer: a shader takes at most %d values", MAX_GIVEN_VALUES);
      qv_shader_value value = read_value(L);
      add_value(l, value);
      if (!strstr(file->source, value.name))
        report_warning_once(
            L, lua_pushfstring(L, "warning: '%s' has no uniform '%s'", file->name, value.name));
    }
  }
  add_value(l, (qv_shader_value){"time", {(float)drawn_time(L)}, 1});
  add_value(l, (qv_shader_value){"strength", {1}, 1});
}

static int draw_layer(lua_State *L) {
  static const char *const keys[] = {"z", "clip", "space", "shader", "values", NULL};
  const painter *p = check_painter(L, "draw.layer");
  check_keys(L, 1, "draw.layer", keys);
  layer added = {0};
  read_range(L, &added);
  read_clip(L, p, &added.shown);
  read_shader(L, &added);
  error failure;
  if (!layers_add(&services_of(L)->canvas->layers, &added, &failure))
    script_fail(L, "draw.layer: %s", failure.text);
  return 0;
}

static const luaL_Reg functions[] = {{"layer", draw_layer}, {NULL, NULL}};

const module layer_module = {"draw", .functions = functions};
