#include "asset/manifest.h"

#include "asset/archive.h"
#include "asset/folder.h"
#include "asset/formats.h"
#include "asset/map_links.h"
#include "asset/sheets.h"
#include "base/text.h"

#include <quiver/pack.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct gatherer {
  manifest *list;
  files *game;
  file_info output; // zeroed if there is none yet
  error *failure;
  char *path; // room for one, kept here because the walk recurses
} gatherer;

// A folder on the way down from the game's, to notice a link that leads back up.
typedef struct ancestor {
  file_info info;
  const struct ancestor *parent;
} ancestor;

static qv_file *file_at(const manifest *list, size_t i) { return (qv_file *)list->files.data + i; }

static bool is_listed(const manifest *list, const char *name) {
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(file_at(list, i)->name, name) == 0) return true;
  return false;
}

// Hidden, or an editor's backup.
static bool is_private(const char *name) {
  return !*name || name[0] == '.' || strstr(name, "/.") || name[strlen(name) - 1] == '~';
}

static bool is_editor_stub(const qv_file *file) {

  return is_script_name(file->name) && strcmp(file->name, MAIN_SCRIPT) != 0 &&
         file_starts_with(file, "---@meta");
}

static bool is_packed_page(const qv_file *file) {
  size_t length = strlen(QV_PAGE_MARK);
  return file->size >= length && file_has_bytes(file, file->size - length, QV_PAGE_MARK, length);
}

static asset_status add(const gatherer *g, const qv_file *file) {
  if (is_editor_stub(file) || archive_is_marked(file) || is_packed_page(file)) return ASSET_OK;
  manifest *list = g->list;
  list->total_size += file->size;
  if (list->count == ARCHIVE_MAX_ENTRIES || list->total_size > (size_t)ARCHIVE_MAX_MIB << 20)
    return ASSET_FAIL(ASSET_INVALID, g->failure, "the game has over %d files or over %d MiB",
                      ARCHIVE_MAX_ENTRIES, ARCHIVE_MAX_MIB);
  heap *system = g->game->system;
  if (!buffer_reserve(system, &list->files, (list->count + 1) * sizeof *file))
    return asset_no_memory(g->failure);
  char *name = heap_alloc(system, strlen(file->name) + 1 + file->size);
  if (!name) return asset_no_memory(g->failure);
  char *data = name + snprintf(name, strlen(file->name) + 1, "%s", file->name) + 1;
  if (file->size) memcpy(data, file->data, file->size);
  *file_at(list, list->count++) = (qv_file){name, data, file->size};
  return ASSET_OK;
}

static asset_status read_and_add(const gatherer *g, const char *name, const char *packed_name) {
  qv_file file;
  asset_status status = files_read(g->game, name, &file, g->failure);
  file.name = packed_name;
  return status == ASSET_OK ? add(g, &file) : status;
}

static asset_status cannot_list(const gatherer *g, const char *name, const char *reason) {
  return ASSET_FAIL(ASSET_INVALID, g->failure, "cannot read '%s%s': %s", files_path_prefix(g->game),
                    name, reason);
}

static file_kind look_at(const gatherer *g, const char *name, file_info *info) {
  return file_look(folder_path(g->game->root, name, g->path), info);
}

// `name` has room for MAX_PATH_BYTES, and is "" for the game's own folder.
static asset_status add_entry(const gatherer *g, char *name, const ancestor *above);

typedef struct folder_walk {
  const gatherer *gatherer;
  char *name;
  size_t length; // of the folder's own name
  const ancestor *folder;
  asset_status status;
} folder_walk;

static bool add_leaf(void *user, const char *leaf) {
  folder_walk *w = user;
  if (is_private(leaf)) return true;
  size_t room = MAX_PATH_BYTES - w->length;
  bool fits =
      (size_t)snprintf(w->name + w->length, room, "%s%s", w->length ? "/" : "", leaf) < room;
  w->status = fits ? add_entry(w->gatherer, w->name, w->folder)
                   : cannot_list(w->gatherer, leaf, "its path is too long");
  return w->status == ASSET_OK;
}

static asset_status add_entry(const gatherer *g, char *name, const ancestor *above) {
  ancestor self = {.parent = above};
  file_kind kind = look_at(g, name, &self.info);
  if (kind == FILE_NONE) return cannot_list(g, name, strerror(errno));
  if (is_same_file(&self.info, &g->output)) return ASSET_OK;
  if (kind == FILE_PLAIN) return read_and_add(g, name, name);
  if (kind != FILE_FOLDER) return ASSET_OK;
  for (; above; above = above->parent)
    if (is_same_file(&above->info, &self.info))
      return cannot_list(g, name, "it is a link to a folder that holds it");
  folder_walk walk = {g, name, strlen(name), &self, ASSET_OK};
  bool listed = folder_list(folder_path(g->game->root, name, g->path), add_leaf, &walk);
  return listed ? walk.status : cannot_list(g, name, strerror(errno));
}

static asset_status add_if_present(const gatherer *g, const char *given) {
  char name[MAX_PATH_BYTES];
  if (!name_stays_inside(given) || folder_find(g->game->root, given, name) != NAMES_MATCH)
    return ASSET_OK;
  file_info info;
  if (is_private(name) || is_listed(g->list, name) || look_at(g, name, &info) != FILE_PLAIN ||
      is_same_file(&info, &g->output))
    return ASSET_OK;
  return read_and_add(g, name, name);
}

// Adds what a string may name: a file, a part of a sheet, or a module.
static asset_status add_named(const gatherer *g, const char *text, size_t length) {
  char name[MAX_LEAF_BYTES + sizeof "/init.lua"];
  for (; length > 2 && memcmp(text, "./", 2) == 0; length -= 2) text += 2;
  if (length >= MAX_LEAF_BYTES) return ASSET_OK;
  memcpy(name, text, length);
  name[length] = '\0';
  asset_status status = add_if_present(g, name);
  char sheet_file[MAX_NAME_BYTES + 2];
  if (status == ASSET_OK && sheet_split_name(name, sheet_file))
    status = add_if_present(g, sheet_file);
  for (char *dot = name; (dot = strchr(dot, '.'));) *dot = '/';
  static const char *const endings[] = {".lua", "/init.lua"};
  for (size_t i = 0; status == ASSET_OK && i < COUNT_OF(endings); i++) {
    snprintf(name + length, sizeof name - length, "%s", endings[i]);
    status = add_if_present(g, name);
  }
  return status;
}

// Other data has the same extensions, so a file that is no sheet is no fault.
static asset_status add_image_of_sheet(const gatherer *g, const qv_file *file) {
  sheet contents = {0};
  char image_name[MAX_NAME_BYTES + 1];
  asset_status status = sheet_parse(g->game->system, file, &contents, g->failure);
  if (status == ASSET_OK)
    status = sheets_find_image(g->game, file->name, &contents, image_name, g->failure);
  sheet_free(&contents);
  if (status == ASSET_OK) return add_if_present(g, image_name);
  return status == ASSET_NO_MEMORY ? status : ASSET_OK;
}

static asset_status add_linked(const void *g, const char *name) { return add_if_present(g, name); }

// A lone script may lie in any folder, so it takes along only what its strings name.
static asset_status add_lone_script(const gatherer *g) {
  asset_status status = read_and_add(g, files_main_script(g->game), MAIN_SCRIPT);
  for (size_t i = 0; status == ASSET_OK && i < g->list->count; i++) {
    qv_file file = *file_at(g->list, i);
    if (is_sheet_name(file.name)) status = add_image_of_sheet(g, &file);
    if (status == ASSET_OK)
      status = map_visit_links(g->game->system, &file, add_linked, g, g->failure);
    if (!is_script_name(file.name)) continue;
    const char *end = (const char *)file.data + file.size;
    for (const char *at = file.data; status == ASSET_OK && at < end; at++) {
      const char *close = *at == '"' || *at == '\'' ? memchr(at + 1, *at, end - at - 1) : NULL;
      if (close) status = add_named(g, at + 1, close - at - 1);
    }
  }
  return status;
}

static asset_status add_copies(const gatherer *g) {
  asset_status status = ASSET_OK;
  for (size_t i = 0; status == ASSET_OK && i < g->game->copy_count; i++) {
    const qv_file *file = &g->game->copies[i];
    if (!is_private(file->name) && !is_listed(g->list, file->name)) status = add(g, file);
  }
  return status;
}

static bool is_in_tests(const qv_file *file) { return text_starts_with(file->name, "tests/"); }

// A folder of that name may be a part of the game, unless a script in it uses quiver.test.
static void drop_tests(manifest *list) {
  static const char mark[] = "quiver.test";
  bool found = false;
  for (size_t i = 0; i < list->count && !found; i++) {
    const qv_file *file = file_at(list, i);
    found = is_in_tests(file) && is_script_name(file->name) &&
            bytes_find(file->data, file->size, mark, strlen(mark));
  }
  if (!found) return;
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    if (is_in_tests(file_at(list, i)))
      free((char *)file_at(list, i)->name);
    else
      *file_at(list, kept++) = *file_at(list, i);
  }
  list->count = kept;
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const qv_file *)a)->name, ((const qv_file *)b)->name);
}

asset_status manifest_gather(manifest *list, files *game, const char *output, error *failure) {
  char name[MAX_PATH_BYTES] = "", path[MAX_PATH_BYTES];
  gatherer g = {.list = list, .game = game, .failure = failure, .path = path};
  file_info info;
  if (output && file_look(output, &info) == FILE_PLAIN) g.output = info;
  asset_status status = game->kind == SOURCE_MEMORY ? add_copies(&g)
                        : game->main_script         ? add_lone_script(&g)
                                                    : add_entry(&g, name, NULL);
  if (status != ASSET_OK) return status;
  if (!is_listed(list, MAIN_SCRIPT))
    return ASSET_FAIL(ASSET_MISSING, failure,
                      "the game has no " MAIN_SCRIPT " to pack; letter case must match");
  drop_tests(list);
  qsort(list->files.data, list->count, sizeof(qv_file), by_name);
  return ASSET_OK;
}

void manifest_free(manifest *list) {
  for (size_t i = 0; i < list->count; i++) free((char *)file_at(list, i)->name);
  buffer_free(&list->files);
  *list = (manifest){0};
}
