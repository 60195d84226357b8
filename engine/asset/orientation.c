#include "asset/formats.h"

#include <stdlib.h>
#include <string.h>

enum { UPRIGHT = 1, FIRST_SIDEWAYS = 5, LAST_ORIENTATION = 8 };

typedef struct bytes {
  const uint8_t *data;
  size_t size;
  bool big_endian;
} bytes;

// 0 past the end.
static uint32_t number_at(bytes from, uint64_t offset, int width) {
  uint32_t value = 0;
  for (int i = 0; i < width && offset + width <= from.size; i++)
    value = value << 8 | from.data[offset + (from.big_endian ? i : width - 1 - i)];
  return value;
}

static uint32_t orientation_in_exif(bytes exif) {
  enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12, ENTRY_VALUE = 8 };
  exif.big_endian = number_at(exif, 0, 1) == 'M';
  uint64_t directory = number_at(exif, 4, 4), entry = directory + 2;
  for (uint32_t left = number_at(exif, directory, 2); left; left--, entry += ENTRY_SIZE)
    if (number_at(exif, entry, 2) == ORIENTATION_TAG)
      return number_at(exif, entry + ENTRY_VALUE, 2);
  return UPRIGHT;
}

static uint32_t orientation_of(const qv_file *file) {
  enum { START = 0xFFD8, APP1 = 0xFFE1, SCAN = 0xFFDA, EXIF_HEADER = 10 };
  bytes jpeg = {file->data, file->size, true};
  if (number_at(jpeg, 0, 2) != START) return UPRIGHT;
  for (size_t at = 2, size; number_at(jpeg, at, 1) == 0xFF; at += size) {
    size = 2 + number_at(jpeg, at + 2, 2);
    uint32_t marker = number_at(jpeg, at, 2);
    if (marker == SCAN || size > jpeg.size - at) break;
    if (marker == APP1 && size > EXIF_HEADER && memcmp(jpeg.data + at + 4, "Exif", 5) == 0)
      return orientation_in_exif((bytes){jpeg.data + at + EXIF_HEADER, size - EXIF_HEADER, false});
  }
  return UPRIGHT;
}

bool orient_image(heap *system, const qv_file *file, bitmap *image) {
  uint32_t orientation = orientation_of(file);
  if (orientation <= UPRIGHT || orientation > LAST_ORIENTATION) return true;
  size_t width = (size_t)image->width, height = (size_t)image->height;
  uint32_t *turned = heap_alloc(system, width * height * sizeof *turned);
  if (!turned) return false;
  // After any transposing, the flips go round in fours: none, x, both, y.
  uint32_t flips = (orientation - 1) % 4;
  bool sideways = orientation >= FIRST_SIDEWAYS;
  bool flip_x = flips == 1 || flips == 2, flip_y = flips >= 2;
  size_t across = sideways ? height : width, down = sideways ? width : height;
  for (size_t y = 0; y < down; y++) {
    for (size_t x = 0; x < across; x++) {
      size_t u = flip_x ? across - 1 - x : x, v = flip_y ? down - 1 - y : y;
      size_t from = sideways ? u * width + v : v * width + u;
      memcpy(&turned[y * across + x], image->pixels + from * sizeof *turned, sizeof *turned);
    }
  }
  free(image->pixels);
  *image = (bitmap){(uint8_t *)turned, (int)across, (int)down};
  return true;
}
