// Modules report failure by filling an error and returning false; only bindings raise.
#pragma once

#include "base/text.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct error {
  char text[1024];
} error;

// Always returns false, so that a caller can `return error_set(...)`.
bool error_set(error *failure, const char *format, ...) PRINTF_LIKE(2);
void error_set_list(error *failure, const char *format, va_list arguments);

// Copies what fits, with \xNN for each byte that is not UTF-8 or that a terminal would obey.
void copy_printable(char *to, size_t size, const char *text, size_t length);
