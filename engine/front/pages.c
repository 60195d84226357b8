#include "front/pages.h"

#include <stdlib.h>

void pages_free(pages *set) { free(set->all); }

static bool add_pages(pages *set, const opengl *gl, uint32_t count) {
  uploaded_page *all = realloc(set->all, count * sizeof *all);
  if (!all) return false;
  for (set->all = all; set->count < count; set->count++) {
    all[set->count] = (uploaded_page){0};
    gl->GenTextures(1, &all[set->count].texture);
  }
  return true;
}

static uint8_t mean_of(const qv_texture *source, int left, int top, int across, int down,
                       int channel) {
  unsigned sum = 0, count = 0;
  for (int y = top; y < top + down && y < source->height; y++)
    for (int x = left; x < left + across && x < source->width; x++, count++)
      sum += source->pixels[((size_t)y * source->width + x) * 4 + channel];
  return count ? (uint8_t)((sum + count / 2) / count) : 0;
}

// A page that is over the driver's limit is reduced to fit, and so drawn less sharply.
static bool upload_whole(gpu *g, const qv_texture *source) {
  int across = (source->width - 1) / g->largest_side + 1,
      down = (source->height - 1) / g->largest_side + 1;
  int width = (source->width - 1) / across + 1, height = (source->height - 1) / down + 1;
  uint8_t *reduced = across * down > 1 ? malloc((size_t)width * height * 4) : NULL;
  if (across * down > 1 && !reduced) return GPU_FAIL(g, "out of memory");
  for (int i = 0; reduced && i < width * height * 4; i++)
    reduced[i] = mean_of(source, i / 4 % width * across, i / 4 / width * down, across, down, i % 4);
  g->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   reduced ? reduced : source->pixels);
  free(reduced);
  return g->gl.GetError() == GL_NO_ERROR ||
         GPU_FAIL(g, "the graphics driver cannot hold a %dx%d texture", width, height);
}

static void upload_changed_rows(const opengl *gl, uint32_t since, const qv_texture *source) {
  for (int top = 0, end; top < source->height; top = end + 1) {
    for (end = top; end < source->height && (int32_t)(source->row_revisions[end] - since) > 0;)
      end++;
    if (end > top)
      gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, top, source->width, end - top, GL_RGBA,
                        GL_UNSIGNED_BYTE, source->pixels + (size_t)top * source->width * 4);
  }
}

bool pages_bind(pages *set, gpu *g, uint32_t index, const qv_texture *source) {
  if (index >= set->count && !add_pages(set, &g->gl, index + 1))
    return GPU_FAIL(g, "out of memory");
  uploaded_page *page = &set->all[index];
  g->gl.BindTexture(GL_TEXTURE_2D, page->texture);
  if (page->revision == source->revision) return true;
  if (page->width == source->width && page->height == source->height &&
      page->width <= g->largest_side && page->height <= g->largest_side)
    upload_changed_rows(&g->gl, page->revision, source);
  else if (!upload_whole(g, source))
    return false;
  *page = (uploaded_page){page->texture, source->revision, source->width, source->height};
  return true;
}
