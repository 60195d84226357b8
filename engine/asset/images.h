// The image files that a game has named, and where they lie in the atlas.
#pragma once

#include "asset/atlas.h"
#include "asset/files.h"
#include "asset/key_map.h"

enum { MAX_IMAGES_MIB = 1024 };

typedef struct image {
  char *name;
  uint32_t id, revision;
  uint64_t digest;
  region place;
} image;

typedef struct images {
  atlas *atlas;
  key_map loaded; // by name; an id is a position here, counting from 1
  size_t bytes;   // of all their pixels, and of the copies made of them
} images;

void images_init(images *set, atlas *pages);
void images_free(images *set);

asset_status images_load(images *set, files *game, const char *name, uint32_t *id, error *failure);

// Loading another may move it.
static inline image *images_at(const images *set, uint32_t id) {
  return key_map_at(&set->loaded, id - 1);
}

// Reads the file again. After a failure the image is as it was.
asset_status images_reload(images *set, files *game, uint32_t id, error *failure);

// Places or resizes a region, within the limit. One that has no width is yet to be placed.
asset_status images_find_room(images *set, const char *name, int width, int height, region *place,
                              error *failure);
