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
  page_use use;
  int used_height, shelf_count;
  shelf shelves[MAX_SHELVES];
} page;

static page *page_at(const atlas *a, uint32_t index) { return (page *)a->pages.data + index; }

static page *add_page(atlas *a, page_use use, int width, int height) {
  if (!buffer_reserve(a->system, &a->pages, (a->page_count + 1) * sizeof(page))) return NULL;
  uint8_t *pixels = heap_alloc(a->system, (size_t)width * (size_t)height * TEXEL_BYTES);
  if (!pixels) return NULL;
  page *added = page_at(a, a->page_count++);
  *added = (page){.texture = {pixels, width, height, 1}, .pixels = pixels, .use = use};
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

static bool place_alone(atlas *a, page_use use, int width, int height, region *place) {
  page *own = add_page(a, use, width, height);
  if (!own) return false;
  own->used_height = height;
  place->page = a->page_count - 1;
  return true;
}

static bool place_on_shelf(atlas *a, page_use use, int width, int height, region *place) {
  for (uint32_t index = 0;; index++) {
    if (index == a->page_count && !add_page(a, use, ATLAS_PAGE_SIDE, ATLAS_PAGE_SIDE)) return false;
    page *p = page_at(a, index);
    shelf *s = p->use == use ? find_shelf(p, width, height) : NULL;
    if (!s) continue;
    place->page = index;
    place->x += s->used_width;
    place->y += s->top;
    s->used_width += width;
    return true;
  }
}

bool atlas_place(atlas *a, page_use use, int width, int height, region *place) {
  *place = (region){0, ATLAS_PADDING, ATLAS_PADDING, width, height};
  width += 2 * ATLAS_PADDING;
  height += 2 * ATLAS_PADDING;
  bool large = width > ATLAS_PAGE_SIDE || height > ATLAS_PAGE_SIDE ||
               (use == PAGE_LASTING && width * height > ATLAS_PAGE_SIDE * ATLAS_PAGE_SIDE / 4);
  return (large ? place_alone : place_on_shelf)(a, use, width, height, place);
}

bool atlas_resize(atlas *a, int width, int height, region *place) {
  if (width == place->width && height == place->height) return true;
  region moved = {place->page, ATLAS_PADDING, ATLAS_PADDING, width, height};
  width += 2 * ATLAS_PADDING;
  height += 2 * ATLAS_PADDING;
  page *p = page_at(a, place->page);
  if (p->shelf_count) {
    if (!place_alone(a, PAGE_LASTING, width, height, &moved)) return false;
  } else {
    void *pixels = heap_resize(a->system, p->pixels, (size_t)width * (size_t)height * TEXEL_BYTES);
    if (!pixels) return false;
    p->pixels = pixels;
    p->texture = (qv_texture){pixels, width, height, p->texture.revision};
    p->used_height = height;
  }
  *place = moved;
  return true;
}

uint8_t *atlas_texel(const atlas *a, region place, int x, int y) {
  const page *p = page_at(a, place.page);
  return p->pixels + ((ptrdiff_t)(place.y + y) * p->texture.width + place.x + x) * TEXEL_BYTES;
}

void atlas_commit(atlas *a, region place) {
  _Static_assert(ATLAS_PADDING == 1, "one texel is repeated");
  for (int y = 0; y < place.height; y++) {
    uint8_t *first = atlas_texel(a, place, 0, y), *end = atlas_texel(a, place, place.width, y);
    memcpy(first - TEXEL_BYTES, first, TEXEL_BYTES);
    memcpy(end, end - TEXEL_BYTES, TEXEL_BYTES);
  }
  size_t row = (size_t)(place.width + 2) * TEXEL_BYTES;
  memcpy(atlas_texel(a, place, -1, -1), atlas_texel(a, place, -1, 0), row);
  memcpy(atlas_texel(a, place, -1, place.height), atlas_texel(a, place, -1, place.height - 1), row);
  qv_texture *texture = &page_at(a, place.page)->texture;
  texture->revision = texture->revision % UINT32_MAX + 1;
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
