#include "asset/file_name.h"

#include "base/text.h"

#include <string.h>

bool is_script_name(const char *name) { return has_extension(name, ".lua"); }

bool name_stays_inside(const char *name) {
  if (strspn(name, NAME_SEPARATORS)) return false;
  for (size_t length; (length = name_next_part(&name)); name += length)
    if (length == 2 && name[0] == '.' && name[1] == '.') return false;
  return true;
}

// Adds the parts of `path` to the name, which then ends with a slash.
static bool follow_path(const char *path, char *name, size_t *used) {
  for (size_t length; (length = name_next_part(&path)); path += length) {
    if (length == 2 && path[0] == '.' && path[1] == '.') {
      if (!*used) return false;
      for (--*used; *used && name[*used - 1] != '/';) --*used;
    } else {
      if (*used + length > MAX_NAME_BYTES) return false;
      memcpy(name + *used, path, length);
      *used += length + 1;
      name[*used - 1] = '/';
    }
  }
  return true;
}

bool name_beside(const char *from, const char *relative, char name[MAX_NAME_BYTES + 1]) {
  size_t used = 0;
  if (!*relative || strspn(relative, NAME_SEPARATORS) || relative[1] == ':' ||
      !follow_path(from, name, &used) || !follow_path("..", name, &used) ||
      !follow_path(relative, name, &used) || !used)
    return false;
  name[used - 1] = '\0';
  return true;
}

size_t name_next_part(const char **name) {
  for (;; ++*name) {
    *name += strspn(*name, NAME_SEPARATORS);
    size_t length = strcspn(*name, NAME_SEPARATORS);
    if (length != 1 || **name != '.') return length;
  }
}

// Gives a name's characters in decomposed form.
typedef struct decomposer {
  const char *at, *end;
  uint32_t waiting[2]; // the rest of the last character
} decomposer;

static uint32_t split_hangul(decomposer *d, uint32_t syllable) {
  enum { LEADS = 0x1100, VOWELS = 0x1161, TAILS = 0x11A7, VOWEL_COUNT = 21, TAIL_COUNT = 28 };
  d->waiting[0] = VOWELS + syllable / TAIL_COUNT % VOWEL_COUNT;
  d->waiting[1] = syllable % TAIL_COUNT ? TAILS + syllable % TAIL_COUNT : 0;
  return LEADS + syllable / TAIL_COUNT / VOWEL_COUNT;
}

static uint32_t split_latin(decomposer *d, uint32_t code) {
  static const char letters[] = "AAAAAA.CEEEEIIII.NOOOOO..UUUUY..aaaaaa.ceeeeiiii.nooooo..uuuuy.y";
  static const uint8_t accents[] = {0, 1, 2, 3, 8, 10, 0, 39, 0, 1, 2, 8, 0, 1, 2, 8,
                                    0, 3, 0, 1, 2, 3,  8, 0,  0, 0, 1, 2, 8, 1, 0, 8};
  if (letters[code - 0xC0] == '.') return code;
  d->waiting[0] = 0x300 + accents[code % sizeof accents];
  return (uint32_t)letters[code - 0xC0];
}

// 0 at the end.
static uint32_t next_letter(decomposer *d) {
  enum { FIRST_SYLLABLE = 0xAC00, LAST_SYLLABLE = 0xD7A3, STRAY_BYTES = 0x110000 };
  uint32_t code = d->waiting[0];
  d->waiting[0] = d->waiting[1];
  d->waiting[1] = 0;
  if (code || d->at == d->end) return code;
  const char *start = d->at;
  code = next_codepoint(&d->at, d->end);
  if (code == REPLACEMENT_CHARACTER) {
    d->at = start + 1;
    return STRAY_BYTES + (uint8_t)*start;
  }
  if (code >= FIRST_SYLLABLE && code <= LAST_SYLLABLE)
    return split_hangul(d, code - FIRST_SYLLABLE);
  return code >= 0xC0 && code <= 0xFF ? split_latin(d, code) : code;
}

likeness name_compare_part(const char *a, size_t a_length, const char *b, size_t b_length) {
  decomposer first = {.at = a, .end = a + a_length}, second = {.at = b, .end = b + b_length};
  for (likeness result = NAMES_MATCH;;) {
    uint32_t x = next_letter(&first), y = next_letter(&second);
    if (ascii_lower(x) != ascii_lower(y)) return NAMES_DIFFER;
    if (x != y) result = NAMES_DIFFER_IN_CASE;
    if (!x) return result;
  }
}

likeness name_compare(const char *a, const char *b) {
  for (likeness result = NAMES_MATCH;;) {
    size_t a_length = name_next_part(&a), b_length = name_next_part(&b);
    likeness part = name_compare_part(a, a_length, b, b_length);
    if (part < result) result = part;
    if (result == NAMES_DIFFER || !a_length) return result;
    a += a_length;
    b += b_length;
  }
}
