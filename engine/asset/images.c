#include "asset/images.h"

#include "asset/formats.h"

#include <stdlib.h>

void images_init(images *set, atlas *pages) {
  *set =
      (images){.atlas = pages, .loaded = {.system = pages->system, .record_size = sizeof(image)}};
}

void images_free(images *set) {
  for (uint32_t id = 1; id <= set->loaded.count; id++) free(images_at(set, id)->name);
  key_map_free(&set->loaded);
}

static void write_premultiplied(atlas *pages, region place, const uint8_t *from) {
  for (int y = 0; y < place.height; y++) {
    uint8_t *to = atlas_texel(pages, place, 0, y);
    for (int x = 0; x < place.width; x++, to += TEXEL_BYTES, from += TEXEL_BYTES) {
      for (int channel = 0; channel < 3; channel++)
        to[channel] = (uint8_t)((from[channel] * from[3] + UINT8_MAX / 2) / UINT8_MAX);
      to[3] = from[3];
    }
  }
  atlas_commit(pages, place);
}

asset_status images_find_room(images *set, const char *name, int width, int height, region *place,
                              error *failure) {
  size_t bytes = set->bytes + (size_t)width * (size_t)height * TEXEL_BYTES -
                 (size_t)place->width * (size_t)place->height * TEXEL_BYTES;
  if (bytes > (size_t)MAX_IMAGES_MIB << 20)
    return ASSET_FAIL(ASSET_INVALID, failure,
                      "with '%s', the game's images would take over %d MiB, at 4 bytes a pixel",
                      name, MAX_IMAGES_MIB);
  bool placed = place->width ? atlas_resize(set->atlas, width, height, place)
                             : atlas_place(set->atlas, PAGE_LASTING, width, height, place);
  if (!placed) return asset_no_memory(failure);
  set->bytes = bytes;
  return ASSET_OK;
}

// Gives the image the pixels of its file.
static asset_status read_pixels(images *set, files *game, image *target, error *failure) {
  atlas *pages = set->atlas;
  qv_file file;
  asset_status status = files_read_changed(game, target->name, &target->digest, &file, failure);
  if (status != ASSET_OK) return status;
  bitmap decoded;
  status = decode_image(pages->system, &file, &decoded, failure);
  if (status != ASSET_OK) return status;
  status =
      images_find_room(set, target->name, decoded.width, decoded.height, &target->place, failure);
  if (status == ASSET_OK) {
    write_premultiplied(pages, target->place, decoded.pixels);
    target->revision++;
  }
  free(decoded.pixels);
  return status;
}

asset_status images_load(images *set, files *game, const char *name, uint32_t *id, error *failure) {
  uint64_t key;
  const image *known = key_map_find_name(&set->loaded, name, &key);
  if (known) {
    *id = known->id;
    return ASSET_OK;
  }
  if (!key_map_reserve(&set->loaded)) return asset_no_memory(failure);
  image added = {.name = heap_copy_string(set->atlas->system, name), .id = set->loaded.count + 1};
  if (!added.name) return asset_no_memory(failure);
  asset_status status = read_pixels(set, game, &added, failure);
  if (status != ASSET_OK) {
    free(added.name);
    return status;
  }
  key_map_add(&set->loaded, key, &added);
  *id = added.id;
  return ASSET_OK;
}

asset_status images_reload(images *set, files *game, uint32_t id, error *failure) {
  return read_pixels(set, game, images_at(set, id), failure);
}
