// A page has no files. What is written whole, which is the saves, goes to its storage by path.
#include "platform/files.h"

#include <emscripten.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
EM_JS(void *, page_load, (const char *path, size_t *size), {
  const bytes = Module["saves"].read(UTF8ToString(path));
  const copy = bytes ? _malloc(bytes.length + 1) : 0;
  if (copy) HEAPU8.set(bytes, copy), HEAPU32[size >>> 2] = bytes.length;
  return copy;
})
EM_JS(bool, page_store, (const char *path, const void *bytes, size_t size), {
  return Module["saves"].write(UTF8ToString(path), HEAPU8.subarray(bytes, bytes + size));
})
EM_JS(void, page_remove, (const char *path), { Module["saves"].remove(UTF8ToString(path)); })
EM_JS(bool, page_name_at, (const char *folder, int index, char *name, size_t room), {
  const found = Module["saves"].list(UTF8ToString(folder))[index];
  if (found) stringToUTF8(found, name, room);
  return !!found;
})
// clang-format on

FILE *file_open_plain(const char *path, uint64_t *size) {
  size_t length = 0;
  void *bytes = page_load(path, &length);
  errno = ENOENT;
  FILE *file = bytes ? fmemopen(NULL, length + 1, "w+") : NULL;
  if (file) {
    fwrite(bytes, 1, length, file);
    rewind(file);
  }
  free(bytes);
  *size = length;
  return file;
}

bool file_replace(const char *path, const char *draft, const file_part *parts, int count,
                  bool executable) {
  (void)draft, (void)executable;
  errno = count == 1 ? ENOSPC : ENOTSUP;
  return count == 1 && page_store(path, parts->bytes, parts->size);
}

bool file_remove(const char *path) {
  page_remove(path);
  return true;
}

bool folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
  char name[MAX_LEAF_BYTES];
  for (int i = 0; page_name_at(path, i, name, sizeof name) && visit(user, name);) i++;
  return true;
}

bool folders_make_for(const char *path, bool private) {
  (void)path, (void)private;
  return true;
}

bool user_data_folder(char path[MAX_PATH_BYTES]) {
  return snprintf(path, MAX_PATH_BYTES, "quiver") > 0;
}

// The rest serve games in folders, and a page's game is always a zip.

file_kind file_look_at_link(const char *path) {
  (void)path;
  errno = ENOENT;
  return FILE_NONE;
}

bool path_resolve(const char *path, char real[MAX_PATH_BYTES]) {
  (void)path;
  *real = '\0';
  errno = ENOENT;
  return false;
}
