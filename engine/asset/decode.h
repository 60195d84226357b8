// Turns a PNG, JPEG or BMP file into pixels.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

enum { MAX_IMAGE_SIDE = 8192 };

typedef struct bitmap {
  uint8_t *pixels; // RGBA, not premultiplied; release with free()
  int width, height;
} bitmap;

asset_status decode_image(heap *system, const qv_file *file, bitmap *image, error *failure);
