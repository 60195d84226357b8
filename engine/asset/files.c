#include "asset/files.h"

#include "asset/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_MIB = 512 };

extern const qv_file stock_files[];
extern const size_t stock_files_count;

bool files_stays_inside(const char *name) {
  if (name[0] == '/' || strchr(name, '\\')) return false;
  for (const char *part = name; *part; part += strspn(part, "/")) {
    size_t length = strcspn(part, "/");
    if (length == 2 && part[0] == '.' && part[1] == '.') return false;
    part += length;
  }
  return true;
}

static const char *without_leading_dot(const char *name) {
  while (name[0] == '.' && name[1] == '/') name += 2;
  return name;
}

static const qv_file *find_file(const qv_file *list, size_t count, const char *name) {
  name = without_leading_dot(name);
  for (size_t i = 0; i < count; i++)
    if (strcmp(without_leading_dot(list[i].name), name) == 0) return &list[i];
  return NULL;
}

static bool ends_with(const char *text, const char *ending) {
  size_t length = strlen(text), tail = strlen(ending);
  return length >= tail && strcmp(text + length - tail, ending) == 0;
}

static asset_status status_of_errno(void) {
  if (errno == ENOMEM) return ASSET_NO_MEMORY;
  return errno == ENOENT || errno == ENOTDIR ? ASSET_MISSING : ASSET_INVALID;
}

static asset_status cannot_open(const char *path, error *failure) {
  asset_status status = status_of_errno();
  return ASSET_FAIL(status, failure, "cannot open the game '%s': %s", path, strerror(errno));
}

// The folder is the first `length` bytes of `path`.
static bool set_prefix(files *game, const char *path, size_t length) {
  game->prefix = heap_alloc(game->system, length + sizeof "/");
  if (!game->prefix) return false;
  memcpy(game->prefix, path, length);
  if (length && path[length - 1] != '/') game->prefix[length] = '/';
  return true;
}

static asset_status open_folder(files *game, const char *path, size_t length, error *failure) {
  if (!set_prefix(game, path, length)) return asset_no_memory(failure);
  game->folder = open(length ? game->prefix : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (game->folder < 0) return cannot_open(path, failure);
  game->kind = SOURCE_FOLDER;
  watcher_init(&game->watcher, game->system);
  return ASSET_OK;
}

static void adopt(files *game, unpacked contents) {
  game->copies = contents.files;
  game->copy_count = contents.count;
  game->kind = SOURCE_MEMORY;
}

static bool is_zip(const char *path) {
  const char *dot = strrchr(path, '.');
  return (dot && strcasecmp(dot, ".zip") == 0) || archive_has_signature(path);
}

static asset_status open_zip(files *game, const char *path, error *failure) {
  if (access(path, R_OK) != 0) return cannot_open(path, failure);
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
  struct stat info;
  if (stat(path, &info) != 0) return cannot_open(path, failure);
  if (S_ISDIR(info.st_mode)) {
    asset_status status = open_folder(game, path, strlen(path), failure);
    if (status == ASSET_OK && faccessat(game->folder, MAIN_SCRIPT, F_OK, 0) != 0 && errno == ENOENT)
      return ASSET_FAIL(ASSET_MISSING, failure, "the folder '%s' has no " MAIN_SCRIPT, path);
    return status;
  }
  if (S_ISREG(info.st_mode) && is_zip(path)) return open_zip(game, path, failure);
  if (!ends_with(path, ".lua"))
    return ASSET_FAIL(
        ASSET_INVALID, failure,
        "'%s' is not a game: give a folder with " MAIN_SCRIPT ", a .lua file or a zip", path);
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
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
    if (!files_stays_inside(file->name))
      return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is outside the game's folder", file->name);
    if (file->size > (size_t)MAX_FILE_MIB << 20)
      return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is over %d MiB", file->name, MAX_FILE_MIB);
  }
  if (!find_file(list, count, MAIN_SCRIPT))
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

static asset_status system_refused(const files *game, const char *name, error *failure) {
  return cannot_read(game, name, status_of_errno(), strerror(errno), failure);
}

static asset_status read_open_file(files *game, int descriptor, qv_file *file, error *failure) {
  struct stat info;
  if (fstat(descriptor, &info) != 0) return system_refused(game, file->name, failure);
  if (S_ISDIR(info.st_mode))
    return cannot_read(game, file->name, ASSET_MISSING, "it is a folder", failure);
  if (!S_ISREG(info.st_mode))
    return cannot_read(game, file->name, ASSET_INVALID, "it is not a plain file", failure);
  if (info.st_size > (off_t)MAX_FILE_MIB << 20)
    return cannot_read(game, file->name, ASSET_INVALID, "it is too large", failure);
  size_t size = (size_t)info.st_size;
  if (!buffer_reserve(game->system, &game->contents, size + 1)) return asset_no_memory(failure);
  file->data = game->contents.data;
  while (file->size < size) {
    ssize_t got = read(descriptor, (char *)game->contents.data + file->size, size - file->size);
    if (got == 0) break;
    if (got > 0) file->size += (size_t)got;
    if (got < 0 && errno != EINTR) return system_refused(game, file->name, failure);
  }
  return ASSET_OK;
}

asset_status files_peek(files *game, const char *name, qv_file *file, error *failure) {
  // Without O_NONBLOCK, a named pipe would hang the game here.
  int descriptor = openat(game->folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return system_refused(game, name, failure);
  *file = (qv_file){.name = name};
  asset_status status = read_open_file(game, descriptor, file, failure);
  close(descriptor);
  return status;
}

static asset_status read_from_folder(files *game, const char *name, qv_file *file, error *failure) {
  asset_status status = files_peek(game, name, file, failure);
  if (status == ASSET_NO_MEMORY) return status;
  bool noted = watcher_note(&game->watcher, name, status == ASSET_OK ? file : NULL);
  return noted ? status : asset_no_memory(failure);
}

asset_status files_read(files *game, const char *name, qv_file *file, error *failure) {
  if (!files_stays_inside(name))
    return ASSET_FAIL(ASSET_INVALID, failure,
                      "'%s' must be a path inside the game's folder, with / between its parts",
                      name);
  if (game->kind == SOURCE_FOLDER) return read_from_folder(game, name, file, failure);
  const qv_file *copy = find_file(game->copies, game->copy_count, name);
  if (!copy) return cannot_read(game, name, ASSET_MISSING, "the game has no such file", failure);
  *file = *copy;
  return ASSET_OK;
}

asset_status files_read_asset(files *game, const char *name, qv_file *file, error *failure) {
  asset_status status = files_read(game, name, file, failure);
  if (status != ASSET_MISSING) return status;
  const qv_file *stock = find_file(stock_files, stock_files_count, name);
  if (!stock)
    return ASSET_FAIL(ASSET_MISSING, failure,
                      "cannot find '%s' in the game's folder or among the stock assets", name);
  *file = *stock;
  return ASSET_OK;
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
  if (game->kind == SOURCE_FOLDER) close(game->folder);
  free(game->prefix);
  free(game->main_script);
  free(game->copies);
  buffer_free(&game->contents);
  *game = (files){.system = game->system};
}
