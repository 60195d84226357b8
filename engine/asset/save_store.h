// The files that hold saves.
#pragma once

#include "asset/status.h"
#include "base/error.h"
#include "base/heap.h"

enum { SAVE_MAX_BYTES = 16 << 20, SAVE_MAX_NAME = 64 };

// One read or write, and how it went.
typedef struct save_access {
  bool writes;
  const char *name;
  asset_status status;
  const char *bytes; // what was read, or else why it failed
  size_t size;
} save_access;

// For replays. With `answer`, which fills in the outcome, no file is touched.
typedef struct save_tap {
  void (*answer)(void *user, save_access *access);
  void (*observe)(void *user, const save_access *access);
  void *user;
} save_tap;

typedef struct save_store {
  heap *system;
  char *root;   // holds one folder per game; NULL if the user has no data folder
  buffer bytes; // what was last read
  save_tap tap;
} save_store;

// `root` may be NULL, for the user's data folder. Touches no file. False if memory is short.
bool save_store_open(save_store *store, heap *system, const char *root);
void save_store_close(save_store *store);

// Whether this names a visible file inside a folder, on every system.
bool is_plain_file_name(const char *name);

// In both, `game` and `name` are plain file names, and a failure's text holds no path.
// The bytes are left in store->bytes until the next read.
asset_status save_store_read(save_store *store, const char *game, const char *name, size_t *size,
                             error *failure);
// Replaces the file whole or not at all, even if the process or the machine stops meanwhile.
bool save_store_write(save_store *store, const char *game, const char *name, const char *bytes,
                      size_t size, error *failure);

// These two know nothing of the tap. A save that is not there counts as deleted.
bool save_store_delete(const save_store *store, const char *game, const char *name, error *failure);
// Leaves the names in store->bytes, in no order, each ended by a newline. False if memory is short.
bool save_store_list(save_store *store, const char *game, size_t *size);
