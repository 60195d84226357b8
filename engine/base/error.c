#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(error *failure, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(failure->text, sizeof failure->text, format, arguments);
  va_end(arguments);
  return false;
}
