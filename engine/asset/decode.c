#include "asset/formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct decoding {
  heap *system;
  bool out_of_memory;
} decoding;

// stb_image gives its allocator no context. This is set only while decode_image runs.
static _Thread_local decoding *current;

__attribute__((unused)) static void *decoder_memory(void *block) {
  if (!block) current->out_of_memory = true;
  return block;
}

#define STBI_MALLOC(size) decoder_memory(heap_alloc(current->system, size))
#define STBI_REALLOC(block, size) decoder_memory(heap_resize(current->system, block, size))
#define STBI_FREE(block) free(block)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_NO_FAILURE_STRINGS // one of them is written into a buffer that all threads share
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
// GCC gives these two warnings even for a system header.
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>

// stb_image will not give the size of a huge PNG, so that is read here.
static bool is_too_large(const qv_file *file, int width, int height) {
  const uint8_t *bytes = file->data;
  if (file_starts_with(file, "\x89PNG") && file->size >= 24 && memcmp(bytes + 12, "IHDR", 4) == 0)
    for (const uint8_t *side = bytes + 16; side < bytes + 24; side += 4)
      if (side[0] || side[1] || (side[2] << 8 | side[3]) > MAX_IMAGE_SIDE) return true;
  return width > MAX_IMAGE_SIDE || llabs(height) > MAX_IMAGE_SIDE || width < 0;
}

static bool is_run_length_bmp(const qv_file *file) {
  enum { COMPRESSION = 30, RLE8 = 1, RLE4 = 2 };
  const uint8_t *bytes = file->data;
  return file_starts_with(file, "BM") && file->size > COMPRESSION &&
         (bytes[COMPRESSION] == RLE8 || bytes[COMPRESSION] == RLE4);
}

static bool is_aseprite_file(const qv_file *file) { return file_has_bytes(file, 4, "\xE0\xA5", 2); }

static asset_status explain(const qv_file *file, bool too_large, error *failure) {
  if (is_aseprite_file(file))
    return ASSET_FAIL(ASSET_INVALID, failure,
                      "'%s' is an Aseprite file, not a PNG, JPEG or BMP image. In Aseprite, choose "
                      "File > Export Sprite Sheet, tick Output File, JSON Data and Tags, and name "
                      "the .json file here",
                      file->name);
  if (!file_starts_with(file, "\x89PNG") && !file_starts_with(file, "\xFF\xD8") &&
      !file_starts_with(file, "BM")) {
    const char *format = format_name(file);
    return ASSET_FAIL(ASSET_INVALID, failure, "'%s' is %s%snot a PNG, JPEG or BMP image",
                      file->name, format ? format : "", format ? ", " : "");
  }
  if (too_large)
    return ASSET_FAIL(ASSET_INVALID, failure,
                      "the image '%s' is too large: at most %d pixels a side", file->name,
                      MAX_IMAGE_SIDE);
  if (is_run_length_bmp(file))
    return ASSET_FAIL(ASSET_INVALID, failure,
                      "the image '%s' is a run-length encoded BMP; save it as a PNG", file->name);
  return ASSET_FAIL(ASSET_INVALID, failure,
                    "the image '%s' is damaged, or uses a feature that is not supported",
                    file->name);
}

asset_status decode_image(heap *system, const qv_file *file, bitmap *image, error *failure) {
  decoding state = {.system = system};
  current = &state;
  int width = 0, height = 0;
  bool known = stbi_info_from_memory(file->data, (int)file->size, &width, &height, NULL);
  bool too_large = is_too_large(file, width, height);
  image->pixels = NULL;
  if (known && !too_large && !state.out_of_memory)
    image->pixels = stbi_load_from_memory(file->data, (int)file->size, &image->width,
                                          &image->height, NULL, STBI_rgb_alpha);
  current = NULL;
  bool decoded = image->pixels && image->width > 0 && image->height > 0;
  if (decoded && orient_image(system, file, image)) return ASSET_OK;
  free(image->pixels);
  return decoded || state.out_of_memory ? asset_no_memory(failure)
                                        : explain(file, too_large, failure);
}
