#include "asset/sprites.h"

#include "asset/file_name.h"
#include "base/suggest.h"

#include <stdlib.h>

typedef struct named_sprite {
  char *name;
  uint32_t id;
  uint32_t image, sheet;             // one of them
  const char *part;                  // in `name`, or NULL
  uint32_t part_cell, part_revision; // where it was, in that revision of the sheet
} named_sprite;

void sprites_init(sprites *set, sheets *described) {
  *set = (sprites){described,
                   {.system = described->loaded.system, .record_size = sizeof(named_sprite)}};
}

static named_sprite *sprite_at(const sprites *set, uint32_t id) {
  return key_map_at(&set->named, id - 1);
}

void sprites_free(sprites *set) {
  for (uint32_t id = 1; id <= set->named.count; id++) free(sprite_at(set, id)->name);
  key_map_free(&set->named);
}

static asset_status fail_no_part(const loaded_sheet *s, const char *part, error *failure) {
  const sheet *parts = &s->contents;
  for (uint32_t i = 0; i < parts->tag_count; i++)
    if (strcmp(sheet_name(parts, sheet_tag_at(parts, i)->name), part) == 0)
      return ASSET_FAIL(ASSET_MISSING, failure,
                        "'%s' has no part '%s'; that is a tag, so give it as the `animation`",
                        s->name, part);
  suggestion nearest = {.typed = part};
  for (uint32_t i = 0; i < parts->cell_count; i++)
    suggestion_offer(&nearest, sheet_name(parts, sheet_cell_at(parts, i)->name));
  if (nearest.best)
    return ASSET_FAIL(ASSET_MISSING, failure, "'%s' has no part '%s'; did you mean '%s'?", s->name,
                      part, nearest.best);
  return ASSET_FAIL(ASSET_MISSING, failure, "'%s' has no part '%s'; its first is '%s'", s->name,
                    part, sheet_name(parts, sheet_cell_at(parts, 0)->name));
}

static asset_status find_part(const sprites *set, named_sprite *s, error *failure) {
  const loaded_sheet *atlas_file = sheets_at(set->sheets, s->sheet);
  const sheet *parts = &atlas_file->contents;
  if (s->part_revision == atlas_file->revision) return ASSET_OK;
  s->part_cell = sheet_find_cell(parts, s->part);
  if (s->part_cell == parts->cell_count) return fail_no_part(atlas_file, s->part, failure);
  s->part_revision = atlas_file->revision;
  return ASSET_OK;
}

static asset_status read_files(sprites *set, files *game, named_sprite *s, error *failure) {
  char file[MAX_NAME_BYTES + 2];
  s->part = sheet_split_name(s->name, file);
  if (s->part) {
    asset_status status = sheets_load(set->sheets, game, file, &s->sheet, failure);
    return status == ASSET_OK ? find_part(set, s, failure) : status;
  }
  return is_sheet_name(s->name)
             ? sheets_load(set->sheets, game, s->name, &s->sheet, failure)
             : images_load(set->sheets->images, game, s->name, &s->image, failure);
}

asset_status sprites_load(sprites *set, files *game, const char *name, uint32_t *id,
                          error *failure) {
  uint64_t key;
  const named_sprite *known = key_map_find_name(&set->named, name, &key);
  if (!known) {
    if (!key_map_reserve(&set->named)) return asset_no_memory(failure);
    named_sprite added = {heap_copy_string(game->system, name), .id = set->named.count + 1};
    asset_status status =
        added.name ? read_files(set, game, &added, failure) : asset_no_memory(failure);
    if (status != ASSET_OK) {
      free(added.name);
      return status;
    }
    known = key_map_add(&set->named, key, &added);
  }
  *id = known->id;
  return ASSET_OK;
}

const char *sprites_name(const sprites *set, uint32_t id) {
  return id >= 1 && id <= set->named.count ? sprite_at(set, id)->name : NULL;
}

const loaded_sheet *sprites_sheet(const sprites *set, uint32_t id) {
  const named_sprite *s = id ? sprite_at(set, id) : NULL;
  return s && s->sheet && !s->part ? sheets_at(set->sheets, s->sheet) : NULL;
}

uint64_t sprites_revision(const sprites *set, uint32_t id) {
  const named_sprite *s = sprite_at(set, id);
  const loaded_sheet *described = s->sheet ? sheets_at(set->sheets, s->sheet) : NULL;
  return (uint64_t)(described ? described->revision : 0) << 32 |
         images_at(set->sheets->images, described ? described->image : s->image)->revision;
}

static uint32_t cells_along(int length, int cell, slicing how) {
  int room = length - how.margin + (how.has_partial_cells ? cell + how.spacing - 1 : how.spacing);
  return room > 0 ? (uint32_t)(room / (cell + how.spacing)) : 0;
}

static asset_status count_slices(const char *name, sprite_cells *cells, error *failure) {
  slicing how = cells->slicing;
  int width = cells->whole.full_width, height = cells->whole.full_height;
  if (!how.width) {
    cells->count = cells->columns = how.frames ? how.frames : 1;
    if (how.frames <= (uint32_t)width) return ASSET_OK;
    return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is %d pixels wide, too narrow for %u frames",
                      name, width, how.frames);
  }
  cells->columns = cells_along(width, how.width, how);
  cells->count = cells->columns * cells_along(height, how.height, how);
  if (cells->count >= 1 && cells->count <= MAX_CELLS) return ASSET_OK;
  return ASSET_FAIL(ASSET_INVALID, failure,
                    "'%s' is %d x %d pixels, which makes %u cells of %d x %d; it must make 1 to %d",
                    name, width, height, cells->count, how.width, how.height, MAX_CELLS);
}

asset_status sprites_cells(sprites *set, uint32_t id, slicing how, sprite_cells *cells,
                           error *failure) {
  named_sprite *s = sprite_at(set, id);
  *cells = (sprite_cells){.image = s->image, .slicing = how};
  if (s->sheet) {
    const loaded_sheet *described = sheets_at(set->sheets, s->sheet);
    cells->image = described->image;
    if (!s->part) {
      cells->listed = &described->contents;
      cells->count = described->contents.cell_count;
      return ASSET_OK;
    }
    asset_status status = find_part(set, s, failure);
    if (status != ASSET_OK) return status;
    cells->whole = *sheet_cell_at(&described->contents, s->part_cell);
  } else {
    region place = images_at(set->sheets->images, s->image)->place;
    cells->whole.width = cells->whole.full_width = place.width;
    cells->whole.height = cells->whole.full_height = place.height;
  }
  return count_slices(s->name, cells, failure);
}

// A slice is the whole, moved so that the slice is at the corner and then cropped.
sheet_cell sprite_cell(const sprite_cells *cells, uint32_t index) {
  if (cells->listed) return *sheet_cell_at(cells->listed, index);
  sheet_cell cell = cells->whole;
  slicing how = cells->slicing;
  int column = (int)(index % cells->columns), row = (int)(index / cells->columns);
  if (how.width) {
    cell.left -= how.margin + column * (how.width + how.spacing);
    cell.top -= how.margin + row * (how.height + how.spacing);
    cell.full_width = how.width;
    cell.full_height = how.height;
  } else {
    cell.left -= column * cell.full_width / (int)cells->count;
    cell.full_width /= (int)cells->count;
  }
  return cell;
}
