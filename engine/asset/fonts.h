// The stock fonts, and those that a game has named.
#pragma once

#include "asset/files.h"
#include "asset/font.h"

// Each stock font stands in for what those before it lack.
typedef enum stock_font { BUILT_IN_FONT, FALLBACK_FONT, CJK_FONT, STOCK_FONT_COUNT } stock_font;

enum { MAX_GAME_FONTS = 255, MAX_FONTS = STOCK_FONT_COUNT + MAX_GAME_FONTS };

typedef struct named_font {
  char *name;  // NULL for a stock font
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

// Opens a stock font from another file. NULL stands for the one in the library.
asset_status fonts_set_stock(fonts *set, heap *system, stock_font which, const qv_file *file,
                             error *failure);

// Finds the first font that has the character: the wanted one, or else a stock one.
bool fonts_find_character(const fonts *set, uint32_t wanted, uint32_t code, uint32_t *id);

asset_status fonts_load(fonts *set, files *game, const char *name, uint32_t *id, error *failure);

// Reads the file again. After a failure the font is as it was.
asset_status fonts_reload(fonts *set, files *game, uint32_t id, error *failure);
