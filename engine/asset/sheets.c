#include "asset/sheets.h"

#include <stdio.h>
#include <stdlib.h>

void sheets_init(sheets *set, images *pictures) {
  *set =
      (sheets){pictures, {.system = pictures->atlas->system, .record_size = sizeof(loaded_sheet)}};
}

void sheets_free(sheets *set) {
  for (uint32_t id = 1; id <= set->loaded.count; id++) {
    free(sheets_at(set, id)->name);
    sheet_free(&sheets_at(set, id)->contents);
  }
  key_map_free(&set->loaded);
}

static const char *last_part(const char *name) {
  for (size_t length; name[length = strcspn(name, NAME_SEPARATORS)];) name += length + 1;
  return name;
}

// The recorded name is often an artist's own path. So these are tried in turn, from the sheet's
// folder: that name, the sheet's own with .png, and the recorded one without its folders.
asset_status sheets_find_image(files *game, const char *name, const sheet *contents,
                               char path[MAX_NAME_BYTES + 1], error *failure) {
  const char *recorded = sheet_name(contents, contents->image), *own = last_part(name);
  char twin[MAX_NAME_BYTES + 8];
  (void)snprintf(twin, sizeof twin, "%.*s.png", (int)(strrchr(own, '.') - own), own);
  const char *const guesses[] = {recorded, twin, last_part(recorded)};
  error cause = {""};
  for (size_t i = 0; i < COUNT_OF(guesses); i++) {
    if (!name_beside(name, guesses[i], path)) continue;
    qv_file file;
    asset_status status = files_read(game, path, &file, failure);
    if (status == ASSET_OK || status == ASSET_NO_MEMORY) return status;
    if (status == ASSET_INVALID) cause = *failure;
  }
  if (*cause.text)
    return ASSET_FAIL(ASSET_INVALID, failure, "the image of '%s': %s", name, cause.text);
  bool has_other = *recorded && strcmp(recorded, twin) != 0;
  return ASSET_FAIL(
      ASSET_MISSING, failure, "cannot find the image of '%s': put '%s'%s%s%s beside it", name, twin,
      has_other ? " or '" : "", has_other ? last_part(recorded) : "", has_other ? "'" : "");
}

static asset_status check_cells_fit(const sheets *set, loaded_sheet *s, error *failure) {
  const image *picture = images_at(set->images, s->image);
  s->image_revision = picture->revision;
  for (uint32_t i = 0; i < s->contents.cell_count; i++) {
    const sheet_cell *c = sheet_cell_at(&s->contents, i);
    if (c->x + (c->rotated ? c->height : c->width) > picture->place.width ||
        c->y + (c->rotated ? c->width : c->height) > picture->place.height)
      return ASSET_FAIL(ASSET_INVALID, failure, "%s:%u: '%s' lies outside '%s', which is %d x %d",
                        s->name, c->line, sheet_name(&s->contents, c->name), picture->name,
                        picture->place.width, picture->place.height);
  }
  return ASSET_OK;
}

// A sheet that waits for its image is tried again, but complains only once.
static asset_status read_sheet(sheets *set, files *game, loaded_sheet *target, error *failure) {
  qv_file file;
  uint64_t before = target->digest;
  if (target->waits) target->digest = 0;
  asset_status status = files_read_changed(game, target->name, &target->digest, &file, failure);
  if (status != ASSET_OK) return status;
  loaded_sheet fresh = {target->name, target->id, target->revision + 1, .digest = target->digest};
  status = sheet_parse(game->system, &file, &fresh.contents, failure);
  target->waits = status == ASSET_OK;
  char path[MAX_NAME_BYTES + 1];
  if (status == ASSET_OK)
    status = sheets_find_image(game, fresh.name, &fresh.contents, path, failure);
  if (status == ASSET_OK) status = images_load(set->images, game, path, &fresh.image, failure);
  if (status == ASSET_OK) status = check_cells_fit(set, &fresh, failure);
  sheet_free(status == ASSET_OK ? &target->contents : &fresh.contents);
  if (status == ASSET_OK) *target = fresh;
  return status != ASSET_OK && target->digest == before ? ASSET_UNCHANGED : status;
}

asset_status sheets_load(sheets *set, files *game, const char *name, uint32_t *id, error *failure) {
  uint64_t key;
  const loaded_sheet *known = key_map_find_name(&set->loaded, name, &key);
  if (!known) {
    if (!key_map_reserve(&set->loaded)) return asset_no_memory(failure);
    loaded_sheet added = {heap_copy_string(game->system, name), .id = set->loaded.count + 1};
    asset_status status =
        added.name ? read_sheet(set, game, &added, failure) : asset_no_memory(failure);
    if (status != ASSET_OK) {
      free(added.name);
      return status;
    }
    known = key_map_add(&set->loaded, key, &added);
  }
  *id = known->id;
  return ASSET_OK;
}

asset_status sheets_reload(sheets *set, files *game, uint32_t id, error *failure) {
  return read_sheet(set, game, sheets_at(set, id), failure);
}

asset_status sheets_check_image(sheets *set, uint32_t id, error *failure) {
  loaded_sheet *s = sheets_at(set, id);
  bool is_new = s->image_revision != images_at(set->images, s->image)->revision;
  return is_new ? check_cells_fit(set, s, failure) : ASSET_OK;
}
