// How a script asks for something to be drawn.
#pragma once

#include "sim/pool.h"

#include <quiver/draw.h>

#include <math.h>

typedef enum draw_space { SPACE_SCREEN, SPACE_WORLD } draw_space;

#define Z_ABOVE_ALL INFINITY

typedef struct style {
  uint32_t color; // 0xRRGGBB
  float alpha;
  float z;
  draw_space space;
  qv_blend blend;
  draw_order sorting; // among what has the same z and sorting, by painter.keys
} style;

// One cell of an image, with its pivot on x, y.
typedef struct sprite {
  uint32_t image;
  slicing slicing;
  uint32_t cell; // counting from 0
  float x, y, rotation, scale_x, scale_y, pivot_x, pivot_y, flash;
  float width, height, length, radius; // the body to `stretch` it to
  bool stretch, flip_x, flip_y;
} sprite;

typedef struct mesh_corner {
  float x, y, u, v; // u and v run from 0 to 1 across the cell
  uint32_t color;
  float alpha;
} mesh_corner;

typedef enum text_align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } text_align;

// UTF-8 text whose top is at y. Each line is aligned to x on its own.
typedef struct label {
  const char *text;
  size_t length;
  float x, y, size;
  text_align align;
  uint32_t font;     // 0 for the built-in one
  float width;       // at which lines wrap; 0 for never
  float line_height; // 0 for the font's own
  float outline;
  uint32_t outline_color;
} label;

typedef struct text_extent {
  double width, height;
} text_extent;
