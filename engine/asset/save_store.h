// The files that hold saves. All access to them goes through save_store_read and save_store_write.
#pragma once

#include "asset/status.h"
#include "base/error.h"
#include "base/heap.h"

enum { SAVE_MAX_BYTES = 16 << 20, SAVE_MAX_NAME = 64 };

typedef struct save_store {
  heap *system;
  char *root;   // holds one folder per game; NULL if the user has no data folder
  buffer bytes; // what was last read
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
