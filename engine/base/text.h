// Reading text that may not be valid UTF-8, and the searches that standard C lacks.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// To MinGW's GCC, plain `printf` would mean Microsoft's formats.
#ifdef __clang__
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#endif

enum { NOT_A_CHARACTER = -1, REPLACEMENT_CHARACTER = 0xFFFD };

static inline bool is_surrogate(int32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

// Takes one character, or a broken sequence, which gives NOT_A_CHARACTER.
static inline int32_t utf8_take(const char **at, const char *end) {
  static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
  int32_t lead = (uint8_t) * (*at)++;
  if (lead < 0x80) return lead;
  if (lead < 0xC0 || lead > 0xF4) return NOT_A_CHARACTER;
  int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  int32_t code = lead & 0x3F >> following;
  for (int i = 0; i < following; i++) {
    if (*at == end || (**at & 0xC0) != 0x80) return NOT_A_CHARACTER;
    code = code << 6 | (*(*at)++ & 0x3F);
  }
  return code < least[following] || code > 0x10FFFF || is_surrogate(code) ? NOT_A_CHARACTER : code;
}

// The same, but a broken sequence gives the replacement character.
static inline uint32_t next_codepoint(const char **at, const char *end) {
  int32_t code = utf8_take(at, end);
  return code == NOT_A_CHARACTER ? REPLACEMENT_CHARACTER : (uint32_t)code;
}

static inline uint32_t ascii_lower(uint32_t c) { return c >= 'A' && c <= 'Z' ? c | ' ' : c; }

// `lower` is in lower case, and matches either case.
static inline bool text_starts_with(const char *text, const char *lower) {
  while (*lower && ascii_lower((uint8_t)*text) == (uint8_t)*lower) text++, lower++;
  return !*lower;
}

static inline bool has_extension(const char *path, const char *lower) {
  const char *dot = strrchr(path, '.');
  return dot && strlen(dot) == strlen(lower) && text_starts_with(dot, lower);
}

static inline const char *bytes_find(const void *bytes, size_t size, const void *wanted,
                                     size_t length) {
  for (const char *at = bytes; size >= length; at++, size--)
    if (*at == *(const char *)wanted && memcmp(at, wanted, length) == 0) return at;
  return NULL;
}
