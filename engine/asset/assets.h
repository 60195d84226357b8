// What one game loads: its files, sprites, sounds, fonts and shaders. It is all outside the arena,
// so the simulation knows each only by its id.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

typedef struct assets assets;

assets *assets_create(heap *system); // NULL when memory is short
void assets_destroy(assets *a);      // accepts NULL

// Looks in the game's folder, then among the stock assets. Ids count from 1 and never change.
asset_status assets_load_sprite(assets *a, const char *name, uint32_t *id, error *failure);

// The same for a sound file. Sounds have ids of their own.
asset_status assets_load_sound(assets *a, const char *name, uint32_t *id, error *failure);

// The same for a font. The built-in one has id 0.
asset_status assets_load_font(assets *a, const char *name, uint32_t *id, error *failure);

// The same for a shader, whose ids count from 0.
asset_status assets_load_shader(assets *a, const char *name, uint32_t *id, error *failure);

// The kinds that a tick can see.
typedef struct replaced_assets {
  bool font, sheet;
} replaced_assets;

// Replaces each asset whose file has changed, under its old id. A broken one stays as it was and
// goes to `complain`, once.
typedef void complaint_fn(void *user, const error *cause, const char *advice);
replaced_assets assets_reload(assets *a, complaint_fn *complain, void *user);

uint32_t assets_revision(const assets *a); // grows whenever one is replaced

// The names of those that the last reload replaced; NULL past the last.
const char *assets_reloaded_at(const assets *a, uint32_t index);
void assets_forget_reloaded(assets *a);

struct files *assets_files(assets *a);
struct sounds *assets_sounds(assets *a);
struct atlas *assets_atlas(assets *a);
struct images *assets_images(assets *a);
struct sprites *assets_sprites(assets *a);
struct cuts *assets_cuts(assets *a);
struct shaders *assets_shaders(assets *a);
struct font *assets_font(assets *a, uint32_t id);
struct fonts *assets_fonts(assets *a);
