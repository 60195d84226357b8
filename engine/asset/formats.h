// Reading the kinds of file that a game has: images and scripts. Sounds have sound_decoder.h.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

#include <string.h>

enum { MAX_IMAGE_SIDE = 8192 };

static inline bool file_has_bytes(const qv_file *file, size_t offset, const char *bytes,
                                  size_t count) {
  return file->size >= offset + count &&
         memcmp((const char *)file->data + offset, bytes, count) == 0;
}

static inline bool file_starts_with(const qv_file *file, const char *text) {
  return file_has_bytes(file, 0, text, strlen(text));
}

typedef struct bitmap {
  uint8_t *pixels; // RGBA, not premultiplied; release with free()
  int width, height;
} bitmap;

// Takes a PNG, JPEG or BMP file.
asset_status decode_image(heap *system, const qv_file *file, bitmap *image, error *failure);

// Cameras store a JPEG as the sensor lay, and note in its EXIF data how to turn it.
// Turns the pixels of `file` the way that viewers show them. False when memory is short.
bool orient_image(heap *system, const qv_file *file, bitmap *image);

// Tells a file's format from its first bytes, to say what a file that cannot be used really is.
// Such as "a GIF image"; NULL if the format is unknown.
const char *format_name(const qv_file *file);

// The most bytes that a file of this size can become.
static inline size_t script_text_room(size_t size) { return size + size / 2 + 4; }

// Turns text as an editor saved it into UTF-8 with no byte order mark, and \n for \r\n; lines keep
// their numbers. A failure's text begins "name:line: ". A script also loses its shebang.
bool text_decode(const qv_file *file, char *text, size_t *length, error *failure);
bool script_text_decode(const qv_file *file, char *text, size_t *length, error *failure);
