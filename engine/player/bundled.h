// The games that come inside the program.
#pragma once

#include <quiver/engine.h>

#include <string.h>

#define BUNDLED_NAMES "dodge, survivors, boss or crypt"

enum { MAX_BUNDLED_FILES = 64 };

extern const qv_file game_files[];

// Lists a game's files, named from its own folder, and returns how many: 0 for an unknown game.
static inline size_t bundled_game(const char *name, qv_file files[MAX_BUNDLED_FILES]) {
  size_t count = 0, length = strlen(name);
  for (const qv_file *file = game_files; file->name && count < MAX_BUNDLED_FILES; file++)
    if (strncmp(file->name, name, length) == 0 && file->name + length == strchr(file->name, '/'))
      files[count++] = (qv_file){file->name + length + 1, file->data, file->size};
  return count;
}
