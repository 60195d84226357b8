// The options that the functions of `draw` take.
#pragma once

#include "render/painter.h"
#include "script/cells.h"

// The kinds of call, as bits.
enum { TEXT = 1, SPRITE = 2, SHAPE = 4, PANEL = 8, MESH = 16 };
enum { IMAGES = SPRITE | PANEL | MESH, EVERY_CALL = IMAGES | TEXT | SHAPE };

// clang-format off
#define DRAW_OPTIONS(ROW, prefix)                   \
  ROW(COLOR,         prefix "color",         EVERY_CALL)     \
  ROW(ALPHA,         prefix "alpha",         EVERY_CALL)     \
  ROW(Z,             prefix "z",             EVERY_CALL)     \
  ROW(SPACE,         prefix "space",         EVERY_CALL)     \
  ROW(BLEND,         prefix "blend",         EVERY_CALL)     \
  ROW(THICKNESS,     prefix "thickness",     SHAPE)          \
  ROW(SIZE,          prefix "size",          TEXT)           \
  ROW(FONT,          prefix "font",          TEXT)           \
  ROW(ALIGN,         prefix "align",         TEXT)           \
  ROW(LINE_HEIGHT,   prefix "line_height",   TEXT)           \
  ROW(OUTLINE,       prefix "outline",       TEXT)           \
  ROW(OUTLINE_COLOR, prefix "outline_color", TEXT)           \
  ROW(ROTATION,      prefix "rotation",      SPRITE)         \
  ROW(SCALE,         prefix "scale",         SPRITE | PANEL) \
  ROW(FLIP_X,        prefix "flip_x",        SPRITE)         \
  ROW(FLIP_Y,        prefix "flip_y",        SPRITE)         \
  ROW(FRAMES,        prefix "frames",        IMAGES)         \
  ROW(FRAME,         prefix "frame",         IMAGES)         \
  ROW(GRID,          prefix "grid",          IMAGES)         \
  ROW(FPS,           prefix "fps",           IMAGES)         \
  ROW(ANIMATIONS,    prefix "animations",    IMAGES)         \
  ROW(ANIMATION,     prefix "animation",     IMAGES)         \
  ROW(AGE,           prefix "age",           IMAGES)         \
  ROW(SCALE_X,       prefix "scale_x",       SPRITE)         \
  ROW(SCALE_Y,       prefix "scale_y",       SPRITE)         \
  ROW(PIVOT_X,       prefix "pivot_x",       SPRITE)         \
  ROW(PIVOT_Y,       prefix "pivot_y",       SPRITE)         \
  ROW(FLASH,         prefix "flash",         SPRITE)         \
  ROW(WIDTH,         prefix "width",         SPRITE | TEXT)  \
  ROW(HEIGHT,        prefix "height",        SPRITE)         \
  ROW(LENGTH,        prefix "length",        SPRITE)         \
  ROW(RADIUS,        prefix "radius",        SPRITE)         \
  ROW(STRETCH,       prefix "stretch",       SPRITE)         \
  ROW(BORDER,        prefix "border",        PANEL)
// clang-format on

#define OPTION_CONSTANT(constant, name, calls) OPTION_##constant,
#define OPTION_NAME(constant, name, calls) name,
typedef enum option { DRAW_OPTIONS(OPTION_CONSTANT, "") OPTION_COUNT } option;

typedef struct signature {
  const char *name;
  int kind;
  const char *labels[OPTION_COUNT]; // for messages
} signature;

#define SIGNATURE(name, kind)                                                                      \
  {                                                                                                \
    name, kind, { DRAW_OPTIONS(OPTION_NAME, name ": ") }                                           \
  }

typedef struct options {
  uint64_t given; // a bit for each option
  style look;
  label text;
  sprite picture;
  float scale, thickness, borders[4];
  cell_source cells; // it has no sprite yet
  const char *animation;
  double age;
} options;

static inline bool is_given(const options *o, option which) { return o->given >> which & 1; }

// The table at `index` may be nil. What the options refer to stays on the stack.
void check_options(lua_State *L, int index, const signature *function, options *o);

// Gives o->picture this image, and the cell that the options choose.
void choose_cell(lua_State *L, uint32_t sprite_id, const signature *function, options *o);

// Any call but draw.measure.
painter *check_painter(lua_State *L, const char *function);

float check_float(lua_State *L, int index, const char *what);
draw_space check_space(lua_State *L, int index, const char *what);

// Reads a table that gives the numbers in this order, or by these names.
void check_numbers(lua_State *L, int index, const char *what, const char *const *names,
                   float *numbers);

double drawn_time(lua_State *L); // game.time, as this frame shows it
