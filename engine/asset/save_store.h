// Where saves are kept: in files, unless the store is given another medium.
#pragma once

#include "asset/status.h"
#include "base/error.h"
#include "base/heap.h"

enum { SAVE_MAX_BYTES = 16 << 20, SAVE_MAX_NAME = 64 };
enum { SAVE_MAX_READ = 2 * SAVE_MAX_BYTES }; // an editor may have added a CR to each line

// One read or write, and how it went.
typedef struct save_access {
  bool writes;
  const char *name;
  asset_status status;
  const char *bytes; // what was read, or else why it failed
  size_t size;
} save_access;

// Lets a recorder or a reset observe each access, and a replay answer in place of the medium.
typedef struct save_tap {
  void (*answer)(void *user, save_access *access);
  void (*observe)(void *user, const save_access *access);
  void *user;
} save_tap;

typedef struct save_store save_store;

// The names that save_store_list has found so far.
typedef struct save_listing {
  save_store *store;
  size_t size;
  bool ok;
} save_listing;

// These do the work of the save_store_ functions below.
typedef struct save_medium {
  asset_status (*read)(save_store *store, const char *game, const char *name, size_t *size,
                       error *failure);
  bool (*write)(save_store *store, const char *game, const char *name, const char *bytes,
                size_t size, error *failure);
  bool (*erase)(const save_store *store, const char *game, const char *name, error *failure);
  void (*list)(save_listing *found, const char *game);
} save_medium;

struct save_store {
  heap *system;
  const save_medium *medium;
  void *user;   // the medium's
  char *root;   // holds one folder per game; NULL for another medium, or with no data folder
  buffer bytes; // what was last read
  save_tap tap;
};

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

// Adds the first `length` bytes of `name`, if a save can be called that. False if memory is short.
bool save_listing_add(save_listing *found, const char *name, size_t length);
