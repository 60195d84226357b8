#include "asset/icon.h"

#include "asset/formats.h"

#include <stdlib.h>

// Averages the image's pixels from `left` and `top` up to `right` and `bottom`, each weighed by its
// alpha. What lies outside the image is clear.
static void average(const bitmap *image, int left, int top, int right, int bottom, uint8_t *to) {
  uint64_t sums[3] = {0}, alpha = 0;
  for (int y = top < 0 ? 0 : top; y < bottom && y < image->height; y++) {
    for (int x = left < 0 ? 0 : left; x < right && x < image->width; x++) {
      const uint8_t *from = image->pixels + 4 * ((size_t)y * image->width + x);
      for (int i = 0; i < 3; i++) sums[i] += (uint64_t)from[i] * from[3];
      alpha += from[3];
    }
  }
  for (int i = 0; i < 3; i++) to[i] = alpha ? (uint8_t)(sums[i] / alpha) : 0;
  to[3] = (uint8_t)(alpha / ((uint64_t)(right - left) * (bottom - top)));
}

// A small image is enlarged with hard edges, which suits pixel art.
static void fit(const bitmap *image, int side, uint8_t *pixels) {
  int span = image->width > image->height ? image->width : image->height;
  int margin_x = (span - image->width) / 2, margin_y = (span - image->height) / 2;
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++, pixels += 4) {
      int left = x * span / side, right = span < side ? left + 1 : (x + 1) * span / side;
      int top = y * span / side, bottom = span < side ? top + 1 : (y + 1) * span / side;
      average(image, left - margin_x, top - margin_y, right - margin_x, bottom - margin_y, pixels);
    }
  }
}

asset_status icon_render(files *game, const char *name, int side, uint8_t *pixels, error *failure) {
  qv_file file;
  bitmap image;
  asset_status status = files_read_asset(game, name, &file, failure);
  if (status == ASSET_OK) status = decode_image(game->system, &file, &image, failure);
  if (status != ASSET_OK) return status;
  fit(&image, side, pixels);
  free(image.pixels);
  return ASSET_OK;
}
