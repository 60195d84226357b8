// How a script asks for something to be drawn.
#pragma once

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
} style;

#define DEFAULT_STYLE ((style){.color = 0xFFFFFF, .alpha = 1, .z = Z_ABOVE_ALL})

// One frame of an image, centred on x, y.
typedef struct sprite {
  uint32_t image;
  uint32_t frames, frame; // side by side in the image, and which of them, counting from 0
  float x, y, rotation, scale;
  bool flip_x, flip_y;
} sprite;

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
