// Remembers every file that a game has read or looked for, and notices when a save is finished.
#pragma once

#include "asset/key_map.h"
#include "platform/files.h"

#include <quiver/engine.h>

typedef struct watcher {
  key_map files; // by name
  write_monitor writes;
} watcher;

void watcher_init(watcher *w, heap *system);
void watcher_free(watcher *w);

// Stands for a file's contents. NULL means a file that is missing or unreadable.
uint64_t file_digest(const qv_file *file);

// Notes what reading `name` gave, as file_digest takes it. Returns false when memory is short.
bool watcher_note(watcher *w, const char *name, const qv_file *file);

// Whether some file now differs from when this last said so, and none is in the middle of a save.
// `now` is in seconds, on any steady clock.
struct files;
bool watcher_poll(struct files *game, double now);
