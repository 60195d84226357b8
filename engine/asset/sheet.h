// A sprite sheet's description, as Aseprite and the atlas packers write it in JSON or XML.
#pragma once

#include "asset/file_name.h"
#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

enum { MAX_CELLS = 65535, MAX_TAGS = 4096, MAX_SHEET_MIB = 32, MAX_CELL_MILLISECONDS = 65535 };

// A picture of full_width by full_height. The image holds only the part of it that starts at `left`
// and `top`; the rest is clear.
typedef struct sheet_cell {
  int x, y, width, height; // in the image; a `rotated` cell's sides change places there
  int left, top, full_width, full_height;
  bool rotated;     // a quarter turn clockwise
  int milliseconds; // 0 where the file gives none
  uint32_t name, line;
} sheet_cell;

typedef struct sheet_tag {
  int from, to; // cells, counting from 0
  bool reverse, ping_pong;
  int repeats; // 0 for ever
  uint32_t name;
} sheet_tag;

// Names are for sheet_name.
typedef struct sheet {
  buffer cells, tags, names;
  uint32_t cell_count, tag_count;
  size_t names_size;
  uint32_t image; // as recorded; may be ""
} sheet;

bool is_sheet_name(const char *name);

// Splits "atlas.xml#hero": fills in the sheet's name, and returns the part's. NULL if it has none.
const char *sheet_split_name(const char *name, char file[MAX_NAME_BYTES + 2]);

// Free the sheet whatever the outcome. A failure's text begins "name:line: ".
asset_status sheet_parse(heap *system, const qv_file *file, sheet *parsed, error *failure);
void sheet_free(sheet *s);

static inline const char *sheet_name(const sheet *s, uint32_t name) {
  return (const char *)s->names.data + name;
}

static inline const sheet_cell *sheet_cell_at(const sheet *s, uint32_t index) {
  return (const sheet_cell *)s->cells.data + index;
}

static inline const sheet_tag *sheet_tag_at(const sheet *s, uint32_t index) {
  return (const sheet_tag *)s->tags.data + index;
}

// Gives cell_count if there is none. The name's extension may be left out.
uint32_t sheet_find_cell(const sheet *s, const char *name);
