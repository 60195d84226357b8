// Reading text that may not be valid UTF-8.
#pragma once

#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Takes one character. A broken sequence gives the replacement character.
static inline uint32_t next_codepoint(const char **at, const char *end) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  uint32_t lead = (uint8_t) * (*at)++;
  if (lead < 0x80) return lead;
  if (lead < 0xC0 || lead > 0xF4) return REPLACEMENT_CHARACTER;
  int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  uint32_t code = lead & 0x3FU >> following;
  for (int i = 0; i < following; i++) {
    if (*at == end || (**at & 0xC0) != 0x80) return REPLACEMENT_CHARACTER;
    code = code << 6 | (*(*at)++ & 0x3F);
  }
  bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least[following] || code > 0x10FFFF || surrogate ? REPLACEMENT_CHARACTER : code;
}
