// Saves that last only for one run, so that it neither reads nor changes the user's own.
#pragma once

#include <quiver/engine.h>

typedef struct memory_saves {
  qv_saves callbacks;
  struct kept_save *first;
} memory_saves;

// They start empty, and must outlive the engine that is made from `desc`.
void memory_saves_attach(memory_saves *saves, qv_desc *desc);
void memory_saves_clear(memory_saves *saves); // accepts a zeroed one
