// The sheets that a game has named, each with its image.
#pragma once

#include "asset/file_name.h"
#include "asset/images.h"
#include "asset/sheet.h"

typedef struct loaded_sheet {
  char *name;
  uint32_t id, revision;
  uint64_t digest; // of the file as it was last read, good or not
  bool waits;      // that version is valid, but its image is missing or too small
  sheet contents;
  uint32_t image, image_revision; // the revision that the cells were last checked against
} loaded_sheet;

typedef struct sheets {
  images *images;
  key_map loaded; // by name; an id is a position here, counting from 1
} sheets;

void sheets_init(sheets *set, images *pictures);
void sheets_free(sheets *set);

asset_status sheets_load(sheets *set, files *game, const char *name, uint32_t *id, error *failure);

// The game's name for the image of the sheet that was read from `name`.
asset_status sheets_find_image(files *game, const char *name, const sheet *contents,
                               char path[MAX_NAME_BYTES + 1], error *failure);

// Loading another may move it.
static inline loaded_sheet *sheets_at(const sheets *set, uint32_t id) {
  return key_map_at(&set->loaded, id - 1);
}

// Reads the file again. After a failure the sheet is as it was.
asset_status sheets_reload(sheets *set, files *game, uint32_t id, error *failure);

// Whether the cells still lie in the image. It fails only once for each version of that.
asset_status sheets_check_image(sheets *set, uint32_t id, error *failure);
