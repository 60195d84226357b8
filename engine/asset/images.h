// The images that a game has named, and where they lie in the atlas.
#pragma once

#include "asset/atlas.h"
#include "asset/files.h"
#include "asset/key_map.h"

// Frames of one size in a row on a page. Texture coordinates are a quad's, before rounding.
typedef struct strip {
  uint32_t texture;
  float half_width, half_height; // of a frame, in pixels
  float u0, v0, u1, v1;          // of the first frame
  float u_step;                  // from a frame to the next
} strip;

enum { MAX_IMAGES_MIB = 1024, MAX_FRAMES = 4096 };

typedef struct images {
  atlas *atlas;
  key_map loaded;   // by name; an id is a position here, counting from 1
  key_map animated; // strips, by id and number of frames
  size_t bytes;     // of all their pixels
} images;

void images_init(images *set, atlas *pages);
void images_free(images *set);

asset_status images_load(images *set, files *game, const char *name, uint32_t *id, error *failure);
const char *images_name(const images *set, uint32_t id); // NULL unless the id is an image's
int images_width(const images *set, uint32_t id);        // 0 unless the id is an image's

// Reads the file again. After a failure the image is as it was.
asset_status images_reload(images *set, files *game, uint32_t id, error *failure);

// The image cut into `frames` side by side. The first request copies them apart, so that
// filtering never mixes neighbours.
asset_status images_strip(images *set, uint32_t id, uint32_t frames, strip *cut, error *failure);
