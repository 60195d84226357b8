#include "asset/cuts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BLOCK = 16384, MOST_CHAINED_TEXELS = 1 << 20, MOST_CHAINED_CELLS = 4096 };

typedef struct made_cut {
  cut_request request;
  uint64_t revision; // of the sprite that it was cut from
  region block;      // holds all its pictures
  void *tables;
  cut shown;
} made_cut;

void cuts_init(cuts *set, sprites *named) {
  *set = (cuts){named, .made = {.system = named->named.system, .record_size = sizeof(made_cut)}};
}

void cuts_free(cuts *set) {
  for (uint32_t i = 0; i < set->made.count; i++)
    free(((made_cut *)key_map_at(&set->made, i))->tables);
  key_map_free(&set->made);
  buffer_free(&set->unpacked);
  buffer_free(&set->sums);
}

// The making of one cut.
typedef struct cutting {
  cuts *set;
  images *images;
  sprite_cells cells;
  int first_level, levels;
  bool silhouette;
} cutting;

static int reduced(int side, int level) {
  long texels = lroundf(ldexpf(level % 2 ? 0.70710678f * (float)side : (float)side, -level / 2));
  return texels > 1 ? (int)texels : 1;
}

// Gives each picture a place in rows of that width, one after another.
typedef struct packer {
  int width, x, y, row_height, used_width;
} packer;

static region pack_next(packer *rows, const cutting *c, uint32_t index) {
  sheet_cell cell = sprite_cell(&c->cells, index % c->cells.count);
  int level = c->first_level + (int)(index / c->cells.count);
  int width = reduced(cell.full_width, level), height = reduced(cell.full_height, level);
  if (rows->x && rows->x + width > rows->width) {
    rows->y += rows->row_height + 2 * ATLAS_PADDING;
    rows->x = rows->row_height = 0;
  }
  region place = {0, rows->x, rows->y, width, height};
  if (rows->x + width > rows->used_width) rows->used_width = rows->x + width;
  if (height > rows->row_height) rows->row_height = height;
  rows->x += width + 2 * ATLAS_PADDING;
  return place;
}

static double total_texels(const cutting *c) {
  double texels = 0;
  for (uint32_t i = 0; i < c->cells.count * (uint32_t)c->levels; i++) {
    region place = pack_next(&(packer){0}, c, i);
    texels += (place.width + 2.0 * ATLAS_PADDING) * (place.height + 2.0 * ATLAS_PADDING);
  }
  return texels;
}

static int levels_to_one_texel(const cutting *c) {
  int level = 0;
  for (uint32_t i = 0; i < c->cells.count; i++) {
    sheet_cell cell = sprite_cell(&c->cells, i);
    while (reduced(cell.full_width, level) > 1 || reduced(cell.full_height, level) > 1) level++;
  }
  return level + 1;
}

typedef struct texels {
  const uint8_t *first;
  int width, height;
  ptrdiff_t pitch;
} texels;

// The cell at its full size. A reloaded image may have become too small for it.
static bool unpack(const cutting *c, sheet_cell cell, texels *result) {
  const atlas *pages = c->images->atlas;
  region from = images_at(c->images, c->cells.image)->place;
  int x0 = cell.x - cell.left, y0 = cell.y - cell.top;
  *result =
      (texels){NULL, cell.full_width, cell.full_height, (ptrdiff_t)cell.full_width * TEXEL_BYTES};
  uint32_t key = c->cells.slicing.color_key;
  const uint8_t clear[] = {(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key, UINT8_MAX};
  if (!key && !cell.rotated && cell.left <= 0 && cell.top <= 0 &&
      cell.full_width - cell.left <= cell.width && cell.full_height - cell.top <= cell.height &&
      x0 + cell.full_width <= from.width && y0 + cell.full_height <= from.height) {
    result->first = atlas_texel(pages, from, x0, y0);
    result->pitch = (ptrdiff_t)atlas_texture(pages, from.page)->width * TEXEL_BYTES;
    return true;
  }
  size_t size = (size_t)(result->pitch * result->height);
  if (!buffer_reserve(pages->system, &c->set->unpacked, size)) return false;
  uint8_t *to = memset(c->set->unpacked.data, 0, size);
  result->first = to;
  for (int y = -cell.top; y < cell.full_height - cell.top; y++)
    for (int x = -cell.left; x < cell.full_width - cell.left; x++, to += TEXEL_BYTES) {
      int u = cell.x + (cell.rotated ? cell.height - 1 - y : x),
          v = cell.y + (cell.rotated ? x : y);
      if (x >= 0 && x < cell.width && y >= 0 && y < cell.height && u < from.width &&
          v < from.height &&
          !(key && memcmp(atlas_texel(pages, from, u, v), clear, TEXEL_BYTES) == 0))
        memcpy(to, atlas_texel(pages, from, u, v), TEXEL_BYTES);
    }
  return true;
}

// How much of the source's texel `at` lies under the texel `reduced_at`, when `side` texels become
// `reduced_side`. The shares of one reduced texel add up to `side`.
static int share(int at, int side, int reduced_at, int reduced_side) {
  int start = at * reduced_side, end = start + reduced_side;
  if (start < reduced_at * side) start = reduced_at * side;
  return (end < (reduced_at + 1) * side ? end : (reduced_at + 1) * side) - start;
}

// Each texel is the mean of the area that it covers, so brightness is kept.
static bool reduce(const cutting *c, texels from, region to) {
  size_t row = (size_t)from.width * TEXEL_BYTES;
  if (!buffer_reserve(c->set->made.system, &c->set->sums, row * sizeof(float))) return false;
  float *sums = c->set->sums.data, weight = 1 / ((float)from.width * (float)from.height);
  for (int y = 0; y < to.height; y++) {
    memset(sums, 0, row * sizeof *sums);
    for (int v = y * from.height / to.height; v * to.height < (y + 1) * from.height; v++) {
      float part = (float)share(v, from.height, y, to.height) * weight;
      for (size_t i = 0; i < row; i++)
        sums[i] += part * (float)from.first[v * from.pitch + (ptrdiff_t)i];
    }
    uint8_t *out = atlas_texel(c->images->atlas, to, 0, y);
    for (int x = 0; x < to.width; x++) {
      float mean[TEXEL_BYTES] = {0};
      for (int u = x * from.width / to.width; u * to.width < (x + 1) * from.width; u++)
        for (int i = 0; i < TEXEL_BYTES; i++)
          mean[i] += (float)share(u, from.width, x, to.width) * sums[u * TEXEL_BYTES + i];
      for (int i = 0; i < TEXEL_BYTES; i++) *out++ = (uint8_t)(mean[i] + 0.5f);
    }
  }
  return true;
}

static bool copy_cell(const cutting *c, sheet_cell cell, region to) {
  atlas *pages = c->images->atlas;
  texels from;
  if (!unpack(c, cell, &from)) return false;
  bool same_size = to.width == from.width && to.height == from.height;
  if (!same_size && !reduce(c, from, to)) return false;
  for (int y = 0; y < to.height; y++) {
    uint8_t *out = atlas_texel(pages, to, 0, y);
    if (same_size) memcpy(out, from.first + y * from.pitch, (size_t)to.width * TEXEL_BYTES);
    for (int x = 0; c->silhouette && x < to.width; x++, out += TEXEL_BYTES) memset(out, out[3], 3);
  }
  atlas_commit(pages, to);
  return true;
}

static uint32_t corner(const atlas *pages, region place, int x, int y) {
  return (uint32_t)(atlas_u(pages, place, (float)x) + 0.5f) |
         (uint32_t)(atlas_v(pages, place, (float)y) + 0.5f) << 16;
}

// `block` is where the pictures go, or are already unless it `copies`.
static bool fill(const cutting *c, made_cut *m, region block, bool copies) {
  uint32_t count = c->cells.count, total = count * (uint32_t)c->levels;
  size_t stride = total + TABLE_ROOM;
  uint32_t *top_lefts = heap_alloc(c->set->made.system, 4 * stride * sizeof(uint32_t));
  if (!top_lefts) return false;
  free(m->tables);
  m->tables = top_lefts;
  uint32_t *bottom_rights = top_lefts + stride;
  float *widths = (void *)(bottom_rights + stride), *heights = widths + stride;
  m->shown = (cut){block.page, count,   (uint32_t)c->levels, true,
                   widths,     heights, top_lefts,           bottom_rights};
  packer rows = {.width = block.width};
  for (uint32_t i = 0; i < total; i++) {
    sheet_cell cell = sprite_cell(&c->cells, i % count);
    region place = pack_next(&rows, c, i);
    place = (region){block.page, block.x + place.x, block.y + place.y, place.width, place.height};
    if (copies && !copy_cell(c, cell, place)) return false;
    top_lefts[i] = corner(c->images->atlas, place, 0, 0);
    bottom_rights[i] = corner(c->images->atlas, place, place.width, place.height);
    widths[i] = (float)cell.full_width / 2;
    heights[i] = (float)cell.full_height / 2;
    m->shown.one_size &= widths[i] == widths[0] && heights[i] == heights[0];
  }
  return true;
}

static bool is_whole_image(const cutting *c) {
  region place = images_at(c->images, c->cells.image)->place;
  sheet_cell cell = sprite_cell(&c->cells, 0);
  return c->cells.count == 1 && !c->cells.slicing.color_key && !cell.rotated && !cell.x &&
         !cell.y && !cell.left && !cell.top && cell.width == place.width &&
         cell.full_width == place.width && cell.height == place.height &&
         cell.full_height == place.height;
}

static asset_status make(cuts *set, made_cut *m, error *failure) {
  cut_request wanted = m->request;
  cutting c = {set, set->sprites->sheets->images, .first_level = wanted.level, 1,
               wanted.silhouette};
  asset_status status =
      sprites_cells(set->sprites, wanted.sprite, wanted.slicing, &c.cells, failure);
  if (status != ASSET_OK) return status;
  if (wanted.level == EVERY_LEVEL) {
    c.first_level = 0;
    int levels = levels_to_one_texel(&c);
    if (total_texels(&c) <= MOST_CHAINED_TEXELS && c.cells.count <= MOST_CHAINED_CELLS)
      c.levels = levels;
  }
  if (c.first_level == 0 && c.levels == 1 && !c.silhouette && is_whole_image(&c))
    return fill(&c, m, images_at(c.images, c.cells.image)->place, false) ? ASSET_OK
                                                                         : asset_no_memory(failure);
  const char *name = sprites_name(set->sprites, wanted.sprite);
  packer rows = {.width = (int)fmin(sqrt(total_texels(&c)), LARGEST_BLOCK)};
  for (uint32_t i = 0; i < c.cells.count * (uint32_t)c.levels; i++) pack_next(&rows, &c, i);
  // A picture wider than the rows widens them all, so they are packed again.
  rows = (packer){.width = rows.used_width};
  for (uint32_t i = 0; i < c.cells.count * (uint32_t)c.levels; i++) pack_next(&rows, &c, i);
  if (rows.y + rows.row_height > LARGEST_BLOCK)
    return ASSET_FAIL(ASSET_INVALID, failure, "the cells of '%s' do not fit in %d x %d pixels",
                      name, LARGEST_BLOCK, LARGEST_BLOCK);
  status =
      images_find_room(c.images, name, rows.width, rows.y + rows.row_height, &m->block, failure);
  return status != ASSET_OK || fill(&c, m, m->block, true) ? status : asset_no_memory(failure);
}

static uint64_t key_of(cut_request r) {
  const uint32_t parts[] = {
      r.sprite, r.slicing.frames, (uint32_t)r.slicing.width, (uint32_t)r.slicing.height,
      r.level,  r.silhouette};
  uint64_t key = 0;
  for (size_t i = 0; i < COUNT_OF(parts); i++) key = key * 8191 + parts[i];
  return key << 8;
}

asset_status cuts_get(cuts *set, cut_request wanted, cut *result, error *failure) {
  uint64_t key = key_of(wanted), revision = sprites_revision(set->sprites, wanted.sprite);
  made_cut *m;
  while ((m = key_map_find(&set->made, key)) && memcmp(&m->request, &wanted, sizeof wanted) != 0)
    key++;
  if (!m && !key_map_reserve(&set->made)) return asset_no_memory(failure);
  if (!m) m = key_map_add(&set->made, key, &(made_cut){.request = wanted});
  if (m->revision != revision) {
    asset_status status = make(set, m, failure);
    if (status != ASSET_OK) return status;
    m->revision = revision;
  }
  *result = m->shown;
  return ASSET_OK;
}
