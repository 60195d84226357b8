#define _FILE_OFFSET_BITS 64
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static uint64_t nanoseconds(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static file_kind kind_of(mode_t mode) {
  if (S_ISREG(mode)) return FILE_PLAIN;
  return S_ISDIR(mode) ? FILE_FOLDER : S_ISLNK(mode) ? FILE_LINK : FILE_OTHER;
}

static int open_folder(const char *path) { return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

bool folder_open(folder_handle *folder, const char *path) {
  *folder = (folder_handle){path, open_folder(path)};
  return folder->descriptor >= 0;
}

void folder_close(const folder_handle *folder) { close(folder->descriptor); }

file_kind file_look(const char *path, file_info *info) {
  return file_look_in(&(folder_handle){.descriptor = AT_FDCWD}, path, info);
}

file_kind file_look_in(const folder_handle *folder, const char *name, file_info *info) {
  struct stat found;
  if (fstatat(folder->descriptor, name, &found, 0) != 0) return FILE_NONE;
  if (info)
    *info = (file_info){(uint64_t)found.st_size, found.st_dev, found.st_ino,
                        nanoseconds(found.st_mtim), nanoseconds(found.st_ctim)};
  return kind_of(found.st_mode);
}

file_kind file_look_at_link(const char *path) {
  struct stat found;
  return lstat(path, &found) == 0 ? kind_of(found.st_mode) : FILE_NONE;
}

const char *path_leaf(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_resolve(const char *path, char real[MAX_PATH_BYTES]) { return realpath(path, real); }

static const char *folder_of(const char *path, char copy[MAX_PATH_BYTES]) {
  snprintf(copy, MAX_PATH_BYTES, "%s", path);
  return dirname(copy);
}

bool file_is_writable(const char *path) {
  char copy[MAX_PATH_BYTES];
  return access(path, W_OK) == 0 || (errno == ENOENT && access(folder_of(path, copy), W_OK) == 0);
}

FILE *file_open(const char *path, const char *mode) { return fopen(path, mode); }

FILE *file_open_plain(const char *path, uint64_t *size) {
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0) return NULL;
  struct stat found;
  FILE *file = NULL;
  if (fstat(descriptor, &found) == 0) {
    *size = (uint64_t)found.st_size;
    errno = S_ISDIR(found.st_mode) ? EISDIR : ENODEV;
    if (S_ISREG(found.st_mode)) file = fdopen(descriptor, "rb");
  }
  if (!file) close(descriptor);
  return file;
}

// A device such as /dev/null has no size to set.
bool file_set_size(FILE *file, uint64_t size) {
  return fflush(file) == 0 && (ftruncate(fileno(file), (off_t)size) == 0 || errno == EINVAL);
}

bool file_remove(const char *path) { return unlink(path) == 0; }

static bool write_draft(const char *draft, const file_part *parts, int count, mode_t mode) {
  unlink(draft); // left by a process that was killed
  int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!file) {
    if (descriptor >= 0) close(descriptor);
    return false;
  }
  bool ok = true;
  for (int i = 0; ok && i < count; i++)
    ok = !parts[i].size || fwrite(parts[i].bytes, parts[i].size, 1, file) == 1;
  ok = ok && fflush(file) == 0 && fsync(descriptor) == 0;
  return fclose(file) == 0 && ok;
}

bool file_replace(const char *path, const char *draft, const file_part *parts, int count,
                  bool executable) {
  char copy[MAX_PATH_BYTES];
  // Two processes take turns with the draft. Closing the folder ends the turn.
  int folder = open_folder(folder_of(path, copy));
  while (flock(folder, LOCK_EX) != 0 && errno == EINTR) continue;
  bool ok = write_draft(draft, parts, count, executable ? 0777 : 0666) && rename(draft, path) == 0;
  int cause = errno;
  if (ok)
    fsync(folder);
  else
    unlink(draft);
  close(folder);
  errno = cause;
  return ok;
}

bool folders_make_for(const char *path, bool private) {
  char start[MAX_PATH_BYTES];
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
    snprintf(start, sizeof start, "%.*s", (int)(slash - path), path);
    if (access(start, F_OK) != 0 && mkdir(start, private ? 0700 : 0777) != 0 && errno != EEXIST)
      return false;
  }
  return true;
}

bool folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
  DIR *listing = opendir(path);
  if (!listing) return false;
  for (const struct dirent *entry; (entry = readdir(listing)) && visit(user, entry->d_name);) {
  }
  closedir(listing);
  return true;
}

static bool under_variable(const char *name, const char *rest, char path[MAX_PATH_BYTES]) {
  const char *value = getenv(name);
  return value && *value == '/' && snprintf(path, MAX_PATH_BYTES, "%s%s", value, rest) > 0;
}

bool user_data_folder(char path[MAX_PATH_BYTES]) {
#ifdef __APPLE__
  const char *usual = "/Library/Application Support";
#else
  const char *usual = "/.local/share";
#endif
  return under_variable("XDG_DATA_HOME", "", path) || under_variable("HOME", usual, path);
}
