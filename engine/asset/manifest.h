// Which of a game's files are shipped.
#pragma once

#include "asset/file_name.h"
#include "asset/files.h"

// Copies of the files, in order of name. It starts zeroed.
typedef struct manifest {
  buffer files; // of qv_file
  size_t count, total_size;
} manifest;

// The file at the path `output`, which may be NULL, is left out. Free the list after a failure too.
asset_status manifest_gather(manifest *list, files *game, const char *output, error *failure);
void manifest_free(manifest *list);
