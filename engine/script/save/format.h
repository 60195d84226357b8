// Tables as the text of a save, and back. docs/saves.md describes the format.
#pragma once

#include "asset/save_store.h"

#include <lua.h>
#include <zlib.h>

#include <ctype.h>
#include <string.h>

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
  for (size_t at = 0, length; at < size; at += length + 1) {
    const char *end = memchr(text + at, '\r', size - at);
    length = end ? (size_t)(end - text) - at : size - at;
    crc = crc32_z(crc, (const uint8_t *)text + at, length);
  }
  return crc;
}

// The engine works in the C locale.
static inline bool save_is_digit(char c) { return isdigit((unsigned char)c); }
static inline bool save_is_word(char c) { return isalnum((unsigned char)c) || c == '_'; }
