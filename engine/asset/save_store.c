#include "asset/save_store.h"

#include "asset/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool is_plain_file_name(const char *name) {
  bool plain = name[0] && name[0] != '.' && !strpbrk(name, "/\\:*?\"<>|");
  for (const char *c = name; *c; c++) plain = plain && (unsigned char)*c >= ' ';
  return plain;
}

static bool path_of(const save_store *store, const char *game, const char *prefix, const char *name,
                    const char *extension, char path[MAX_PATH_BYTES]) {
  int length =
      snprintf(path, MAX_PATH_BYTES, "%s/%s/%s%s.%s", store->root, game, prefix, name, extension);
  errno = ENAMETOOLONG;
  return length < MAX_PATH_BYTES;
}

static asset_status read_file(save_store *store, const char *game, const char *name, size_t *size,
                              error *failure) {
  if (!store->root) return ASSET_MISSING;
  char path[MAX_PATH_BYTES];
  int cause = path_of(store, game, "", name, "save", path)
                  ? read_whole_file(store->system, path, SAVE_MAX_READ, &store->bytes, size)
                  : errno;
  switch (cause) {
  case 0: return ASSET_OK;
  case ENOENT:
  case ENOTDIR: return ASSET_MISSING;
  case ENOMEM: return ASSET_NO_MEMORY;
  case EISDIR:
  case ENODEV: return ASSET_FAIL(ASSET_INVALID, failure, "it is not a file");
  case EFBIG: return ASSET_FAIL(ASSET_INVALID, failure, "it is larger than a save can be");
  default: return ASSET_FAIL(ASSET_INVALID, failure, "%s", strerror(cause));
  }
}

static bool write_file(save_store *store, const char *game, const char *name, const char *bytes,
                       size_t size, error *failure) {
  if (!store->root) return error_set(failure, "there is no data folder; set XDG_DATA_HOME or HOME");
  char path[MAX_PATH_BYTES], draft[MAX_PATH_BYTES];
  bool written = path_of(store, game, "", name, "save", path) &&
                 path_of(store, game, ".", name, "new", draft) && folders_make_for(path, true) &&
                 file_replace(path, draft, &(file_part){bytes, size}, 1, false);
  return written || error_set(failure, "%s", strerror(errno));
}

static bool erase_file(const save_store *store, const char *game, const char *name,
                       error *failure) {
  char path[MAX_PATH_BYTES];
  if (!store->root || (path_of(store, game, "", name, "save", path) && file_remove(path)))
    return true;
  return errno == ENOENT || errno == ENOTDIR || error_set(failure, "%s", strerror(errno));
}

bool save_listing_add(save_listing *found, const char *name, size_t length) {
  if (length > SAVE_MAX_NAME || !is_plain_file_name(name)) return true;
  buffer *names = &found->store->bytes;
  found->ok = buffer_reserve(found->store->system, names, found->size + length + 1);
  if (!found->ok) return false;
  char *copy = memcpy((char *)names->data + found->size, name, length);
  copy[length] = '\n';
  found->size += length + 1;
  return true;
}

static bool list_file(void *found, const char *file) {
  const char *dot = strrchr(file, '.');
  return !dot || strcmp(dot, ".save") != 0 || save_listing_add(found, file, (size_t)(dot - file));
}

static void list_files(save_listing *found, const char *game) {
  const char *root = found->store->root;
  char path[MAX_PATH_BYTES];
  if (root && snprintf(path, sizeof path, "%s/%s", root, game) < MAX_PATH_BYTES)
    folder_list(path, list_file, found);
}

static const save_medium in_files = {read_file, write_file, erase_file, list_files};

bool save_store_open(save_store *store, heap *system, const char *root) {
  *store = (save_store){.system = system, .medium = &in_files};
  char usual[MAX_PATH_BYTES];
  if (!root || !root[0]) root = user_data_folder(usual) ? usual : NULL;
  if (root) store->root = heap_copy_string(system, root);
  return !root || store->root;
}

void save_store_close(save_store *store) {
  free(store->root);
  buffer_free(&store->bytes);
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
  access.status = store->medium->read(store, game, name, size, failure);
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
  access.status =
      store->medium->write(store, game, name, bytes, size, failure) ? ASSET_OK : ASSET_INVALID;
  tell_tap(store, access, failure);
  return access.status == ASSET_OK;
}

bool save_store_delete(const save_store *store, const char *game, const char *name,
                       error *failure) {
  return store->medium->erase(store, game, name, failure);
}

bool save_store_list(save_store *store, const char *game, size_t *size) {
  save_listing found = {store, 0, true};
  store->medium->list(&found, game);
  *size = found.size;
  return found.ok;
}
