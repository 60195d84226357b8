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
  buffer reloaded; // names
  uint32_t reloaded_count;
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
  buffer_free(&a->reloaded);
  free(a);
}

asset_status assets_load_image(assets *a, const char *name, uint32_t *id, error *failure) {
  return images_load(&a->images, &a->game, name, id, failure);
}

asset_status assets_load_sound(assets *a, const char *name, uint32_t *id, error *failure) {
  return sounds_load(&a->sounds, &a->game, name, id, failure);
}

asset_status assets_load_font(assets *a, const char *name, uint32_t *id, error *failure) {
  return fonts_load(&a->fonts, &a->game, name, id, failure);
}

typedef struct reloading {
  assets *assets;
  complaint_fn *complain;
  void *user;
  error failure;
} reloading;

static void note_outcome(reloading *r, asset_status status, const char *name) {
  assets *a = r->assets;
  if (status != ASSET_OK) {
    if (status != ASSET_UNCHANGED) r->complain(r->user, &r->failure);
  } else if (buffer_reserve(a->game.system, &a->reloaded, (a->reloaded_count + 1) * sizeof name)) {
    ((const char **)a->reloaded.data)[a->reloaded_count++] = name;
  }
}

bool assets_reload(assets *a, complaint_fn *complain, void *user) {
  reloading r = {.assets = a, .complain = complain, .user = user};
  assets_forget_reloaded(a);
  for (uint32_t id = 1; id <= a->images.loaded.count; id++) {
    asset_status status = images_reload(&a->images, &a->game, id, &r.failure);
    note_outcome(&r, status, images_name(&a->images, id));
  }
  for (uint32_t id = 1; id <= a->sounds.loaded.count; id++) {
    asset_status status = sounds_reload(&a->sounds, &a->game, id, &r.failure);
    note_outcome(&r, status, sounds_name(&a->sounds, id));
  }
  bool new_font = false;
  for (uint32_t id = STOCK_FONT_COUNT; id < a->fonts.count; id++) {
    asset_status status = fonts_reload(&a->fonts, &a->game, id, &r.failure);
    note_outcome(&r, status, a->fonts.loaded[id].name);
    new_font |= status == ASSET_OK;
  }
  return new_font;
}

const char *assets_reloaded_at(const assets *a, uint32_t index) {
  return index < a->reloaded_count ? ((const char **)a->reloaded.data)[index] : NULL;
}

void assets_forget_reloaded(assets *a) { a->reloaded_count = 0; }

files *assets_files(assets *a) { return &a->game; }
sounds *assets_sounds(assets *a) { return &a->sounds; }
atlas *assets_atlas(assets *a) { return &a->atlas; }
images *assets_images(assets *a) { return &a->images; }
font *assets_font(assets *a, uint32_t id) { return a->fonts.loaded[id].face; }
fonts *assets_fonts(assets *a) { return &a->fonts; }
