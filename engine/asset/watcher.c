#include "asset/watcher.h"

#include "asset/files.h"
#include "platform/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// How long a changed file must lie still: any file, and one whose save looks unfinished.
#define SETTLING_SECONDS 0.04
#define UNFINISHED_SECONDS 2.0
#define COARSEST_SECONDS 2.0 // that a file system counts in: FAT

enum { UNSEEN, ABSENT, EMPTY }; // in place of a hash

typedef struct watched {
  char *name;
  uint64_t digest; // as first read or last reported; UNSEEN if the game has since read another
  uint64_t look;   // of the file from outside, at the last poll
  double since;    // when that changed
  bool settling;   // the contents are yet to be compared
  bool being_written;
  int folder; // in the monitor's reports
} watched;

void watcher_init(watcher *w, heap *system) {
  *w = (watcher){.files = {.system = system, .record_size = sizeof(watched)}};
}

void watcher_free(watcher *w) {
  for (uint32_t i = 0; i < w->files.count; i++) free(((watched *)key_map_at(&w->files, i))->name);
  key_map_free(&w->files);
  write_monitor_close(&w->writes);
}

uint64_t file_digest(const qv_file *file) {
  return !file ? ABSENT : file->size ? XXH3_64bits(file->data, file->size) : EMPTY;
}

bool watcher_note(watcher *w, const char *name, const qv_file *file) {
  uint64_t key, digest = file_digest(file);
  watched *known = key_map_find_name(&w->files, name, &key);
  if (known) {
    // A save overtook the last report, and the next one might put the reported contents back.
    if (known->digest != digest) known->digest = known->look = UNSEEN;
    return true;
  }
  if (!key_map_reserve(&w->files)) return false;
  watched added = {.name = heap_copy_string(w->files.system, name), .digest = digest};
  if (added.name) key_map_add(&w->files, key, &added);
  return added.name != NULL;
}

static void listen_to(files *game, watched *file) {
  char path[MAX_PATH_BYTES];
  snprintf(path, sizeof path, "%s/%.*s", game->root, (int)(path_leaf(file->name) - file->name),
           file->name);
  file->folder = write_monitor_add(&game->watcher.writes, path);
}

// These only hold a report back. Changes are found by looking, which works on every file system.
static void note_write(void *user, int folder, const char *name, bool being_written) {
  const watcher *w = user;
  for (uint32_t i = 0; i < w->files.count; i++) {
    watched *file = key_map_at(&w->files, i);
    if (!name || (folder == file->folder && strcmp(name, path_leaf(file->name)) == 0))
      file->being_written = being_written;
  }
}

static uint64_t digest_now(files *game, const char *name) {
  qv_file file;
  error failure;
  return file_digest(files_peek(game, name, &file, &failure) == ASSET_OK ? &file : NULL);
}

// `settled` is how long the file has lain still already, so that a host with slow frames need not
// poll twice. It is capped, as clocks may disagree.
static uint64_t look_at(files *game, const folder_handle *folder, const char *name,
                        double *settled) {
  file_info info;
  if (file_look_in(folder, name, &info) == FILE_NONE) return ABSENT;
  if (info.size == 0) return EMPTY;
  double age = (double)(int64_t)(clock_calendar() - info.changed) / 1e9;
  bool coarse = info.changed % 1000000000 == 0;
  if (!coarse && age > 0) *settled = fmin(age, 2 * SETTLING_SECONDS);
  // Where times are in whole seconds, only the contents tell two quick saves apart.
  bool ambiguous = coarse && fabs(age) < COARSEST_SECONDS + 1;
  return XXH3_64bits_withSeed(&info, sizeof info, ambiguous ? digest_now(game, name) : 0);
}

static bool is_at_rest(files *game, const folder_handle *folder, watched *file, double now) {
  double age = 0;
  uint64_t look = look_at(game, folder, file->name, &age);
  if (look != file->look) {
    listen_to(game, file); // its folder may be new too
    file->look = look;
    file->since = now - age;
    file->settling = true;
  }
  bool gone = (look == ABSENT || look == EMPTY) && look != file->digest;
  double needed = gone || file->being_written ? UNFINISHED_SECONDS : SETTLING_SECONDS;
  return !file->settling || now - file->since >= needed;
}

bool watcher_poll(files *game, double now) {
  const key_map *all = &game->watcher.files;
  if (!all->count) return false;
  write_monitor_poll(&game->watcher.writes, note_write, &game->watcher);
  // It is opened afresh, as a build step may have replaced it. While it is gone, so are its files.
  folder_handle folder;
  bool opened = folder_open(&folder, game->root), at_rest = true, changed = false;
  for (uint32_t i = 0; i < all->count; i++)
    at_rest &= is_at_rest(game, &folder, key_map_at(all, i), now);
  if (opened) folder_close(&folder);
  for (uint32_t i = 0; at_rest && i < all->count; i++) {
    watched *file = key_map_at(all, i);
    if (!file->settling) continue;
    uint64_t digest = digest_now(game, file->name);
    changed |= digest != file->digest;
    file->digest = digest;
    file->settling = file->being_written = false;
  }
  return changed;
}
