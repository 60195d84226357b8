#include "base/error.h"

#include "base/text.h"

#include <stdio.h>

void error_set_list(error *failure, const char *format, va_list arguments) {
  char text[sizeof failure->text];
  vsnprintf(text, sizeof text, format, arguments);
  copy_printable(failure->text, sizeof failure->text, text, strlen(text));
}

bool error_set(error *failure, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error_set_list(failure, format, arguments);
  va_end(arguments);
  return false;
}

static bool is_printable(uint32_t code) {
  if (code < ' ') return code == '\n' || code == '\t';
  return (code < 0x7F || code >= 0xA0) && code != REPLACEMENT_CHARACTER;
}

void copy_printable(char *to, size_t size, const char *text, size_t length) {
  enum { LONGEST_PIECE = sizeof "\\xFF" };
  const char *end = text + length, *full = to + size - LONGEST_PIECE;
  while (text < end && to <= full) {
    const char *after = text;
    if (is_printable(next_codepoint(&after, end)))
      while (text < after) *to++ = *text++;
    else
      to += snprintf(to, LONGEST_PIECE, "\\x%02X", (uint8_t)*text++);
  }
  *to = '\0';
}
