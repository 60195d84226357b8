#include "sdl/screenshot.h"

#include "platform/files.h"

#include <SDL.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The analyser would report on stb's code as if it were this file's.
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

static bool write_png(const char *path, const uint8_t *bottom_up, int width, int height) {
  FILE *file = file_open(path, "wb");
  bool written = false;
  if (file) {
    int pitch = width * 4;
    const uint8_t *top_row = bottom_up + (size_t)pitch * (height - 1);
    written = stbi_write_png_to_func(write_bytes, file, width, height, 4, top_row, -pitch) &&
              !ferror(file);
    written &= fclose(file) == 0;
  }
  if (!written) SDL_SetError("%s", strerror(errno));
  return written;
}

bool screenshot_save(renderer *render, qv_engine *engine, const char *path) {
  const qv_draw_list *list = qv_get_draw_list(engine);
  if (list->width <= 0 || list->height <= 0) {
    SDL_SetError("no frame has been drawn");
    return false;
  }
  uint8_t *pixels = malloc((size_t)list->width * list->height * 4);
  if (!pixels) {
    SDL_OutOfMemory();
    return false;
  }
  bool saved = renderer_capture(render, engine, pixels);
  if (!saved) SDL_SetError("%s", render->gpu.error);
  saved = saved && write_png(path, pixels, list->width, list->height);
  free(pixels);
  return saved;
}
