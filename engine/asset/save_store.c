#include "asset/save_store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *absolute_variable(const char *name) {
  const char *value = getenv(name);
  return value && value[0] == '/' ? value : NULL;
}

bool save_store_open(save_store *store, heap *system, const char *root) {
  *store = (save_store){.system = system};
  const char *suffix = "";
  if (!root || !root[0]) root = absolute_variable("XDG_DATA_HOME");
  if (!root) {
    root = absolute_variable("HOME");
    suffix = "/.local/share";
  }
  if (!root) return true;
  size_t size = strlen(root) + strlen(suffix) + 1;
  store->root = heap_alloc(system, size);
  if (store->root) snprintf(store->root, size, "%s%s", root, suffix);
  return store->root != NULL;
}

void save_store_close(save_store *store) {
  free(store->root);
  buffer_free(&store->bytes);
}

bool is_plain_file_name(const char *name) {
  bool plain = name[0] && name[0] != '.' && !strpbrk(name, "/\\:*?\"<>|");
  for (const char *c = name; *c; c++) plain = plain && (unsigned char)*c >= ' ';
  return plain;
}

static bool fail_with_errno(error *failure) { return error_set(failure, "%s", strerror(errno)); }

static bool fits_path(int length) {
  errno = ENAMETOOLONG;
  return length < PATH_MAX;
}

static asset_status read_whole(save_store *store, int file, size_t *size, error *failure) {
  struct stat status;
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
    return ASSET_FAIL(ASSET_INVALID, failure, "it is not a file");
  if (status.st_size > 2 * SAVE_MAX_BYTES) // an editor may have added a CR to each line
    return ASSET_FAIL(ASSET_INVALID, failure, "it is larger than a save can be");
  size_t expected = (size_t)status.st_size;
  if (!buffer_reserve(store->system, &store->bytes, expected + 1)) return ASSET_NO_MEMORY;
  for (*size = 0; *size < expected;) {
    ssize_t count = read(file, (char *)store->bytes.data + *size, expected - *size);
    if (count == 0) break;
    if (count > 0) *size += (size_t)count;
    if (count < 0 && errno != EINTR) {
      fail_with_errno(failure);
      return ASSET_INVALID;
    }
  }
  return ASSET_OK;
}

static asset_status read_file(save_store *store, const char *game, const char *name, size_t *size,
                              error *failure) {
  if (!store->root) return ASSET_MISSING;
  char path[PATH_MAX];
  int file = -1;
  if (fits_path(snprintf(path, sizeof path, "%s/%s/%s.save", store->root, game, name)))
    file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // opening a pipe must not wait
  if (file < 0) {
    if (errno == ENOENT || errno == ENOTDIR) return ASSET_MISSING;
    fail_with_errno(failure);
    return ASSET_INVALID;
  }
  asset_status status = read_whole(store, file, size, failure);
  close(file);
  return status;
}

// Makes what is missing of the path. Returns -1 on failure.
static int open_folder(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    bool exists = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST;
    *slash = '/';
    if (!exists) return -1;
  }
  return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool write_whole(int file, const char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(file, bytes + done, size - done);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return fsync(file) == 0;
}

static bool replace_file(int folder, const char *name, const char *bytes, size_t size,
                         error *failure) {
  char draft[SAVE_MAX_NAME + 16], target[SAVE_MAX_NAME + 16];
  snprintf(draft, sizeof draft, ".%s.new", name);
  snprintf(target, sizeof target, "%s.save", name);
  unlinkat(folder, draft, 0); // left by a process that was killed
  int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return fail_with_errno(failure);
  bool ok = write_whole(file, bytes, size) || fail_with_errno(failure);
  if (close(file) != 0 && ok) ok = fail_with_errno(failure);
  if (ok && renameat(folder, draft, folder, target) != 0) ok = fail_with_errno(failure);
  if (ok)
    fsync(folder);
  else
    unlinkat(folder, draft, 0);
  return ok;
}

static bool write_file(save_store *store, const char *game, const char *name, const char *bytes,
                       size_t size, error *failure) {
  if (!store->root) return error_set(failure, "there is no data folder; set XDG_DATA_HOME or HOME");
  char path[PATH_MAX];
  int folder = -1;
  if (fits_path(snprintf(path, sizeof path, "%s/%s/", store->root, game)))
    folder = open_folder(path);
  if (folder < 0) return fail_with_errno(failure);
  // Two copies of a game take turns with the draft. Closing the folder ends the turn.
  while (flock(folder, LOCK_EX) != 0 && errno == EINTR) continue;
  bool ok = replace_file(folder, name, bytes, size, failure);
  close(folder);
  return ok;
}

static asset_status ask_tap(save_store *store, save_access *access, error *failure) {
  store->tap.answer(store->tap.user, access);
  if (access->status != ASSET_OK) error_set(failure, "%s", access->bytes);
  return access->status;
}

static void tell_tap(save_store *store, save_access access, const error *failure) {
  if (access.status == ASSET_INVALID) {
    access.bytes = failure->text;
    access.size = strlen(failure->text);
  }
  if (store->tap.observe) store->tap.observe(store->tap.user, &access);
}

asset_status save_store_read(save_store *store, const char *game, const char *name, size_t *size,
                             error *failure) {
  save_access access = {.name = name, .bytes = ""};
  if (store->tap.answer) {
    if (ask_tap(store, &access, failure) != ASSET_OK) return access.status;
    if (!buffer_reserve(store->system, &store->bytes, access.size + 1)) return ASSET_NO_MEMORY;
    memcpy(store->bytes.data, access.bytes, access.size);
    *size = access.size;
    return ASSET_OK;
  }
  access.status = read_file(store, game, name, size, failure);
  if (access.status == ASSET_OK) {
    access.bytes = store->bytes.data;
    access.size = *size;
  }
  tell_tap(store, access, failure);
  return access.status;
}

bool save_store_write(save_store *store, const char *game, const char *name, const char *bytes,
                      size_t size, error *failure) {
  save_access access = {.writes = true, .name = name, .bytes = ""};
  if (store->tap.answer) return ask_tap(store, &access, failure) == ASSET_OK;
  access.status = write_file(store, game, name, bytes, size, failure) ? ASSET_OK : ASSET_INVALID;
  tell_tap(store, access, failure);
  return access.status == ASSET_OK;
}
