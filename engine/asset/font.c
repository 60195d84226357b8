#include "asset/font.h"

#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H

enum { SUBPIXELS = 64 }; // FreeType's unit of length

struct font {
  struct FT_MemoryRec_ memory;
  heap *system;
  bool starved; // FreeType hides some failed allocations, and goes on without a part of the font
  FT_Library library;
  FT_Face face;
};

static void *resize(FT_Memory memory, long old_size, long size, void *block) {
  (void)old_size;
  font *f = memory->user;
  block = heap_resize(f->system, block, (size_t)size);
  if (!block) f->starved = true;
  return block;
}

static void *allocate(FT_Memory memory, long size) { return resize(memory, 0, size, NULL); }

static void release(FT_Memory memory, void *block) {
  (void)memory;
  free(block);
}

static bool open_face(font *f, const qv_file *file) {
  if (FT_New_Library(&f->memory, &f->library)) return false;
  FT_Add_Default_Modules(f->library);
  if (f->starved || FT_New_Memory_Face(f->library, file->data, (FT_Long)file->size, 0, &f->face))
    return false;
  return !f->starved && FT_IS_SCALABLE(f->face);
}

font *font_open(heap *system, const qv_file *file) {
  font *f = heap_alloc(system, sizeof *f);
  if (!f) return NULL;
  *f = (font){.memory = {f, allocate, release, resize}, .system = system};
  if (open_face(f, file)) return f;
  font_close(f);
  return NULL;
}

void font_close(font *f) {
  if (f && f->library) FT_Done_Library(f->library);
  free(f);
}

static double in_ems(const font *f, long units) { return (double)units / f->face->units_per_EM; }

double font_ascent(const font *f) { return in_ems(f, f->face->ascender); }
double font_line_height(const font *f) { return in_ems(f, f->face->height); }

uint32_t font_glyph(const font *f, uint32_t codepoint) {
  return FT_Get_Char_Index(f->face, codepoint);
}

double font_advance(const font *f, uint32_t glyph) {
  FT_Fixed advance;
  return FT_Get_Advance(f->face, glyph, FT_LOAD_NO_SCALE, &advance) ? 0 : in_ems(f, advance);
}

double font_kerning(const font *f, uint32_t left, uint32_t right) {
  FT_Vector gap;
  return FT_Get_Kerning(f->face, left, right, FT_KERNING_UNSCALED, &gap) ? 0 : in_ems(f, gap.x);
}

asset_status font_render(font *f, uint32_t glyph, float size, float shift, glyph_bitmap *image,
                         error *failure) {
  f->starved = false;
  FT_Set_Transform(f->face, NULL, &(FT_Vector){.x = (FT_Pos)(shift * SUBPIXELS)});
  FT_Error code = FT_Set_Char_Size(f->face, 0, (FT_F26Dot6)(size * SUBPIXELS), 0, 0);
  if (!code)
    code = FT_Load_Glyph(f->face, glyph, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
  FT_Set_Transform(f->face, NULL, NULL);
  if (f->starved) return asset_no_memory(failure);
  if (code) return ASSET_FAIL(ASSET_INVALID, failure, "the font cannot draw glyph %u", glyph);
  FT_GlyphSlot slot = f->face->glyph;
  *image = (glyph_bitmap){.coverage = slot->bitmap.buffer,
                          .width = (int)slot->bitmap.width,
                          .height = (int)slot->bitmap.rows,
                          .pitch = slot->bitmap.pitch,
                          .left = slot->bitmap_left,
                          .top = -slot->bitmap_top};
  return ASSET_OK;
}
