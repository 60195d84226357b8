#include "asset/assets.h"

#include "asset/cuts.h"
#include "asset/fonts.h"
#include "asset/shaders.h"
#include "asset/sounds.h"

#include <stdlib.h>

struct assets {
  files game;
  atlas atlas;
  images images;
  sheets sheets;
  sprites sprites;
  cuts cuts;
  shaders shaders;
  sounds sounds;
  fonts fonts;
  buffer reloaded; // names
  uint32_t reloaded_count, revision;
};

assets *assets_create(heap *system) {
  assets *a = heap_alloc(system, sizeof *a);
  if (!a) return NULL;
  a->game.system = a->atlas.system = system;
  images_init(&a->images, &a->atlas);
  sheets_init(&a->sheets, &a->images);
  sprites_init(&a->sprites, &a->sheets);
  cuts_init(&a->cuts, &a->sprites);
  sounds_init(&a->sounds, system);
  if (fonts_init(&a->fonts, system)) return a;
  assets_destroy(a);
  return NULL;
}

void assets_destroy(assets *a) {
  if (!a) return;
  fonts_free(&a->fonts);
  sounds_free(&a->sounds);
  shaders_free(&a->shaders);
  cuts_free(&a->cuts);
  sprites_free(&a->sprites);
  sheets_free(&a->sheets);
  images_free(&a->images);
  atlas_free(&a->atlas);
  files_close(&a->game);
  buffer_free(&a->reloaded);
  free(a);
}

asset_status assets_load_sprite(assets *a, const char *name, uint32_t *id, error *failure) {
  return sprites_load(&a->sprites, &a->game, name, id, failure);
}

asset_status assets_load_sound(assets *a, const char *name, uint32_t *id, error *failure) {
  return sounds_load(&a->sounds, &a->game, name, id, failure);
}

asset_status assets_load_font(assets *a, const char *name, uint32_t *id, error *failure) {
  return fonts_load(&a->fonts, &a->game, name, id, failure);
}

asset_status assets_load_shader(assets *a, const char *name, uint32_t *id, error *failure) {
  return shaders_load(&a->shaders, &a->game, name, id, failure);
}

typedef struct reloading {
  assets *assets;
  complaint_fn *complain;
  void *user;
  error failure;
} reloading;

// Returns whether the asset was replaced.
static bool note_outcome(reloading *r, asset_status status, const char *name) {
  assets *a = r->assets;
  a->revision += status == ASSET_OK;
  if (status != ASSET_OK) {
    if (status != ASSET_UNCHANGED)
      r->complain(r->user, &r->failure, "the last good version stays in use");
  } else if (buffer_reserve(a->game.system, &a->reloaded, (a->reloaded_count + 1) * sizeof name)) {
    ((const char **)a->reloaded.data)[a->reloaded_count++] = name;
  }
  return status == ASSET_OK;
}

replaced_assets assets_reload(assets *a, complaint_fn *complain, void *user) {
  reloading r = {.assets = a, .complain = complain, .user = user};
  replaced_assets replaced = {0};
  files *game = &a->game;
  assets_forget_reloaded(a);
  for (uint32_t id = 1; id <= a->images.loaded.count; id++) {
    const char *name = images_at(&a->images, id)->name;
    note_outcome(&r, images_reload(&a->images, game, id, &r.failure), name);
  }
  for (uint32_t id = 1; id <= a->sheets.loaded.count; id++) {
    const char *name = sheets_at(&a->sheets, id)->name;
    replaced.sheet |= note_outcome(&r, sheets_reload(&a->sheets, game, id, &r.failure), name);
    if (sheets_check_image(&a->sheets, id, &r.failure) != ASSET_OK)
      complain(user, &r.failure, "export the sheet again");
  }
  for (uint32_t id = 1; id <= a->sounds.loaded.count; id++) {
    asset_status status = sounds_reload(&a->sounds, game, id, &r.failure);
    note_outcome(&r, status, sounds_name(&a->sounds, id));
  }
  for (uint32_t id = STOCK_FONT_COUNT; id < a->fonts.count; id++) {
    asset_status status = fonts_reload(&a->fonts, game, id, &r.failure);
    replaced.font |= note_outcome(&r, status, a->fonts.loaded[id].name);
  }
  for (uint32_t id = 0; id < a->shaders.count; id++)
    note_outcome(&r, shaders_reload(&a->shaders, game, id, &r.failure), a->shaders.loaded[id].name);
  return replaced;
}

uint32_t assets_revision(const assets *a) { return a->revision; }

const char *assets_reloaded_at(const assets *a, uint32_t index) {
  return index < a->reloaded_count ? ((const char **)a->reloaded.data)[index] : NULL;
}

void assets_forget_reloaded(assets *a) { a->reloaded_count = 0; }

files *assets_files(assets *a) { return &a->game; }
sounds *assets_sounds(assets *a) { return &a->sounds; }
atlas *assets_atlas(assets *a) { return &a->atlas; }
images *assets_images(assets *a) { return &a->images; }
sprites *assets_sprites(assets *a) { return &a->sprites; }
cuts *assets_cuts(assets *a) { return &a->cuts; }
shaders *assets_shaders(assets *a) { return &a->shaders; }
font *assets_font(assets *a, uint32_t id) { return a->fonts.loaded[id].face; }
fonts *assets_fonts(assets *a) { return &a->fonts; }
