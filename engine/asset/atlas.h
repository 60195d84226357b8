// Packs pictures into texture pages, so that many of them draw in one batch.
#pragma once

#include "base/heap.h"

#include <quiver/draw.h>

enum {
  ATLAS_PAGE_SIDE = 1024,
  ATLAS_PADDING = 1, // texels around a region, all that linear filtering reaches
  TEXEL_BYTES = 4,
};

// The two kinds never share a page.
typedef enum page_use {
  PAGE_LASTING, // images
  PAGE_CACHE,   // glyphs and shapes, which can be made again
} page_use;

// It starts zeroed but for `system`.
typedef struct atlas {
  heap *system;
  buffer pages;
  uint32_t page_count;
} atlas;

typedef struct region {
  uint32_t page;
  int x, y, width, height;
} region;

// Finds room, on a page of its own for a large picture. That page has no padding where this would
// take it past a power of two, which may be a driver's limit. Returns false when memory is short.
// The caller writes every texel and then calls atlas_commit.
bool atlas_place(atlas *a, page_use use, int width, int height, region *place);

// Gives a lasting region a new size, and a page of its own so that no room is lost however often
// that happens. Otherwise as atlas_place; after a failure the region is as it was.
bool atlas_resize(atlas *a, int width, int height, region *place);

// Premultiplied RGBA, counted from the region's corner. Texels follow each other within a row.
uint8_t *atlas_texel(const atlas *a, region place, int x, int y);

// Repeats the region's edges into its padding, and marks its rows as changed.
void atlas_commit(atlas *a, region place);

// A position in the region, in texels, as a quad's texture coordinate.
float atlas_u(const atlas *a, region place, float x);
float atlas_v(const atlas *a, region place, float y);

uint32_t atlas_cache_pages(const atlas *a); // that hold anything
void atlas_empty_cache(atlas *a);           // its pages stay, to be filled again

const qv_texture *atlas_texture(const atlas *a, uint32_t index); // NULL out of range
void atlas_free(atlas *a);
