// The `draw` module, apart from `layer`.
#include "render/canvas.h"
#include "script/bind/draw_options.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/fields.h"
#include "script/report.h"
#include "sim/collision/body.h"

#include <stdio.h>

enum { MAX_TEXT_BYTES = 1 << 20, MAX_MESH_CORNERS = 300000 };

// A number is drawn as `tostring` would write it.
static void check_text(lua_State *L, int index, const char *what, label *text) {
  if (!lua_isstring(L, index)) fail_expected(L, index, what, "a string or a number");
  if (lua_type(L, index) == LUA_TNUMBER) {
    luaL_tolstring(L, index, NULL);
    lua_replace(L, index);
  }
  check_length(L, index, what, MAX_TEXT_BYTES);
  text->text = lua_tolstring(L, index, &text->length);
}

// Raises a failure here, where it has a line. If the game catches it, the frame goes on.
static int drawn(lua_State *L, painter *p, const signature *function) {
  error failure;
  asset_status status = painter_take_failure(p, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s: %s", function->name, failure.text);
  return 0;
}

// Call it once the text has been laid out.
static void warn_of_text(lua_State *L, const label *text) {
  uint32_t missing = services_of(L)->canvas->painter.layout.line.missing;
  char code[16];
  if (missing) {
    (void)snprintf(code, sizeof code, "U+%04X", missing);
    report_warning_once(
        L, lua_pushfstring(
               L, "warning: no font has '%U' (%s), so it shows as a box; give a `font` that does",
               (long)missing, code));
  }
  if (text->line_height > 0 && text->line_height < text->size / 3)
    report_warning_once(L, "warning: line_height is in pixels, as size is, so these lines overlap");
}

static int draw_text(lua_State *L) {
  static const signature function = SIGNATURE("draw.text", TEXT);
  painter *p = check_painter(L, function.name);
  options o;
  check_options(L, 4, &function, &o);
  check_text(L, 1, "draw.text: text", &o.text);
  o.text.x = check_float(L, 2, "draw.text: x");
  o.text.y = check_float(L, 3, "draw.text: y");
  paint_text(p, &o.look, &o.text);
  warn_of_text(L, &o.text);
  return drawn(L, p, &function);
}

static int draw_measure(lua_State *L) {
  static const signature function = SIGNATURE("draw.measure", TEXT);
  options o;
  check_options(L, 2, &function, &o);
  check_text(L, 1, "draw.measure: text", &o.text);
  layout *lines = &services_of(L)->canvas->painter.layout;
  text_extent extent = layout_measure(lines, &o.text);
  if (lines->starved) fail_memory(L);
  lua_pushnumber(L, extent.width);
  lua_pushnumber(L, extent.height);
  return 2;
}

static int draw_sprite(lua_State *L) {
  static const signature function = SIGNATURE("draw.sprite", SPRITE);
  painter *p = check_painter(L, function.name);
  options o;
  check_options(L, 4, &function, &o);
  choose_cell(L, check_sprite(L, 1, "draw.sprite: name"), &function, &o);
  o.picture.x = painter_snap(p, check_float(L, 2, "draw.sprite: x"));
  o.picture.y = painter_snap(p, check_float(L, 3, "draw.sprite: y"));
  bool has_box = is_given(&o, OPTION_WIDTH), has_body = has_box || is_given(&o, OPTION_RADIUS);
  if (has_box != is_given(&o, OPTION_HEIGHT) ||
      (!has_body && (o.picture.stretch || is_given(&o, OPTION_LENGTH))))
    script_fail(L, "draw.sprite: to stretch it, give width and height, or radius (and length)");
  if (!is_given(&o, OPTION_STRETCH)) o.picture.stretch = has_body;
  paint_sprite(p, &o.look, &o.picture);
  return drawn(L, p, &function);
}

static int draw_panel(lua_State *L) {
  static const signature function = SIGNATURE("draw.panel", PANEL);
  painter *p = check_painter(L, function.name);
  options o;
  check_options(L, 6, &function, &o);
  choose_cell(L, check_sprite(L, 1, "draw.panel: name"), &function, &o);
  o.picture.x = check_float(L, 2, "draw.panel: x");
  o.picture.y = check_float(L, 3, "draw.panel: y");
  o.picture.width = check_float(L, 4, "draw.panel: width");
  o.picture.height = check_float(L, 5, "draw.panel: height");
  paint_panel(p, &o.look, &o.picture, o.borders);
  return drawn(L, p, &function);
}

// The vertex is on top of the stack. It gives its parts in order, or by name.
static mesh_corner check_corner(lua_State *L, int number, bool textured) {
  static const struct {
    const char *name, *expectation;
    field_kind kind;
    double otherwise;
  } parts[] = {{"x", NULL, KIND_NUMBER, NAN},         {"y", NULL, KIND_NUMBER, NAN},
               {"u", "from 0 to 1", KIND_SIZE, 0},    {"v", "from 0 to 1", KIND_SIZE, 0},
               {"color", NULL, KIND_COLOR, 0xFFFFFF}, {"alpha", NULL, KIND_NUMBER, 1}};
  int vertex = lua_gettop(L);
  if (!lua_istable(L, vertex))
    fail_expected(L, vertex, lua_pushfstring(L, "draw.mesh: vertex %d", number),
                  "a table, as in { x, y, u, v }");
  double got[COUNT_OF(parts)];
  for (int i = 0; i < (int)COUNT_OF(parts); i++, lua_settop(L, vertex)) {
    bool is_coordinate = parts[i].expectation;
    if (lua_rawgeti(L, vertex, i + 1) == LUA_TNIL) {
      lua_pushstring(L, parts[i].name);
      lua_rawget(L, vertex);
    }
    got[i] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (lua_isnil(L, -1) && !(is_coordinate && textured)) got[i] = parts[i].otherwise;
    if (is_coordinate ? fabs(got[i] - 0.5) <= 0.5001 : field_accepts(parts[i].kind, got[i]))
      continue;
    int value = lua_gettop(L);
    fail_expected(L, value,
                  lua_pushfstring(L, "draw.mesh: the %s of vertex %d", parts[i].name, number),
                  is_coordinate ? parts[i].expectation : field_expectation(parts[i].kind));
  }
  return (mesh_corner){
      (float)got[0],    (float)got[1], (float)fmin(fabs(got[2]), 1), (float)fmin(fabs(got[3]), 1),
      (uint32_t)got[4], (float)got[5]};
}

static int draw_mesh(lua_State *L) {
  static const signature function = SIGNATURE("draw.mesh", MESH);
  painter *p = check_painter(L, function.name);
  lua_settop(L, 3);
  options o;
  check_options(L, 3, &function, &o);
  if (!lua_isnil(L, 1)) choose_cell(L, check_sprite(L, 1, "draw.mesh: name"), &function, &o);
  check_table(L, 2, "draw.mesh: vertices");
  lua_Unsigned count = lua_rawlen(L, 2);
  if (count % 3 || count > MAX_MESH_CORNERS)
    script_fail(L, "draw.mesh: give three vertices for each triangle, and %d at most, not %I",
                MAX_MESH_CORNERS, (lua_Integer)count);
  mesh_corner *corners =
      scratch_take(&services_of(L)->scratch, SCRATCH_MESH, count * sizeof *corners);
  if (!corners) fail_memory(L);
  for (int i = 0; i < (int)count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 2, i + 1);
    corners[i] = check_corner(L, i + 1, o.picture.image);
  }
  paint_mesh(p, &o.look, &o.picture, corners, (uint32_t)count);
  return drawn(L, p, &function);
}

static int draw_rect(lua_State *L) {
  static const signature function = SIGNATURE("draw.rect", SHAPE);
  painter *p = check_painter(L, function.name);
  float x = check_float(L, 1, "draw.rect: x");
  float y = check_float(L, 2, "draw.rect: y");
  float width = check_float(L, 3, "draw.rect: width");
  float height = check_float(L, 4, "draw.rect: height");
  options o;
  check_options(L, 5, &function, &o);
  paint_rect(p, &o.look, x, y, width, height, o.thickness);
  return drawn(L, p, &function);
}

static int draw_circle(lua_State *L) {
  static const signature function = SIGNATURE("draw.circle", SHAPE);
  painter *p = check_painter(L, function.name);
  float x = check_float(L, 1, "draw.circle: x");
  float y = check_float(L, 2, "draw.circle: y");
  float radius = (float)check_extent(L, 3, "draw.circle: radius");
  options o;
  check_options(L, 4, &function, &o);
  paint_circle(p, &o.look, x, y, radius, o.thickness);
  return drawn(L, p, &function);
}

static int draw_line(lua_State *L) {
  static const signature function = SIGNATURE("draw.line", SHAPE);
  painter *p = check_painter(L, function.name);
  float x1 = check_float(L, 1, "draw.line: x1");
  float y1 = check_float(L, 2, "draw.line: y1");
  float x2 = check_float(L, 3, "draw.line: x2");
  float y2 = check_float(L, 4, "draw.line: y2");
  options o;
  check_options(L, 5, &function, &o);
  paint_line(p, &o.look, x1, y1, x2, y2, isinf(o.thickness) ? 1 : o.thickness);
  return drawn(L, p, &function);
}

static int draw_position(lua_State *L) {
  check_painter(L, "draw.position");
  body b = body_of(check_object(L, 1, "draw.position: the object"));
  float lag = services_of(L)->canvas->scene.seen.lag;
  lua_pushnumber(L, b.x + (b.start_x - b.x) * lag);
  lua_pushnumber(L, b.y + (b.start_y - b.y) * lag);
  return 2;
}

static int draw_time(lua_State *L) {
  check_painter(L, "draw.time");
  lua_pushnumber(L, drawn_time(L));
  return 1;
}

static const luaL_Reg functions[] = {
    {"text", draw_text},
    {"measure", draw_measure},
    {"sprite", draw_sprite},
    {"rect", draw_rect},
    {"circle", draw_circle},
    {"line", draw_line},
    {"panel", draw_panel},
    {"mesh", draw_mesh},
    {"position", draw_position},
    {"time", draw_time},
    {NULL, NULL},
};

const module draw_module = {"draw", .functions = functions};
