// Where a game's files come from: a folder, or copies in memory.
#pragma once

#include "asset/status.h"
#include "asset/watcher.h"
#include "base/heap.h"

#include <quiver/engine.h>

#define MAIN_SCRIPT "main.lua"

typedef enum game_source { SOURCE_NONE, SOURCE_FOLDER, SOURCE_MEMORY } game_source;

// Told of each read from a folder, by the name for files_peek. `file` is NULL if the read failed.
typedef struct file_tap {
  void (*observe)(void *user, const char *name, const qv_file *file);
  void *user;
} file_tap;

// It starts zeroed but for `system`.
typedef struct files {
  heap *system;
  game_source kind;
  char *prefix;      // the folder or zip as the user named it, with its slash
  char *main_script; // NULL for main.lua
  char *root;        // the folder's real path, so that the host may change its working directory
  qv_file *copies;   // one block, with the names and the bytes
  size_t copy_count;
  buffer contents; // of the last file read from the folder
  watcher watcher;
  file_tap tap;
} files;

// `path` is a folder with main.lua, a zip, or one .lua file, whose folder is then the game's.
// After a failure no game is open, and any of these calls may be tried again.
asset_status files_open_path(files *game, const char *path, error *failure);
// The files are copied. One of them must be main.lua.
asset_status files_open_memory(files *game, const qv_file *list, size_t count, error *failure);
asset_status files_open_zip(files *game, const void *bytes, size_t size, error *failure);

// The name to give files_read.
const char *files_main_script(const files *game);

// What goes before a name to make the path in `file:line:`, such as "scripts/dodge/". May be "".
const char *files_path_prefix(const files *game);

// Reads one of the game's own files, never a stock one. The bytes last until the next read or
// image load, and need no freeing.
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
