// Shelf packing. A page is filled from the top with shelves, which are strips of one height, and a
// shelf is filled from the left. Room is never given back, except by emptying a whole page.
#include "asset/atlas.h"

#include <stdlib.h>
#include <string.h>

// Shelves come in steps of height, so that pictures of about one size share them.
enum { SHELF_STEP = 8, MAX_SHELVES = ATLAS_PAGE_SIDE / SHELF_STEP };

typedef struct shelf {
  int top, height, used_width;
} shelf;

typedef struct page {
  qv_texture texture;
  uint8_t *pixels;
  uint32_t *row_revisions; // in the same block
  page_use use;
  int used_height, shelf_count;
  shelf shelves[MAX_SHELVES];
} page;

static page *page_at(const atlas *a, uint32_t index) { return (page *)a->pages.data + index; }

// Gives the page a size, and pixels that are yet to be written.
static bool size_page(atlas *a, page *p, int width, int height) {
  size_t bytes = (size_t)width * (size_t)height * TEXEL_BYTES;
  uint8_t *pixels = heap_alloc(a->system, bytes + (size_t)height * sizeof *p->row_revisions);
  if (!pixels) return false;
  free(p->pixels);
  p->pixels = pixels;
  p->row_revisions = (void *)(pixels + bytes);
  p->texture = (qv_texture){pixels, width, height, p->texture.revision + 1, p->row_revisions};
  return true;
}

static page *add_page(atlas *a, page_use use, int width, int height) {
  if (!buffer_reserve(a->system, &a->pages, (a->page_count + 1) * sizeof(page))) return NULL;
  page *added = page_at(a, a->page_count);
  *added = (page){.use = use};
  if (!size_page(a, added, width, height)) return NULL;
  a->page_count++;
  return added;
}

static shelf *find_shelf(page *p, int width, int height) {
  height = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
  for (int i = 0; i < p->shelf_count; i++) {
    shelf *s = &p->shelves[i];
    bool snug = s->height >= height && s->height <= height + height / 2;
    if (snug && s->used_width + width <= p->texture.width) return s;
  }
  if (p->used_height + height > p->texture.height || width > p->texture.width) return NULL;
  shelf *added = &p->shelves[p->shelf_count++];
  *added = (shelf){.top = p->used_height, .height = height};
  p->used_height += height;
  return added;
}

static int padding_for(int side) {
  int limit = 2 * ATLAS_PAGE_SIDE;
  while (limit < side) limit *= 2;
  return side + 2 * ATLAS_PADDING > limit ? 0 : ATLAS_PADDING;
}

// On the page of that index, which may be the next new one.
static bool place_alone(atlas *a, page_use use, uint32_t index, int width, int height,
                        region *place) {
  region own = {index, padding_for(width), padding_for(height), width, height};
  width += 2 * own.x;
  height += 2 * own.y;
  if (index < a->page_count ? !size_page(a, page_at(a, index), width, height)
                            : !add_page(a, use, width, height))
    return false;
  page_at(a, index)->used_height = height;
  *place = own;
  return true;
}

static bool place_on_shelf(atlas *a, page_use use, int width, int height, region *place) {
  for (uint32_t index = 0;; index++) {
    if (index == a->page_count && !add_page(a, use, ATLAS_PAGE_SIDE, ATLAS_PAGE_SIDE)) return false;
    page *p = page_at(a, index);
    shelf *s =
        p->use == use ? find_shelf(p, width + 2 * ATLAS_PADDING, height + 2 * ATLAS_PADDING) : NULL;
    if (!s) continue;
    *place = (region){index, s->used_width + ATLAS_PADDING, s->top + ATLAS_PADDING, width, height};
    s->used_width += width + 2 * ATLAS_PADDING;
    return true;
  }
}

bool atlas_place(atlas *a, page_use use, int width, int height, region *place) {
  int across = width + 2 * ATLAS_PADDING, down = height + 2 * ATLAS_PADDING;
  bool large = across > ATLAS_PAGE_SIDE || down > ATLAS_PAGE_SIDE ||
               (use == PAGE_LASTING && across * down > ATLAS_PAGE_SIDE * ATLAS_PAGE_SIDE / 4);
  return large ? place_alone(a, use, a->page_count, width, height, place)
               : place_on_shelf(a, use, width, height, place);
}

bool atlas_resize(atlas *a, int width, int height, region *place) {
  if (width == place->width && height == place->height) return true;
  uint32_t index = page_at(a, place->page)->shelf_count ? a->page_count : place->page;
  return place_alone(a, PAGE_LASTING, index, width, height, place);
}

uint8_t *atlas_texel(const atlas *a, region place, int x, int y) {
  const page *p = page_at(a, place.page);
  return p->pixels + ((ptrdiff_t)(place.y + y) * p->texture.width + place.x + x) * TEXEL_BYTES;
}

void atlas_commit(atlas *a, region place) {
  _Static_assert(ATLAS_PADDING == 1, "one texel is repeated");
  page *p = page_at(a, place.page);
  int side = place.x > 0, edge = place.y > 0; // the padding that there is
  for (int y = 0; side && y < place.height; y++) {
    uint8_t *first = atlas_texel(a, place, 0, y), *end = atlas_texel(a, place, place.width, y);
    memcpy(first - TEXEL_BYTES, first, TEXEL_BYTES);
    memcpy(end, end - TEXEL_BYTES, TEXEL_BYTES);
  }
  if (edge) {
    size_t row = (size_t)(place.width + 2 * side) * TEXEL_BYTES;
    memcpy(atlas_texel(a, place, -side, -1), atlas_texel(a, place, -side, 0), row);
    memcpy(atlas_texel(a, place, -side, place.height),
           atlas_texel(a, place, -side, place.height - 1), row);
  }
  p->texture.revision = p->texture.revision % UINT32_MAX + 1;
  for (int y = -edge; y < place.height + edge; y++)
    p->row_revisions[place.y + y] = p->texture.revision;
}

float atlas_u(const atlas *a, region place, float x) {
  return ((float)place.x + x) * UINT16_MAX / (float)page_at(a, place.page)->texture.width;
}

float atlas_v(const atlas *a, region place, float y) {
  return ((float)place.y + y) * UINT16_MAX / (float)page_at(a, place.page)->texture.height;
}

uint32_t atlas_cache_pages(const atlas *a) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < a->page_count; i++)
    count += page_at(a, i)->use == PAGE_CACHE && page_at(a, i)->used_height > 0;
  return count;
}

void atlas_empty_cache(atlas *a) {
  for (uint32_t i = 0; i < a->page_count; i++) {
    page *p = page_at(a, i);
    if (p->use == PAGE_CACHE) p->used_height = p->shelf_count = 0;
  }
}

const qv_texture *atlas_texture(const atlas *a, uint32_t index) {
  return index < a->page_count ? &page_at(a, index)->texture : NULL;
}

void atlas_free(atlas *a) {
  for (uint32_t i = 0; i < a->page_count; i++) free(page_at(a, i)->pixels);
  buffer_free(&a->pages);
}
