// What the libFuzzer targets share.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(*-identifier-naming)

#define REQUIRE(condition) ((condition) ? (void)0 : report_finding(__FILE__, __LINE__, #condition))

_Noreturn static inline void report_finding(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
  abort();
}

// A copy with `more` bytes of room and none to spare, so that the sanitizer sees any overrun.
static inline void *exact_copy(const void *data, size_t size, size_t more) {
  void *copy = malloc(size + more);
  REQUIRE(copy);
  return memcpy(copy, data, size);
}
