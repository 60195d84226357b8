#include "asset/fonts.h"

#include <stdlib.h>
#include <string.h>

extern const qv_file font_files[], fallback_font_files[], cjk_font_files[];

asset_status fonts_set_stock(fonts *set, heap *system, stock_font which, const qv_file *file,
                             error *failure) {
  const qv_file *const built_in[] = {font_files, fallback_font_files, cjk_font_files};
  font *face;
  asset_status status = font_open(system, file ? file : built_in[which], &face, failure);
  if (status != ASSET_OK) return status;
  font_close(set->loaded[which].face);
  set->loaded[which].face = face;
  return ASSET_OK;
}

bool fonts_init(fonts *set, heap *system) {
  error failure;
  for (; set->count < STOCK_FONT_COUNT; set->count++)
    if (fonts_set_stock(set, system, set->count, NULL, &failure) != ASSET_OK) return false;
  return true;
}

// cmake/Fonts.cmake counts on these ranges, to leave the font out of most web pages.
static bool is_east_asian(uint32_t code) {
  return (code >= 0x2E80 && code <= 0x312F) || (code >= 0x3190 && code <= 0x9FFF) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0xFE30 && code <= 0xFE6F) ||
         (code >= 0xFF00 && code <= 0xFFEF);
}

bool fonts_find_character(const fonts *set, uint32_t wanted, uint32_t code, uint32_t *id) {
  const uint32_t order[] = {wanted, BUILT_IN_FONT, FALLBACK_FONT, CJK_FONT};
  for (size_t i = 0; i < COUNT_OF(order) - !is_east_asian(code); i++) {
    *id = order[i];
    if (font_glyph(set->loaded[*id].face, code)) return true;
  }
  *id = BUILT_IN_FONT;
  return false;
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
  return font_open(game->system, &file, &f->face, failure);
}

asset_status fonts_load(fonts *set, files *game, const char *name, uint32_t *id, error *failure) {
  for (*id = STOCK_FONT_COUNT; *id < set->count; ++*id)
    if (strcmp(set->loaded[*id].name, name) == 0) return ASSET_OK;
  if (set->count == MAX_FONTS)
    return ASSET_FAIL(ASSET_INVALID, failure, "a game can use %d fonts at most", MAX_GAME_FONTS);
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
