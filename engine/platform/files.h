// Files and folders. Paths are UTF-8, and a failure's cause is in errno. Every system takes
// forward slashes, and paths that come back have those.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_PATH_BYTES = 4096, MAX_LEAF_BYTES = 256 }; // each with its closing zero

typedef enum file_kind { FILE_NONE, FILE_PLAIN, FILE_FOLDER, FILE_LINK, FILE_OTHER } file_kind;

typedef struct file_info {
  uint64_t size, device, node;
  uint64_t written, changed; // by clock_calendar; any change moves `changed`, and no program can
} file_info;

static inline bool is_same_file(const file_info *a, const file_info *b) {
  return a->device == b->device && a->node == b->node;
}

// FILE_NONE on failure. Only the second tells a link from what it leads to. `info` may be NULL.
file_kind file_look(const char *path, file_info *info);
file_kind file_look_at_link(const char *path);

// For looking at many files without walking their folder's path each time, where a system can.
typedef struct folder_handle {
  const char *path; // the caller's, which must outlive this
  int descriptor;
} folder_handle;

bool folder_open(folder_handle *folder, const char *path);
file_kind file_look_in(const folder_handle *folder, const char *name, file_info *info);
void folder_close(const folder_handle *folder);

// What follows the last folder in a path that a user has written.
const char *path_leaf(const char *path);

// The absolute path, with no links.
bool path_resolve(const char *path, char real[MAX_PATH_BYTES]);

// Whether the file could be written or made.
bool file_is_writable(const char *path);

FILE *file_open(const char *path, const char *mode); // as fopen, to read or to write
// For reading. It never waits, as for a pipe; errno is EISDIR or ENODEV for what is not plain.
FILE *file_open_plain(const char *path, uint64_t *size);
bool file_set_size(FILE *file, uint64_t size);
bool file_remove(const char *path);

typedef struct file_part {
  const void *bytes;
  size_t size;
} file_part;

// Replaces the file whole or not at all, even if the process or the machine stops meanwhile.
// `draft` is a path in the same folder, which is used on the way.
bool file_replace(const char *path, const char *draft, const file_part *parts, int count,
                  bool executable);

// Makes the folders that lead to the file.
bool folders_make_for(const char *path, bool private);

// Calls `visit` with each name, in no fixed order, until it returns false.
bool folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user);

// Where programs keep the user's data. False if there is no such place.
bool user_data_folder(char path[MAX_PATH_BYTES]);

// Tells which files are open for writing, where the system can. It starts zeroed.
typedef struct write_monitor {
  bool started;
  int handle;
} write_monitor;

// `name` is NULL if reports were lost.
typedef void write_report_fn(void *user, int folder, const char *name, bool being_written);

int write_monitor_add(write_monitor *monitor, const char *folder); // its number in reports
void write_monitor_poll(const write_monitor *monitor, write_report_fn *report, void *user);
void write_monitor_close(const write_monitor *monitor);
