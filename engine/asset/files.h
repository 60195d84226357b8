// Where a game's files come from: a folder, or copies in memory.
#pragma once

#include "asset/status.h"
#include "asset/watcher.h"
#include "base/heap.h"

#include <quiver/engine.h>

#define MAIN_SCRIPT "main.lua"

typedef enum source_kind { SOURCE_NONE, SOURCE_FOLDER, SOURCE_MEMORY } source_kind;

// It starts zeroed but for `system`.
typedef struct files {
  heap *system;
  source_kind kind;
  char *prefix;      // the folder or zip as the user named it, with its slash
  char *main_script; // NULL for main.lua
  char *root;        // the folder's real path, so that the host may change its working directory
  qv_file *copies;   // one block, with the names and the bytes
  size_t copy_count;
  buffer contents; // of the last file read from the folder
  watcher watcher;
} files;

// The functions of assets.h with the same names say what these do.
asset_status files_open_path(files *game, const char *path, error *failure);
asset_status files_open_memory(files *game, const qv_file *list, size_t count, error *failure);
asset_status files_open_zip(files *game, const void *bytes, size_t size, error *failure);
const char *files_main_script(const files *game);
const char *files_path_prefix(const files *game);
asset_status files_read(files *game, const char *name, qv_file *file, error *failure);

// Like files_read for a folder, but the name is as the folder spells it and the watcher does not
// hear of it.
asset_status files_peek(files *game, const char *name, qv_file *file, error *failure);

// Like files_read, but falls back on the stock assets.
asset_status files_read_asset(files *game, const char *name, qv_file *file, error *failure);

// Like files_read_asset, but gives ASSET_UNCHANGED if `*digest` stands for what is there already.
// It updates `*digest`, which starts as 0, so a missing or broken file fails only once.
asset_status files_read_changed(files *game, const char *name, uint64_t *digest, qv_file *file,
                                error *failure);

void files_close(files *game);
