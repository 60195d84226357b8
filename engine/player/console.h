// The console of --watch: a line of Lua to type, under what earlier ones have printed.
#pragma once

#include "player/line_editor.h"
#include "player/pen.h"
#include "player/session.h"

enum { CONSOLE_LINES = 500, CONSOLE_LINE_BYTES = 4096 };

typedef struct console_line {
  uint32_t color;
  bool has_prompt;
  char text[CONSOLE_LINE_BYTES];
} console_line;

// It starts zeroed.
typedef struct console {
  bool open;
  line_editor editor;
  console_line lines[CONSOLE_LINES]; // a ring
  uint64_t line_count;
  int scroll;  // rows back from the newest
  area covers; // as last painted
} console;

// Shows a line of the engine's log.
void console_log(console *c, qv_log_kind kind, const char *text, size_t length);

// Takes a key, text or a turn of the wheel. A line knows `selected` as `it`. Returns the status of
// the line that it ran, if any.
qv_status console_take(console *c, session *s, qv_object selected, const qv_sdl_event *event);

// It lies at the bottom of `room`.
void console_paint(console *c, const pen *p, area room);
