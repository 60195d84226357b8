#include "asset/files.h"

#include "asset/archive.h"
#include "asset/folder.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_MIB = 512 };

extern const qv_file stock_files[];
extern const size_t stock_files_count;

static const char *without_leading_dot(const char *name) {
  while (name[0] == '.' && name[1] == '/') name += 2;
  return name;
}

// The file of that very name, or else the first that is as like it as `least`.
static const qv_file *find_file(const qv_file *list, size_t count, const char *name,
                                likeness least) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(list[i].name, name) == 0) return &list[i];
  for (size_t i = 0; i < count; i++)
    if (name_compare(list[i].name, name) >= least) return &list[i];
  return NULL;
}

// Refused on every system, so that a game made on one runs on the others.
static asset_status wrong_case(const char *name, const char *real, error *failure) {
  return ASSET_FAIL(ASSET_INVALID, failure,
                    "there is no '%s', but there is '%s'; letter case must match", name, real);
}

// Leaves `failure` alone if the file is missing.
static asset_status read_from_list(const qv_file *list, size_t count, const char *name,
                                   qv_file *file, error *failure) {
  const qv_file *found = find_file(list, count, name, NAMES_MATCH);
  if (found) {
    *file = *found;
    return ASSET_OK;
  }
  found = find_file(list, count, name, NAMES_DIFFER_IN_CASE);
  return found ? wrong_case(name, found->name, failure) : ASSET_MISSING;
}

static asset_status status_for(int cause) {
  if (cause == ENOMEM) return ASSET_NO_MEMORY;
  return cause == ENOENT || cause == ENOTDIR || cause == EISDIR ? ASSET_MISSING : ASSET_INVALID;
}

static asset_status cannot_open(const char *path, error *failure) {
  asset_status status = status_for(errno);
  return ASSET_FAIL(status, failure, "cannot open the game '%s': %s", path, strerror(errno));
}

// The folder is the first `length` bytes of `path`.
static bool set_prefix(files *game, const char *path, size_t length) {
  game->prefix = heap_alloc(game->system, length + sizeof "/");
  if (!game->prefix) return false;
  memcpy(game->prefix, path, length);
  if (*path_leaf(game->prefix)) game->prefix[length] = '/';
  return true;
}

static asset_status open_folder(files *game, const char *path, size_t length, error *failure) {
  if (!set_prefix(game, path, length)) return asset_no_memory(failure);
  char root[MAX_PATH_BYTES];
  if (!path_resolve(length ? game->prefix : ".", root)) return cannot_open(path, failure);
  game->root = heap_copy_string(game->system, root);
  if (!game->root) return asset_no_memory(failure);
  folder_handle readable;
  if (!folder_open(&readable, game->root)) return cannot_open(path, failure);
  folder_close(&readable);
  game->kind = SOURCE_FOLDER;
  watcher_init(&game->watcher, game->system);
  return ASSET_OK;
}

static void adopt(files *game, unpacked contents) {
  game->copies = contents.files;
  game->copy_count = contents.count;
  game->kind = SOURCE_MEMORY;
}

static asset_status open_zip(files *game, const char *path, error *failure) {
  if (!set_prefix(game, path, strlen(path))) return asset_no_memory(failure);
  unpacked contents;
  asset_status status = archive_read_path(game->system, path, &contents, failure);
  if (status == ASSET_OK) adopt(game, contents);
  return status;
}

asset_status files_open_zip(files *game, const void *bytes, size_t size, error *failure) {
  files_close(game);
  unpacked contents;
  asset_status status = archive_read_bytes(game->system, bytes, size, &contents, failure);
  if (status == ASSET_OK) adopt(game, contents);
  return status;
}

static asset_status open_game(files *game, const char *path, error *failure) {
  file_kind kind = file_look(path, NULL);
  if (kind == FILE_NONE) return cannot_open(path, failure);
  if (kind == FILE_FOLDER) {
    asset_status status = open_folder(game, path, strlen(path), failure);
    char real[MAX_PATH_BYTES];
    if (status == ASSET_OK && folder_find(game->root, MAIN_SCRIPT, real) == NAMES_DIFFER &&
        file_look(folder_path(game->root, ".", real), NULL) != FILE_NONE)
      return ASSET_FAIL(ASSET_MISSING, failure, "the folder '%s' has no " MAIN_SCRIPT, path);
    return status;
  }
  if (kind == FILE_PLAIN && (has_extension(path, ".zip") || archive_has_signature(path)))
    return open_zip(game, path, failure);
  if (!is_script_name(path))
    return ASSET_FAIL(
        ASSET_INVALID, failure,
        "'%s' is not a game: give a folder with " MAIN_SCRIPT ", a .lua file or a zip", path);
  const char *name = path_leaf(path);
  game->main_script = heap_copy_string(game->system, name);
  if (!game->main_script) return asset_no_memory(failure);
  return open_folder(game, path, (size_t)(name - path), failure);
}

asset_status files_open_path(files *game, const char *path, error *failure) {
  files_close(game);
  asset_status status = open_game(game, path, failure);
  if (status != ASSET_OK) files_close(game);
  return status;
}

static asset_status check_list(const qv_file *list, size_t count, error *failure) {
  for (size_t i = 0; i < count; i++) {
    const qv_file *file = &list[i];
    if (!file->name || (file->size && !file->data))
      return ASSET_FAIL(ASSET_INVALID, failure, "file %zu has no name or no data", i + 1);
    if (!name_stays_inside(file->name))
      return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is outside the game's folder", file->name);
    if (file->size > (size_t)MAX_FILE_MIB << 20)
      return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is over %d MiB", file->name, MAX_FILE_MIB);
  }
  if (!find_file(list, count, MAIN_SCRIPT, NAMES_DIFFER_IN_CASE))
    return ASSET_FAIL(ASSET_MISSING, failure, "the game has no " MAIN_SCRIPT);
  return ASSET_OK;
}

static const void *append(char **end, const void *bytes, size_t size) {
  char *copy = *end;
  if (size) memcpy(copy, bytes, size);
  *end += size;
  return copy;
}

asset_status files_open_memory(files *game, const qv_file *list, size_t count, error *failure) {
  files_close(game);
  asset_status status = check_list(list, count, failure);
  if (status != ASSET_OK) return status;
  size_t total = count * sizeof *list;
  for (size_t i = 0; i < count; i++) total += strlen(list[i].name) + 1 + list[i].size;
  game->copies = heap_alloc(game->system, total);
  if (!game->copies) return asset_no_memory(failure);
  char *end = (char *)(game->copies + count);
  for (size_t i = 0; i < count; i++) {
    game->copies[i].name = append(&end, list[i].name, strlen(list[i].name) + 1);
    game->copies[i].data = append(&end, list[i].data, list[i].size);
    game->copies[i].size = list[i].size;
  }
  game->copy_count = count;
  game->kind = SOURCE_MEMORY;
  return ASSET_OK;
}

const char *files_main_script(const files *game) {
  return game->main_script ? game->main_script : MAIN_SCRIPT;
}

const char *files_path_prefix(const files *game) {
  return game->prefix ? without_leading_dot(game->prefix) : "";
}

static asset_status cannot_read(const files *game, const char *name, asset_status status,
                                const char *reason, error *failure) {
  return ASSET_FAIL(status, failure, "cannot read '%s%s': %s", files_path_prefix(game), name,
                    reason);
}

asset_status files_peek(files *game, const char *name, qv_file *file, error *failure) {
  bool named_by_user = game->main_script && strcmp(name, game->main_script) == 0;
  if (!named_by_user && folder_leads_out(game->root, name))
    return cannot_read(game, name, ASSET_INVALID,
                       "a symbolic link leads to nothing inside the game's folder", failure);
  char path[MAX_PATH_BYTES];
  *file = (qv_file){.name = name};
  int cause = read_whole_file(game->system, folder_path(game->root, name, path),
                              (size_t)MAX_FILE_MIB << 20, &game->contents, &file->size);
  file->data = game->contents.data;
  if (!cause) return ASSET_OK;
  if (cause == EFBIG)
    return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is over %d MiB", name, MAX_FILE_MIB);
  const char *reason = cause == EISDIR   ? "it is a folder"
                       : cause == ENODEV ? "it is not a plain file"
                                         : strerror(cause);
  return cannot_read(game, name, status_for(cause), reason, failure);
}

static asset_status read_from_folder(files *game, const char *name, qv_file *file, error *failure) {
  char real[MAX_PATH_BYTES];
  bool misspelt = folder_find(game->root, name, real) == NAMES_DIFFER_IN_CASE &&
                  !folder_leads_out(game->root, real);
  asset_status status =
      misspelt ? wrong_case(name, real, failure) : files_peek(game, real, file, failure);
  if (status == ASSET_NO_MEMORY) return status;
  file->name = name;
  // Renaming a file to mend its case must count as a change.
  const char *watched = name_compare(name, real) == NAMES_MATCH ? real : name;
  const qv_file *found = status == ASSET_OK ? file : NULL;
  if (game->tap.observe) game->tap.observe(game->tap.user, watched, found);
  return watcher_note(&game->watcher, watched, found) ? status : asset_no_memory(failure);
}

asset_status files_read(files *game, const char *name, qv_file *file, error *failure) {
  if (!name_stays_inside(name))
    return ASSET_FAIL(ASSET_INVALID, failure, "'%s' must be a path inside the game's folder", name);
  if (strlen(name) > MAX_NAME_BYTES)
    return ASSET_FAIL(ASSET_INVALID, failure, "a file's name must be at most %d bytes",
                      MAX_NAME_BYTES);
  if (game->kind == SOURCE_FOLDER) return read_from_folder(game, name, file, failure);
  asset_status status = read_from_list(game->copies, game->copy_count, name, file, failure);
  if (status != ASSET_MISSING) return status;
  return cannot_read(game, name, ASSET_MISSING, "the game has no such file", failure);
}

asset_status files_read_asset(files *game, const char *name, qv_file *file, error *failure) {
  asset_status status = files_read(game, name, file, failure);
  if (status == ASSET_MISSING)
    status = read_from_list(stock_files, stock_files_count, name, file, failure);
  if (status != ASSET_MISSING) return status;
  return ASSET_FAIL(ASSET_MISSING, failure,
                    "cannot find '%s' in the game's folder or among the stock assets", name);
}

asset_status files_read_changed(files *game, const char *name, uint64_t *digest, qv_file *file,
                                error *failure) {
  asset_status status = files_read_asset(game, name, file, failure);
  uint64_t before = *digest;
  *digest = file_digest(status == ASSET_OK ? file : NULL);
  return *digest == before ? ASSET_UNCHANGED : status;
}

void files_close(files *game) {
  watcher_free(&game->watcher);
  free(game->prefix);
  free(game->root);
  free(game->main_script);
  free(game->copies);
  buffer_free(&game->contents);
  *game = (files){.system = game->system};
}
