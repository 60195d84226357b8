#include "render/stamps.h"

#include <math.h>
#include <string.h>

// In atlas pages.
enum { LEAST_BUDGET = 8, MOST_BUDGET = 16, CROWDED_PAGES = 24, MOST_PAGES = 48 };

enum { WIDEST_OUTLINE = 128 }; // in texels

#define GLYPH_KEY (1ULL << 63)

void stamps_init(stamps *cache, atlas *pages) {
  *cache = (stamps){.atlas = pages,
                    .made = {.system = pages->system, .record_size = sizeof(stamp)},
                    .page_budget = LEAST_BUDGET};
}

void stamps_free(stamps *cache) { key_map_free(&cache->made); }

void stamps_begin_frame(stamps *cache) {
  uint32_t pages = atlas_cache_pages(cache->atlas);
  // The frame after an emptying shows how much one frame needs.
  if (cache->just_emptied) {
    uint32_t ample = 2 * pages < MOST_BUDGET ? 2 * pages : MOST_BUDGET;
    cache->page_budget = ample > LEAST_BUDGET ? ample : LEAST_BUDGET;
  }
  cache->just_emptied = pages > cache->page_budget;
  if (cache->just_emptied) stamps_forget(cache);
}

void stamps_forget(stamps *cache) {
  atlas_empty_cache(cache->atlas);
  key_map_clear(&cache->made);
  cache->crowded = false;
}

float rounded_thickness(float texels) {
  float steps = texels < 4 ? 8 : texels < 16 ? 2 : 1;
  return fmaxf(roundf(texels * steps), 1) / steps;
}

static bool recall(const stamps *cache, uint64_t key, stamp *out) {
  const stamp *known = key_map_find(&cache->made, key);
  if (known) *out = *known;
  return known;
}

static asset_status make_room(stamps *cache, int width, int height, region *place, error *failure) {
  uint32_t pages = atlas_cache_pages(cache->atlas);
  if (pages >= MOST_PAGES)
    return ASSET_FAIL(ASSET_INVALID, failure, "one frame has too many sizes of text and shapes");
  cache->crowded = pages >= CROWDED_PAGES;
  return atlas_place(cache->atlas, PAGE_CACHE, width, height, place) ? ASSET_OK
                                                                     : asset_no_memory(failure);
}

static texture_box box_inside(const atlas *pages, region place, float inset) {
  return (texture_box){(uint16_t)lrintf(atlas_u(pages, place, inset)),
                       (uint16_t)lrintf(atlas_v(pages, place, inset)),
                       (uint16_t)lrintf(atlas_u(pages, place, (float)place.width - inset)),
                       (uint16_t)lrintf(atlas_v(pages, place, (float)place.height - inset))};
}

// How much of a texel lies within an edge that is `beyond` texels past its centre.
static float covered(float beyond) {
  float part = beyond + 0.5f;
  part = part > 0 ? part : 0;
  return part < 1 ? part : 1;
}

static float shape_coverage(stamp_shape form, float x, float y) {
  if (form.kind == OUTLINE_SQUARE)
    return covered(form.radius - fabsf(x)) * covered(form.radius - fabsf(y));
  float depth = form.radius - sqrtf(x * x + y * y);
  return covered(depth) - covered(depth - form.thickness);
}

static void write_white(uint8_t *texel, uint8_t alpha) { memset(texel, alpha, TEXEL_BYTES); }

asset_status stamps_shape(stamps *cache, stamp_shape form, stamp *out, error *failure) {
  uint64_t eighths = isinf(form.thickness) ? 0 : (uint64_t)(form.thickness * 8);
  uint64_t key = (uint64_t)(form.radius * 256) << 32 | eighths << 1 | form.kind;
  if (recall(cache, key, out)) return ASSET_OK;
  if (!key_map_reserve(&cache->made)) return asset_no_memory(failure);

  // The shape's centre is a texel's, and the stamp ends at the centres of clear texels.
  int last = (int)ceilf(form.radius + 0.5f), first = form.radius > WHOLE_SHAPE_RADIUS ? 0 : -last;
  int side = last - first + 1;
  region place;
  asset_status status = make_room(cache, side, side, &place, failure);
  if (status != ASSET_OK) return status;
  for (int y = 0; y < side; y++) {
    uint8_t *texel = atlas_texel(cache->atlas, place, 0, y);
    for (int x = 0; x < side; x++, texel += TEXEL_BYTES) {
      float coverage = shape_coverage(form, (float)(first + x), (float)(first + y));
      write_white(texel, (uint8_t)(coverage * UINT8_MAX + 0.5f));
    }
  }
  atlas_commit(cache->atlas, place);
  float corner = (float)first, span = (float)(side - 1);
  *out = (stamp){place.page, box_inside(cache->atlas, place, 0.5f), corner, corner, span, span};
  key_map_add(&cache->made, key, out);
  return ASSET_OK;
}

// A clear border lets the glyph's edge fade when it is drawn between pixels.
static uint8_t coverage_at(const glyph_bitmap *image, int x, int y, bool crisp) {
  if (x < 0 || y < 0 || x >= image->width || y >= image->height) return 0;
  uint8_t coverage = image->coverage[y * image->pitch + x];
  return crisp ? (coverage > INT8_MAX) * UINT8_MAX : coverage;
}

// The stamp has a clear texel all round.
static asset_status store_glyph(stamps *cache, font *face, glyph_request wanted, glyph_style style,
                                stamp *out, error *failure) {
  glyph_bitmap image, hole;
  region place;
  *out = (stamp){0};
  asset_status status = font_render(face, wanted.glyph, style, &image, failure);
  if (status != ASSET_OK || !image.width || !image.height) return status;
  status = make_room(cache, image.width + 2, image.height + 2, &place, failure);
  if (status != ASSET_OK) return status;
  for (int y = 0; y < place.height; y++) {
    uint8_t *texel = atlas_texel(cache->atlas, place, 0, y);
    for (int x = 0; x < place.width; x++, texel += TEXEL_BYTES)
      write_white(texel, coverage_at(&image, x - 1, y - 1, wanted.crisp));
  }
  style.outline = 0;
  if (wanted.hollow) status = font_render(face, wanted.glyph, style, &hole, failure);
  for (int y = 0; wanted.hollow && status == ASSET_OK && y < place.height; y++) {
    uint8_t *texel = atlas_texel(cache->atlas, place, 0, y);
    for (int x = 0; x < place.width; x++, texel += TEXEL_BYTES) {
      int cut_out = coverage_at(&hole, x - 1 + image.left - hole.left, y - 1 + image.top - hole.top,
                                wanted.crisp);
      write_white(texel, (uint8_t)(*texel > cut_out ? *texel - cut_out : 0));
    }
  }
  atlas_commit(cache->atlas, place);
  *out = (stamp){.texture = place.page,
                 .box = box_inside(cache->atlas, place, 0),
                 .left = (float)(image.left - 1),
                 .top = (float)(image.top - 1),
                 .width = (float)place.width,
                 .height = (float)place.height};
  return status;
}

asset_status stamps_glyph(stamps *cache, font *face, glyph_request wanted, stamp *out,
                          error *failure) {
  float outline = wanted.outline > 0 ? rounded_thickness(fminf(wanted.outline, WIDEST_OUTLINE)) : 0;
  uint64_t variant = ((uint64_t)(wanted.size * 2) * GLYPH_SHIFTS + (uint64_t)wanted.shift) << 13 |
                     (uint64_t)(outline * 8) << 2 | (uint64_t)wanted.hollow << 1 | wanted.crisp;
  uint64_t key = GLYPH_KEY | (uint64_t)wanted.font << 52 | variant << 24 | wanted.glyph;
  if (recall(cache, key, out)) return ASSET_OK;
  if (!key_map_reserve(&cache->made)) return asset_no_memory(failure);
  glyph_style style = {wanted.size, (float)wanted.shift / GLYPH_SHIFTS, outline};
  asset_status status = store_glyph(cache, face, wanted, style, out, failure);
  if (status == ASSET_OK) key_map_add(&cache->made, key, out);
  return status;
}
