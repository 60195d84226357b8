// What one game loads: its files, images, sounds and fonts. It is all outside the arena, so the
// simulation knows each only by its id.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

typedef struct assets assets;

assets *assets_create(heap *system); // NULL when memory is short
void assets_destroy(assets *a);      // accepts NULL

// `path` is a folder with main.lua, a zip, or one .lua file, whose folder is then the game's.
// After a failure no game is open, and any of these calls may be tried again.
asset_status assets_open_path(assets *a, const char *path, error *failure);
// The files are copied. One of them must be main.lua.
asset_status assets_open_memory(assets *a, const qv_file *list, size_t count, error *failure);
asset_status assets_open_zip(assets *a, const void *bytes, size_t size, error *failure);

// The name to give assets_read.
const char *assets_main_script(const assets *a);

// What goes before a name to make the path in `file:line:`, such as "scripts/dodge/". May be "".
const char *assets_path_prefix(const assets *a);

// Reads one of the game's own files, never a stock one. The bytes last until the next read or
// image load, and need no freeing.
asset_status assets_read(assets *a, const char *name, qv_file *file, error *failure);

// Looks in the game's folder, then among the stock assets. Ids count from 1 and never change.
asset_status assets_load_image(assets *a, const char *name, uint32_t *id, error *failure);
const char *assets_image_name(const assets *a, uint32_t id); // NULL unless the id is an image's

// The same for a WAV or Ogg Vorbis file. Sounds have ids of their own.
asset_status assets_load_sound(assets *a, const char *name, uint32_t *id, error *failure);
struct sounds *assets_sounds(assets *a);

// The same for a font. The built-in one has id 0.
asset_status assets_load_font(assets *a, const char *name, uint32_t *id, error *failure);

// See watcher_poll.
bool assets_changed(assets *a, double now);

// Replaces each image, sound and font whose file has changed, under its old id. A broken one stays
// as it was and goes to `complain`, once. Returns whether a font was replaced.
typedef void complaint_fn(void *user, const error *cause);
bool assets_reload(assets *a, complaint_fn *complain, void *user);

// The names of those that the last reload replaced; NULL past the last.
const char *assets_reloaded_at(const assets *a, uint32_t index);
void assets_forget_reloaded(assets *a);

// The parts that drawing works with.
struct atlas *assets_atlas(assets *a);
struct images *assets_images(assets *a);
struct font *assets_font(assets *a, uint32_t id);
