// The built-in font, and those that a game has named.
#pragma once

#include "asset/files.h"
#include "asset/font.h"

enum { BUILT_IN_FONT = 0, MAX_FONTS = 256 };

typedef struct named_font {
  char *name;  // NULL for the built-in font
  void *bytes; // which FreeType reads for as long as the font is open
  font *face;
  uint64_t digest;
} named_font;

// It starts zeroed.
typedef struct fonts {
  named_font loaded[MAX_FONTS]; // by id
  uint32_t count;
} fonts;

bool fonts_init(fonts *set, heap *system); // false when memory is short
void fonts_free(fonts *set);

// Opens the built-in font from other files. NULL stands for the one in the library.
asset_status fonts_set_stock(fonts *set, heap *system, const qv_file *file, const qv_file *fallback,
                             error *failure);

asset_status fonts_load(fonts *set, files *game, const char *name, uint32_t *id, error *failure);

// Reads the file again. After a failure the font is as it was.
asset_status fonts_reload(fonts *set, files *game, uint32_t id, error *failure);
