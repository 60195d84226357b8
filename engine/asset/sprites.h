// What a game can give as a `sprite`: an image, a sheet, or a part of one, as in "atlas.xml#tank".
// A sprite is a list of cells: a sheet's own, or those into which a slicing cuts anything else.
#pragma once

#include "asset/sheets.h"
#include "base/slicing.h"

enum { MAX_FRAMES = 4096 }; // side by side

typedef struct sprites {
  sheets *sheets;
  key_map named; // an id is a position here, counting from 1
} sprites;

void sprites_init(sprites *set, sheets *described);
void sprites_free(sprites *set);

asset_status sprites_load(sprites *set, files *game, const char *name, uint32_t *id,
                          error *failure);
const char *sprites_name(const sprites *set, uint32_t id); // NULL unless the id is a sprite's

// NULL unless the id is of a whole sheet.
const loaded_sheet *sprites_sheet(const sprites *set, uint32_t id);

// It rises whenever one of the sprite's files is replaced.
uint64_t sprites_revision(const sprites *set, uint32_t id);

// A sprite's cells as its files now stand.
typedef struct sprite_cells {
  uint32_t count, image;
  const sheet *listed; // or else they are cut from `whole`
  sheet_cell whole;
  slicing slicing;
  uint32_t columns;
} sprite_cells;

asset_status sprites_cells(sprites *set, uint32_t id, slicing how, sprite_cells *cells,
                           error *failure);
sheet_cell sprite_cell(const sprite_cells *cells, uint32_t index);
