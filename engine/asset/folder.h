// Finds what a name stands for in a folder on disk, whatever the file system makes of names.
#pragma once

#include "asset/file_name.h"

#include <limits.h>

// Fills `real` with the name as the folder spells it. Parts that are not there stay as given, and
// the result is then NAMES_DIFFER. The name stays inside and has at most MAX_NAME_BYTES.
likeness folder_find(int folder, const char *name, char real[PATH_MAX]);

// Whether a symbolic link takes the name out of the folder, whose own real path is `root`.
bool folder_leads_out(int folder, const char *root, const char *name);
