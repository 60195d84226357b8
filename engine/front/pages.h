// Keeps the driver's copies of the atlas pages up to date.
#pragma once

#include "front/gpu.h"

#include <quiver/draw.h>

typedef struct uploaded_page {
  GLuint texture;
  uint32_t revision;
  int width, height;
} uploaded_page;

// It starts zeroed.
typedef struct pages {
  uploaded_page *all;
  uint32_t count;
} pages;

// Uploads the rows that have changed, and binds the page.
bool pages_bind(pages *set, gpu *g, uint32_t index, const qv_texture *source);
void pages_free(pages *set);
