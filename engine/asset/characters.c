#include "asset/characters.h"

#include "base/text.h"

#include <stdlib.h>

static bool is_text(const char *at, const char *end) {
  while (at < end)
    if (utf8_take(&at, end) <= 0) return false;
  return true;
}

static uint32_t unescape(const char *after_backslash, const char *end) {
  char digits[5] = "";
  if (end - after_backslash >= 5 && *after_backslash == 'u') memcpy(digits, after_backslash + 1, 4);
  return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : '\\';
}

static bool has(const character_set *set, uint32_t code) {
  return set->bits[code / 8] >> code % 8 & 1;
}

void characters_add(character_set *set, const char *text, size_t length) {
  const char *end = text + length;
  if (!is_text(text, end)) return;
  while (text < end) {
    uint32_t code = next_codepoint(&text, end);
    if (code == '\\') code = unescape(text, end);
    set->bits[code / 8] |= 1 << code % 8;
  }
}

uint32_t *characters_list(const character_set *set, heap *system, size_t *count) {
  *count = 0;
  for (uint32_t code = 0; code < CHARACTER_COUNT; code++) *count += has(set, code);
  uint32_t *list = heap_alloc(system, *count * sizeof *list), *next = list;
  for (uint32_t code = 0; list && code < CHARACTER_COUNT; code++)
    if (has(set, code)) *next++ = code;
  return list;
}
