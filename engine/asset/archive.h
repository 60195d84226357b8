// Games as zips: the stored format that docs/shipping.md describes.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

// The zip's comment, and so its last bytes, is this and then the version.
#define ARCHIVE_MARK "Quiver game, format "

enum { ARCHIVE_VERSION = 1, ARCHIVE_MAX_ENTRIES = 65535, ARCHIVE_MAX_MIB = 1024 };

// `files` is one block, with the names and the bytes. Release it with free().
typedef struct unpacked {
  qv_file *files;
  size_t count;
} unpacked;

bool archive_has_signature(const char *path);

// These give the files with main.lua at the top, or fail and give nothing.
asset_status archive_read_path(heap *system, const char *path, unpacked *game, error *failure);
asset_status archive_read_bytes(heap *system, const void *bytes, size_t size, unpacked *game,
                                error *failure);

// The same files in the same order give the same bytes. Release them with free().
asset_status archive_write(heap *system, const qv_file *list, size_t count, void **bytes,
                           size_t *size, error *failure);

// Whether a file ends as archive_write's bytes do, which a packed executable does too.
bool archive_is_marked(const qv_file *file);
