// How a game asks for an image to be cut into cells. Zeroed, it leaves the image whole.
#pragma once

#include <stdint.h>

typedef struct slicing {
  uint32_t frames;                        // side by side, for an image with no grid
  int32_t width, height, margin, spacing; // of a grid, in pixels
  uint32_t has_partial_cells;             // those that the image's edge cuts short count too
  uint32_t color_key;                     // 0xFF000000 | the colour that is clear, or 0
} slicing;
