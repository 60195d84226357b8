// What the readers of sheets share. Each function returns false once the reading has failed.
#pragma once

#include "asset/sheet.h"

enum { LARGEST_NUMBER = 1 << 30 }; // that a reader turns into an int

typedef struct sheet_reader {
  heap *system;
  const qv_file *file;
  sheet *result;
  uint32_t line;
  asset_status status;
  error *failure;
} sheet_reader;

bool sheet_refuse(sheet_reader *r, const char *format, ...) PRINTF_LIKE(2);
bool sheet_no_memory(sheet_reader *r);

bool sheet_set_image(sheet_reader *r, const char *name);
bool sheet_add_cell(sheet_reader *r, const char *name, sheet_cell cell); // no full size: untrimmed
bool sheet_add_tag(sheet_reader *r, const char *name, sheet_tag tag);

bool sheet_read_json(sheet_reader *r);
bool sheet_read_xml(sheet_reader *r);
