// The player's own file. A packed game is a copy of it with a zip at the end.
#pragma once

#include <quiver/engine.h>

typedef struct executable {
  char *bytes; // a copy; release it with free()
  size_t size;
} executable;

// Whether the running program is a packed game.
bool executable_is_packed(void);

// Returns false after saying on standard error what is wrong.
bool executable_open(executable *self);

// For a packed game. Returns false after saying what is wrong.
bool executable_find_zip(const executable *self, qv_file *zip);

// Makes the bytes those of a packed game, once `zip_size` more are added to them.
bool executable_announce_zip(executable *self, size_t zip_size);
