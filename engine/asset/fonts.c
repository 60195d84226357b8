#include "asset/fonts.h"

#include <stdlib.h>
#include <string.h>

extern const qv_file font_files[], fallback_font_files[];

asset_status fonts_set_stock(fonts *set, heap *system, const qv_file *file, const qv_file *fallback,
                             error *failure) {
  font *face;
  asset_status status = font_open(system, file ? file : font_files,
                                  fallback ? fallback : fallback_font_files, &face, failure);
  if (status != ASSET_OK) return status;
  font_close(set->loaded[BUILT_IN_FONT].face);
  set->loaded[BUILT_IN_FONT].face = face;
  return ASSET_OK;
}

bool fonts_init(fonts *set, heap *system) {
  error failure;
  set->count = 1;
  return fonts_set_stock(set, system, NULL, NULL, &failure) == ASSET_OK;
}

static void free_font(named_font *f) {
  font_close(f->face);
  free(f->bytes);
  free(f->name);
}

void fonts_free(fonts *set) {
  while (set->count) free_font(&set->loaded[--set->count]);
}

static asset_status read_font(files *game, const char *name, named_font *f, error *failure) {
  qv_file file;
  asset_status status = files_read_changed(game, name, &f->digest, &file, failure);
  if (status != ASSET_OK) return status;
  f->name = heap_copy_string(game->system, name);
  f->bytes = heap_alloc(game->system, file.size + 1); // an empty file needs an address too
  if (!f->name || !f->bytes) return asset_no_memory(failure);
  file.name = f->name;
  file.data = memcpy(f->bytes, file.data, file.size);
  return font_open(game->system, &file, NULL, &f->face, failure);
}

asset_status fonts_load(fonts *set, files *game, const char *name, uint32_t *id, error *failure) {
  for (*id = BUILT_IN_FONT + 1; *id < set->count; ++*id)
    if (strcmp(set->loaded[*id].name, name) == 0) return ASSET_OK;
  if (set->count == MAX_FONTS)
    return ASSET_FAIL(ASSET_INVALID, failure, "a game can use %d fonts at most", MAX_FONTS - 1);
  named_font added = {0};
  asset_status status = read_font(game, name, &added, failure);
  if (status == ASSET_OK)
    set->loaded[set->count++] = added;
  else
    free_font(&added);
  return status;
}

asset_status fonts_reload(fonts *set, files *game, uint32_t id, error *failure) {
  named_font *old = &set->loaded[id], fresh = {.digest = old->digest};
  asset_status status = read_font(game, old->name, &fresh, failure);
  old->digest = fresh.digest;
  free_font(status == ASSET_OK ? old : &fresh);
  if (status == ASSET_OK) *old = fresh;
  return status;
}
