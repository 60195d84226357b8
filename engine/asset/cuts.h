// A sprite's cells, ready to draw. They are copied apart in the atlas, upright and untrimmed, so
// that filtering never mixes neighbours.
//
// A sprite that is drawn small takes a reduced copy, or its details would flicker as it moves.
// Level 0 is the full size, and each further level has half the area.
#pragma once

#include "asset/sprites.h"

enum { LAST_LEVEL = 26, EVERY_LEVEL = 255 };

// A vector's worth may be read from a cut's tables, however short they are.
enum { TABLE_ROOM = 32 };

typedef struct cut_request {
  uint32_t sprite;
  slicing slicing;
  uint16_t level;      // EVERY_LEVEL is met only for a small sprite; others get level 0
  uint16_t silhouette; // white, with the sprite's alpha
} cut_request;

typedef struct cut {
  uint32_t texture;
  uint32_t count, levels; // `levels` is 1 unless it has every level
  bool one_size;
  const float *half_widths, *half_heights; // by cell, in the sprite's pixels
  // By level * count + cell: a quad's u in the low 16 bits, and its v in the high ones.
  const uint32_t *top_lefts, *bottom_rights;
} cut;

// A reload may leave a sprite with fewer cells than are asked of it.
static inline uint32_t cell_or_first(const cut *cells, uint32_t cell) {
  return cell < cells->count ? cell : 0;
}

typedef struct cuts {
  sprites *sprites;
  key_map made;
  buffer unpacked, sums; // working space
} cuts;

void cuts_init(cuts *set, sprites *named);
void cuts_free(cuts *set);

// The first request makes it. Its tables last until one of the sprite's files is replaced.
asset_status cuts_get(cuts *set, cut_request wanted, cut *result, error *failure);
