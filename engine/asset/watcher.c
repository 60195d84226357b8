#include "asset/watcher.h"

#include "asset/files.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#define XXH_INLINE_ALL
#include <xxhash.h>

// How long a changed file must lie still: any file, and one whose save looks unfinished.
#define SETTLING_SECONDS 0.04
#define PATIENCE_SECONDS 2.0

enum { UNSEEN, ABSENT, EMPTY }; // in place of a hash
enum { COARSEST_TIMES = 2 };    // seconds, on FAT

typedef struct watched {
  char *name;
  uint64_t digest; // as first read or last reported; UNSEEN if the game has since read another
  uint64_t look;   // of the file from outside, at the last poll
  double since;    // when that changed
  bool settling;   // the contents are yet to be compared
  bool being_written;
  int folder; // in events
} watched;

void watcher_init(watcher *w, heap *system) {
  *w = (watcher){.files = {.system = system, .record_size = sizeof(watched)}};
}

void watcher_free(watcher *w) {
  for (uint32_t i = 0; i < w->files.count; i++) free(((watched *)key_map_at(&w->files, i))->name);
  key_map_free(&w->files);
  if (w->listening && w->events >= 0) close(w->events);
}

uint64_t file_digest(const qv_file *file) {
  return !file ? ABSENT : file->size ? XXH3_64bits(file->data, file->size) : EMPTY;
}

bool watcher_note(watcher *w, const char *name, const qv_file *file) {
  uint64_t key = XXH3_64bits(name, strlen(name)), digest = file_digest(file);
  // Names with one hash take the keys that follow it.
  for (watched *known; (known = key_map_find(&w->files, key)); key++) {
    if (strcmp(known->name, name) != 0) continue;
    // A save overtook the last report, and the next one might put the reported contents back.
    if (known->digest != digest) known->digest = known->look = UNSEEN;
    return true;
  }
  if (!key_map_reserve(&w->files)) return false;
  watched added = {.name = heap_copy_string(w->files.system, name), .digest = digest};
  if (added.name) key_map_add(&w->files, key, &added);
  return added.name != NULL;
}

#ifdef __linux__
static const char *base_name(const char *name) {
  const char *slash = strrchr(name, '/');
  return slash ? slash + 1 : name;
}

static void listen_to(files *game, watched *file) {
  watcher *w = &game->watcher;
  if (!w->listening) w->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  w->listening = true;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "/proc/self/fd/%d/%.*s", game->folder,
           (int)(base_name(file->name) - file->name), file->name);
  file->folder = inotify_add_watch(w->events, path, IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO);
}

static void take_event(watcher *w, const struct inotify_event *event) {
  for (uint32_t i = 0; i < w->files.count; i++) {
    watched *file = key_map_at(&w->files, i);
    if (event->mask & IN_Q_OVERFLOW) file->being_written = false;
    if (event->len && event->wd == file->folder && strcmp(event->name, base_name(file->name)) == 0)
      file->being_written = event->mask & IN_MODIFY;
  }
}

// Events only hold a report back. Changes are found by looking, which works on every file system.
static void take_events(watcher *w) {
  _Alignas(struct inotify_event) char bytes[4096];
  for (ssize_t size; w->listening && (size = read(w->events, bytes, sizeof bytes)) > 0;) {
    for (const char *at = bytes; at < bytes + size;) {
      const struct inotify_event *event = (const void *)at;
      take_event(w, event);
      at += sizeof *event + event->len;
    }
  }
}
#else
static void listen_to(files *game, watched *file) { (void)game, (void)file; }
static void take_events(watcher *w) { (void)w; }
#endif

static uint64_t digest_now(files *game, const char *name) {
  qv_file file;
  error failure;
  return file_digest(files_peek(game, name, &file, &failure) == ASSET_OK ? &file : NULL);
}

// So that a host with slow frames need not poll twice. It is capped, as clocks may disagree.
static double settled_already(struct timespec changed) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  double age =
      (double)(now.tv_sec - changed.tv_sec) + (double)(now.tv_nsec - changed.tv_nsec) / 1e9;
  return changed.tv_nsec && age > 0 ? fmin(age, 2 * SETTLING_SECONDS) : 0;
}

static uint64_t look_at(files *game, const char *name, double *age) {
  struct stat info;
  if (fstatat(game->folder, name, &info, 0) != 0) return ABSENT;
  if (info.st_size == 0) return EMPTY;
  *age = settled_already(info.st_ctim);
  // Where times are in whole seconds, only the contents tell two quick saves apart.
  bool ambiguous = !info.st_ctim.tv_nsec && labs(time(NULL) - info.st_ctime) <= COARSEST_TIMES;
  uint64_t facts[] = {info.st_ino,
                      (uint64_t)info.st_size,
                      (uint64_t)info.st_mtime,
                      (uint64_t)info.st_mtim.tv_nsec,
                      (uint64_t)info.st_ctime,
                      (uint64_t)info.st_ctim.tv_nsec,
                      ambiguous ? digest_now(game, name) : 0};
  return XXH3_64bits(facts, sizeof facts);
}

static bool is_at_rest(files *game, watched *file, double now) {
  double age = 0;
  uint64_t look = look_at(game, file->name, &age);
  if (look != file->look) {
    listen_to(game, file); // its folder may be new too
    file->look = look;
    file->since = now - age;
    file->settling = true;
  }
  bool gone = (look == ABSENT || look == EMPTY) && look != file->digest;
  double needed = gone || file->being_written ? PATIENCE_SECONDS : SETTLING_SECONDS;
  return !file->settling || now - file->since >= needed;
}

bool watcher_poll(files *game, double now) {
  const key_map *all = &game->watcher.files;
  take_events(&game->watcher);
  bool at_rest = true, changed = false;
  for (uint32_t i = 0; i < all->count; i++) at_rest &= is_at_rest(game, key_map_at(all, i), now);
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
