#include "asset/assets.h"

#include "asset/fonts.h"
#include "asset/images.h"
#include "asset/sounds.h"

#include <stdlib.h>

struct assets {
  files game;
  atlas atlas;
  images images;
  sounds sounds;
  fonts fonts;
};

assets *assets_create(heap *system) {
  assets *a = heap_alloc(system, sizeof *a);
  if (!a) return NULL;
  a->game.system = a->atlas.system = system;
  images_init(&a->images, &a->atlas);
  sounds_init(&a->sounds, system);
  if (fonts_init(&a->fonts, system)) return a;
  assets_destroy(a);
  return NULL;
}

void assets_destroy(assets *a) {
  if (!a) return;
  fonts_free(&a->fonts);
  sounds_free(&a->sounds);
  images_free(&a->images);
  atlas_free(&a->atlas);
  files_close(&a->game);
  free(a);
}

asset_status assets_open_path(assets *a, const char *path, error *failure) {
  return files_open_path(&a->game, path, failure);
}

asset_status assets_open_memory(assets *a, const qv_file *list, size_t count, error *failure) {
  return files_open_memory(&a->game, list, count, failure);
}

const char *assets_main_script(const assets *a) { return files_main_script(&a->game); }
const char *assets_path_prefix(const assets *a) { return files_path_prefix(&a->game); }

asset_status assets_read(assets *a, const char *name, qv_file *file, error *failure) {
  return files_read(&a->game, name, file, failure);
}

asset_status assets_load_image(assets *a, const char *name, uint32_t *id, error *failure) {
  return images_load(&a->images, &a->game, name, id, failure);
}

const char *assets_image_name(const assets *a, uint32_t id) { return images_name(&a->images, id); }

asset_status assets_load_sound(assets *a, const char *name, uint32_t *id, error *failure) {
  return sounds_load(&a->sounds, &a->game, name, id, failure);
}

asset_status assets_load_font(assets *a, const char *name, uint32_t *id, error *failure) {
  return fonts_load(&a->fonts, &a->game, name, id, failure);
}

sounds *assets_sounds(assets *a) { return &a->sounds; }
atlas *assets_atlas(assets *a) { return &a->atlas; }
images *assets_images(assets *a) { return &a->images; }
font *assets_font(assets *a, uint32_t id) { return a->fonts.loaded[id].face; }
