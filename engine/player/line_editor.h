// The text that is being typed, and the lines entered before it.
#pragma once

#include <quiver/sdl.h>

#include <string.h>

enum { MOST_LINE_BYTES = 8191, REMEMBERED_LINES = 100 };

// It starts zeroed.
typedef struct line_editor {
  char text[MOST_LINE_BYTES + 1];
  size_t caret;
  char past[REMEMBERED_LINES][MOST_LINE_BYTES + 1]; // a ring
  char draft[MOST_LINE_BYTES + 1];                  // what was typed before going back in it
  int entered, back;
} line_editor;

static inline bool is_key(const qv_sdl_event *key, const char *name) {
  return strcmp(key->text, name) == 0;
}

// False, with no change, if the line would be too long.
bool editor_insert(line_editor *e, const char *text);

// Obeys the keys that move, delete and recall.
void editor_take_key(line_editor *e, const qv_sdl_event *key);

// Remembers the line, and begins an empty one.
void editor_enter(line_editor *e);
