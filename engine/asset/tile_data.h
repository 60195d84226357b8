// The cells of a Tiled layer, from the text that a map holds them as.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

typedef enum tile_encoding {
  TILES_CSV,
  TILES_BASE64,
  TILES_ZLIB, // these are in base64 too
  TILES_GZIP,
  TILES_ZSTD,
} tile_encoding;

// There must be just `count` cells, so nothing unpacks to more. A failure's text is only the cause.
asset_status tile_data_decode(heap *system, const char *text, size_t length, tile_encoding encoding,
                              uint32_t *cells, size_t count, error *failure);
