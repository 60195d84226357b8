#include "asset/tile_data.h"

#include <stdlib.h>
#include <string.h>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static asset_status too_many(size_t count, error *failure) {
  return ASSET_FAIL(ASSET_INVALID, failure, "it holds more than the %lu tiles that fit",
                    (unsigned long)count);
}

static asset_status check_count(size_t found, size_t count, error *failure) {
  return found == count ? ASSET_OK
                        : ASSET_FAIL(ASSET_INVALID, failure, "it holds %lu tiles, and needs %lu",
                                     (unsigned long)found, (unsigned long)count);
}

static asset_status read_csv(const char *at, const char *end, uint32_t *cells, size_t count,
                             error *failure) {
  for (size_t found = 0;; found++) {
    while (at < end && (is_space(*at) || *at == ',')) at++;
    if (at == end) return check_count(found, count, failure);
    if (found == count) return too_many(count, failure);
    const char *start = at;
    uint64_t number = 0;
    while (at < end && *at >= '0' && *at <= '9' && number <= UINT32_MAX)
      number = number * 10 + (uint64_t)(*at++ - '0');
    if (at == start || number > UINT32_MAX)
      return ASSET_FAIL(ASSET_INVALID, failure, "entry %lu is not a tile's number",
                        (unsigned long)found + 1);
    cells[found] = (uint32_t)number;
  }
}

static bool read_base64(const char *at, const char *end, uint8_t *bytes, size_t *size) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint8_t values[256] = {0};
  for (uint8_t i = 0; digits[i]; i++) values[(uint8_t)digits[i]] = i + 1;
  uint32_t bits = 0, held = 0;
  for (*size = 0; at < end; at++) {
    if (is_space(*at) || *at == '=') continue;
    if (!values[(uint8_t)*at]) return false;
    bits = bits << 6 | (values[(uint8_t)*at] - 1U);
    held += 6;
    if (held >= 8) bytes[(*size)++] = (uint8_t)(bits >> (held -= 8));
  }
  return true;
}

static asset_status unpack_zlib(uint8_t *bytes, size_t size, uint32_t *cells, size_t count,
                                error *failure) {
  enum { EITHER_HEADER = 32 };
  z_stream stream = {.avail_in = (uInt)size, .avail_out = (uInt)(count * sizeof *cells)};
  stream.next_in = bytes;
  stream.next_out = (Bytef *)cells;
  int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
  if (result == Z_OK) result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result == Z_MEM_ERROR) return asset_no_memory(failure);
  if (result == Z_STREAM_END) return check_count(stream.total_out / sizeof *cells, count, failure);
  if (result == Z_BUF_ERROR && stream.avail_in) return too_many(count, failure);
  return ASSET_FAIL(ASSET_INVALID, failure, "its compressed data is damaged");
}

static asset_status unpack_zstd(const uint8_t *bytes, size_t size, uint32_t *cells, size_t count,
                                error *failure) {
  size_t result = ZSTD_decompress(cells, count * sizeof *cells, bytes, size);
  switch (ZSTD_getErrorCode(result)) {
  case ZSTD_error_no_error: return check_count(result / sizeof *cells, count, failure);
  case ZSTD_error_memory_allocation: return asset_no_memory(failure);
  case ZSTD_error_dstSize_tooSmall: return too_many(count, failure);
  default: return ASSET_FAIL(ASSET_INVALID, failure, "its compressed data is damaged");
  }
}

// The bytes are little-endian, as every target is.
asset_status tile_data_decode(heap *system, const char *text, size_t length, tile_encoding encoding,
                              uint32_t *cells, size_t count, error *failure) {
  if (encoding == TILES_CSV) return read_csv(text, text + length, cells, count, failure);
  uint8_t *bytes = heap_alloc(system, length + 1);
  if (!bytes) return asset_no_memory(failure);
  size_t size;
  asset_status status;
  if (!read_base64(text, text + length, bytes, &size)) {
    status = ASSET_FAIL(ASSET_INVALID, failure, "its data is not valid base64");
  } else if (encoding != TILES_BASE64) {
    status = encoding == TILES_ZSTD ? unpack_zstd(bytes, size, cells, count, failure)
                                    : unpack_zlib(bytes, size, cells, count, failure);
  } else {
    status = check_count(size / sizeof *cells, count, failure);
    if (status == ASSET_OK) memcpy(cells, bytes, count * sizeof *cells);
  }
  free(bytes);
  return status;
}
