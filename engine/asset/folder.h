// The game's folder on disk, whatever the file system makes of names. `root` is its real path.
#pragma once

#include "asset/file_name.h"
#include "base/heap.h"
#include "platform/files.h"

// Returns `path`. One that would be too long comes out as "", which names nothing.
const char *folder_path(const char *root, const char *name, char path[MAX_PATH_BYTES]);

// Fills `real` with the name as the folder spells it. Parts that are not there stay as given, and
// the result is then NAMES_DIFFER. The name stays inside and has at most MAX_NAME_BYTES.
likeness folder_find(const char *root, const char *name, char real[MAX_PATH_BYTES]);

// Whether a symbolic link takes the name out of the folder.
bool folder_leads_out(const char *root, const char *name);

// Returns 0, or the cause as an errno: that of file_open_plain, ENOMEM, or EFBIG above `limit`.
int read_whole_file(heap *system, const char *path, size_t limit, buffer *bytes, size_t *size);
