// The `draw` module.
#include "asset/images.h"
#include "render/canvas.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"

#include <string.h>

enum { DEFAULT_TEXT_SIZE = 24, MAX_TEXT_BYTES = 1 << 20 };

typedef enum option {
  OPTION_COLOR,
  OPTION_ALPHA,
  OPTION_Z,
  OPTION_SPACE,
  OPTION_BLEND,
  OPTION_SIZE,
  OPTION_FONT,
  OPTION_ALIGN,
  OPTION_ROTATION,
  OPTION_SCALE,
  OPTION_FLIP_X,
  OPTION_FLIP_Y,
  OPTION_FRAMES,
  OPTION_FRAME,
  OPTION_THICKNESS,
  OPTION_COUNT
} option;

// The names of the options in that order, each after a prefix.
#define OPTION_NAMES(prefix)                                                                       \
  {                                                                                                \
    prefix "color", prefix "alpha", prefix "z", prefix "space", prefix "blend", prefix "size",     \
        prefix "font", prefix "align", prefix "rotation", prefix "scale", prefix "flip_x",         \
        prefix "flip_y", prefix "frames", prefix "frame", prefix "thickness"                       \
  }

static const char *const option_names[OPTION_COUNT] = OPTION_NAMES("");

// A function takes the options up to OPTION_BLEND, and a range of its own.
typedef struct signature {
  const char *name;
  option first, last;
  const char *labels[OPTION_COUNT]; // for messages
} signature;

#define SIGNATURE(name, first, last)                                                               \
  { name, first, last, OPTION_NAMES(name ": ") }

typedef struct options {
  style look;
  label text;
  sprite picture;
  float thickness;
} options;

static bool takes(const signature *function, option which) {
  return which <= OPTION_BLEND || (which >= function->first && which <= function->last);
}

// OPTION_COUNT if the function takes none of that name.
static option find_option(lua_State *L, int key, const signature *function) {
  size_t length = 0;
  const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : "";
  for (option which = 0; which < OPTION_COUNT; which++)
    if (takes(function, which) && strcmp(name, option_names[which]) == 0 && strlen(name) == length)
      return which;
  return OPTION_COUNT;
}

static _Noreturn void fail_unknown_option(lua_State *L, int table, const signature *function) {
  const char *known[OPTION_COUNT + 1] = {0};
  int count = 0;
  for (option which = 0; which < OPTION_COUNT; which++)
    if (takes(function, which)) known[count++] = option_names[which];
  lua_pushnil(L);
  while (keys_next(L, table) && find_option(L, -2, function) != OPTION_COUNT) lua_pop(L, 1);
  fail_unknown(L, lua_gettop(L) - 1, function->name, "option", known);
}

static float check_float(lua_State *L, int index, const char *what) {
  return (float)check_number(L, index, what);
}

static void read_option(lua_State *L, int value, option which, const char *what, options *o) {
  static const char *const spaces[] = {"screen", "world", NULL};
  static const char *const blends[] = {"alpha", "add", NULL};
  static const char *const aligns[] = {"left", "center", "right", NULL};
  switch (which) {
  case OPTION_COLOR: o->look.color = check_color(L, value, what); break;
  case OPTION_ALPHA: o->look.alpha = check_float(L, value, what); break;
  case OPTION_Z: o->look.z = check_float(L, value, what); break;
  case OPTION_SPACE: o->look.space = (draw_space)check_choice(L, value, what, spaces); break;
  case OPTION_BLEND: o->look.blend = (qv_blend)check_choice(L, value, what, blends); break;
  case OPTION_SIZE: o->text.size = (float)check_extent(L, value, what); break;
  case OPTION_FONT: o->text.font = check_asset(L, value, what, assets_load_font); break;
  case OPTION_ALIGN: o->text.align = (text_align)check_choice(L, value, what, aligns); break;
  case OPTION_ROTATION: o->picture.rotation = check_float(L, value, what); break;
  case OPTION_SCALE: o->picture.scale = check_float(L, value, what); break;
  case OPTION_FLIP_X: o->picture.flip_x = check_flag(L, value, what); break;
  case OPTION_FLIP_Y: o->picture.flip_y = check_flag(L, value, what); break;
  case OPTION_FRAMES:
    o->picture.frames = (uint32_t)check_whole(L, value, what, 1, MAX_FRAMES);
    break;
  case OPTION_FRAME:
    o->picture.frame = (uint32_t)check_whole(L, value, what, 1, INT32_MAX) - 1;
    break;
  case OPTION_THICKNESS: o->thickness = (float)check_extent(L, value, what); break;
  case OPTION_COUNT: break;
  }
}

static options check_options(lua_State *L, int index, const signature *function) {
  options o = {.look = DEFAULT_STYLE,
               .text = {.size = DEFAULT_TEXT_SIZE},
               .picture = {.frames = 1, .scale = 1},
               .thickness = INFINITY};
  if (lua_isnoneornil(L, index)) return o;
  if (!lua_istable(L, index))
    fail_expected(L, index, lua_pushfstring(L, "%s: options", function->name), "a table");
  // The values are gathered first, so that every run reports the same one of several mistakes.
  int top = lua_gettop(L), values[OPTION_COUNT] = {0};
  reserve_stack(L, OPTION_COUNT + LUA_MINSTACK);
  for (lua_pushnil(L); lua_next(L, index); lua_insert(L, -2)) {
    option which = find_option(L, -2, function);
    if (which == OPTION_COUNT) fail_unknown_option(L, index, function);
    values[which] = lua_gettop(L) - 1;
  }
  for (option which = 0; which < OPTION_COUNT; which++)
    if (values[which]) read_option(L, values[which], which, function->labels[which], &o);
  lua_settop(L, top);
  return o;
}

// A number is drawn as `tostring` would write it.
static void check_text(lua_State *L, int index, const char *what, label *text) {
  if (!lua_isstring(L, index)) fail_expected(L, index, what, "a string or a number");
  if (lua_type(L, index) == LUA_TNUMBER) {
    luaL_tolstring(L, index, NULL);
    lua_replace(L, index);
  }
  text->text = lua_tolstring(L, index, &text->length);
  if (text->length > MAX_TEXT_BYTES)
    script_fail(L, "%s must be at most %d bytes", what, MAX_TEXT_BYTES);
}

static painter *check_painter(lua_State *L, const signature *function) {
  script *s = script_of(L);
  if (!s->now.drawing) script_fail(L, "%s can only be called in game.on_draw", function->name);
  return &s->services->canvas->painter;
}

// Raises a failure here, where it has a line. If the game catches it, the frame goes on.
static int drawn(lua_State *L, painter *p, const signature *function) {
  error failure;
  asset_status status = painter_take_failure(p, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s: %s", function->name, failure.text);
  return 0;
}

static int draw_text(lua_State *L) {
  static const signature function = SIGNATURE("draw.text", OPTION_SIZE, OPTION_ALIGN);
  painter *p = check_painter(L, &function);
  options o = check_options(L, 4, &function);
  check_text(L, 1, "draw.text: text", &o.text);
  o.text.x = check_float(L, 2, "draw.text: x");
  o.text.y = check_float(L, 3, "draw.text: y");
  paint_text(p, &o.look, &o.text);
  return drawn(L, p, &function);
}

static int draw_measure(lua_State *L) {
  static const signature function = SIGNATURE("draw.measure", OPTION_SIZE, OPTION_ALIGN);
  options o = check_options(L, 2, &function);
  check_text(L, 1, "draw.measure: text", &o.text);
  text_extent extent = layout_measure(&services_of(L)->canvas->painter.layout, &o.text);
  lua_pushnumber(L, extent.width);
  lua_pushnumber(L, extent.height);
  return 2;
}

static int draw_sprite(lua_State *L) {
  static const signature function = SIGNATURE("draw.sprite", OPTION_ROTATION, OPTION_FRAME);
  painter *p = check_painter(L, &function);
  options o = check_options(L, 4, &function);
  o.picture.image = check_sprite(L, 1, "draw.sprite: name");
  o.picture.x = check_float(L, 2, "draw.sprite: x");
  o.picture.y = check_float(L, 3, "draw.sprite: y");
  o.picture.frame %= o.picture.frames; // as an object's frame wraps
  paint_sprite(p, &o.look, &o.picture);
  return drawn(L, p, &function);
}

static int draw_rect(lua_State *L) {
  static const signature function = SIGNATURE("draw.rect", OPTION_THICKNESS, OPTION_THICKNESS);
  painter *p = check_painter(L, &function);
  float x = check_float(L, 1, "draw.rect: x");
  float y = check_float(L, 2, "draw.rect: y");
  float width = check_float(L, 3, "draw.rect: width");
  float height = check_float(L, 4, "draw.rect: height");
  options o = check_options(L, 5, &function);
  paint_rect(p, &o.look, x, y, width, height, o.thickness);
  return drawn(L, p, &function);
}

static int draw_circle(lua_State *L) {
  static const signature function = SIGNATURE("draw.circle", OPTION_THICKNESS, OPTION_THICKNESS);
  painter *p = check_painter(L, &function);
  float x = check_float(L, 1, "draw.circle: x");
  float y = check_float(L, 2, "draw.circle: y");
  float radius = (float)check_extent(L, 3, "draw.circle: radius");
  options o = check_options(L, 4, &function);
  paint_circle(p, &o.look, x, y, radius, o.thickness);
  return drawn(L, p, &function);
}

static int draw_line(lua_State *L) {
  static const signature function = SIGNATURE("draw.line", OPTION_THICKNESS, OPTION_THICKNESS);
  painter *p = check_painter(L, &function);
  float x1 = check_float(L, 1, "draw.line: x1");
  float y1 = check_float(L, 2, "draw.line: y1");
  float x2 = check_float(L, 3, "draw.line: x2");
  float y2 = check_float(L, 4, "draw.line: y2");
  options o = check_options(L, 5, &function);
  paint_line(p, &o.look, x1, y1, x2, y2, isinf(o.thickness) ? 1 : o.thickness);
  return drawn(L, p, &function);
}

static const luaL_Reg functions[] = {
    {"text", draw_text}, {"measure", draw_measure}, {"sprite", draw_sprite},
    {"rect", draw_rect}, {"circle", draw_circle},   {"line", draw_line},
    {NULL, NULL},
};

const module draw_module = {"draw", .functions = functions};
