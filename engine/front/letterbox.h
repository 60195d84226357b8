// Fitting the game's screen into a window or a page.
#pragma once

#include <quiver/input.h>

#include <math.h>

typedef struct rectangle {
  int x, y, w, h;
} rectangle;

// The largest rectangle of the game's shape, centred. It is never empty. A pixel game's is a whole
// multiple of its size, if that fits.
static inline rectangle letterbox(const qv_game_info *game, int width, int height) {
  double scale = fmin((double)width / game->width, (double)height / game->height);
  if (game->pixels && scale > 1) scale = floor(scale);
  int fitted_width = (int)fmax(game->width * scale + 0.5, 1);
  int fitted_height = (int)fmax(game->height * scale + 0.5, 1);
  return (rectangle){(width - fitted_width) / 2, (height - fitted_height) / 2, fitted_width,
                     fitted_height};
}

typedef struct point {
  float x, y;
} point;

// Where a point of a window, in device pixels, lies on the game's screen.
static inline point game_point(const qv_game_info *game, float x, float y, int width, int height) {
  rectangle area = letterbox(game, width, height);
  return (point){(x - area.x) * game->width / area.w, (y - area.y) * game->height / area.h};
}
