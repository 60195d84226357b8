#include "asset/images.h"

#include "asset/formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct image {
  char *name;
  uint32_t id, revision;
  uint64_t digest;
  region place;
  strip whole;
} image;

typedef struct animation {
  uint32_t revision; // of the image that it was cut from
  region place;
  strip frames;
} animation;

void images_init(images *set, atlas *pages) {
  *set = (images){.atlas = pages,
                  .loaded = {.system = pages->system, .record_size = sizeof(image)},
                  .animated = {.system = pages->system, .record_size = sizeof(animation)}};
}

static image *image_of(const images *set, uint32_t id) { return key_map_at(&set->loaded, id - 1); }

void images_free(images *set) {
  for (uint32_t id = 1; id <= set->loaded.count; id++) free(image_of(set, id)->name);
  key_map_free(&set->loaded);
  key_map_free(&set->animated);
}

const char *images_name(const images *set, uint32_t id) {
  return id >= 1 && id <= set->loaded.count ? image_of(set, id)->name : NULL;
}

static strip strip_from(const atlas *pages, region first) {
  float width = (float)first.width, height = (float)first.height;
  float u0 = atlas_u(pages, first, 0);
  return (strip){.texture = first.page,
                 .half_width = width / 2,
                 .half_height = height / 2,
                 .u0 = u0,
                 .v0 = atlas_v(pages, first, 0),
                 .u1 = atlas_u(pages, first, width),
                 .v1 = atlas_v(pages, first, height),
                 .u_step = atlas_u(pages, first, width + 2 * ATLAS_PADDING) - u0};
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

// A region that has no width is yet to be placed.
static asset_status find_room(images *set, const char *name, int width, int height, region *place,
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
  status = find_room(set, target->name, decoded.width, decoded.height, &target->place, failure);
  if (status == ASSET_OK) {
    write_premultiplied(pages, target->place, decoded.pixels);
    target->whole = strip_from(pages, target->place);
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

int images_width(const images *set, uint32_t id) {
  return id >= 1 && id <= set->loaded.count ? image_of(set, id)->place.width : 0;
}

asset_status images_reload(images *set, files *game, uint32_t id, error *failure) {
  return read_pixels(set, game, image_of(set, id), failure);
}

static asset_status cut_frames(images *set, const image *sheet, uint32_t frames, animation *cut,
                               error *failure) {
  atlas *pages = set->atlas;
  region from = sheet->place;
  if (frames > (uint32_t)from.width)
    return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is %d pixels wide, too narrow for %u frames",
                      sheet->name, from.width, frames);
  int count = (int)frames, width = from.width / count, step = width + 2 * ATLAS_PADDING;
  asset_status status = find_room(set, sheet->name, step * count - 2 * ATLAS_PADDING, from.height,
                                  &cut->place, failure);
  if (status != ASSET_OK) return status;
  region row = cut->place;
  row.width = width;
  cut->frames = strip_from(pages, row);
  cut->revision = sheet->revision;
  for (int frame = 0; frame < count; frame++, row.x += step) {
    for (int y = 0; y < from.height; y++)
      memcpy(atlas_texel(pages, row, 0, y), atlas_texel(pages, from, frame * from.width / count, y),
             (size_t)width * TEXEL_BYTES);
    atlas_commit(pages, row);
  }
  return ASSET_OK;
}

asset_status images_strip(images *set, uint32_t id, uint32_t frames, strip *cut, error *failure) {
  if (id < 1 || id > set->loaded.count)
    return ASSET_FAIL(ASSET_MISSING, failure, "there is no image %u", id);
  const image *sheet = image_of(set, id);
  if (frames <= 1) {
    *cut = sheet->whole;
    return ASSET_OK;
  }
  uint64_t key = (uint64_t)id << 32 | frames;
  animation *known = key_map_find(&set->animated, key), added = {0};
  if (!known && !key_map_reserve(&set->animated)) return asset_no_memory(failure);
  if (!known || known->revision != sheet->revision) {
    asset_status status = cut_frames(set, sheet, frames, known ? known : &added, failure);
    if (status != ASSET_OK) return status;
    if (!known) known = key_map_add(&set->animated, key, &added);
  }
  *cut = known->frames;
  return ASSET_OK;
}
