// Tables as the text of a save, and back. docs/saves.md describes the format.
#pragma once

#include "asset/save_store.h"
#include "base/crc.h"

#include <lua.h>

#define SAVE_HEADER "quiver save "
#define SAVE_FOOTER "checksum "

enum { SAVE_VERSION = 1, SAVE_MAX_DEPTH = 64 };

// Pushes the text of the table at `index`. Raises an error for what a save cannot hold.
void save_encode(lua_State *L, int index);

// Pushes the table and returns true, or pushes nothing. Takes any bytes, and raises only when
// memory is short.
bool save_decode(lua_State *L, const char *bytes, size_t size, error *failure);

// Leaves out carriage returns, which an editor may add.
static inline uint32_t save_checksum(const char *text, size_t size) {
  uint32_t crc = 0;
  for (size_t i = 0; i < size; i++)
    if (text[i] != '\r') crc = crc_extend(crc, (const uint8_t *)text + i, 1);
  return crc;
}

// These stand in for <ctype.h>, which follows the host's locale.
static inline bool save_is_digit(char c) { return c >= '0' && c <= '9'; }

static inline bool save_is_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || save_is_digit(c);
}
