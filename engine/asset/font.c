#include "asset/font.h"

#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H

enum { SUBPIXELS = 64 }; // FreeType's unit of length
enum { LARGEST_GLYPH = 4096 * SUBPIXELS };

struct font {
  struct FT_MemoryRec_ memory;
  heap *system;
  const char *name;
  bool starved; // FreeType hides some failed allocations, and goes on without a part of the font
  FT_Library library;
  FT_Face face, fallback; // the fallback's glyphs are numbered after the face's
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

static bool open_face(font *f, const qv_file *file, FT_Face *face) {
  if (f->starved || FT_New_Memory_Face(f->library, file->data, (FT_Long)file->size, 0, face))
    return false;
  return !f->starved && FT_IS_SCALABLE(*face) && (*face)->units_per_EM > 0;
}

static bool open_faces(font *f, const qv_file *file, const qv_file *fallback) {
  if (FT_New_Library(&f->memory, &f->library)) return false;
  FT_Add_Default_Modules(f->library);
  return open_face(f, file, &f->face) && (!fallback || open_face(f, fallback, &f->fallback));
}

asset_status font_open(heap *system, const qv_file *file, const qv_file *fallback, font **opened,
                       error *failure) {
  font *f = heap_alloc(system, sizeof *f);
  if (!f) return asset_no_memory(failure);
  *f = (font){.memory = {f, allocate, release, resize}, .system = system, .name = file->name};
  if (open_faces(f, file, fallback)) {
    *opened = f;
    return ASSET_OK;
  }
  bool starved = f->starved;
  font_close(f);
  if (starved) return asset_no_memory(failure);
  return ASSET_FAIL(ASSET_INVALID, failure,
                    "the font '%s' is damaged, or is not a TrueType or OpenType font", file->name);
}

void font_close(font *f) {
  if (f && f->library) FT_Done_Library(f->library);
  free(f);
}

// A glyph as FreeType knows it.
typedef struct face_glyph {
  FT_Face face;
  FT_UInt index;
} face_glyph;

static face_glyph locate(const font *f, uint32_t glyph) {
  uint32_t count = (uint32_t)f->face->num_glyphs;
  return glyph < count ? (face_glyph){f->face, glyph} : (face_glyph){f->fallback, glyph - count};
}

static double in_ems(FT_Face face, long units) { return (double)units / face->units_per_EM; }

double font_ascent(const font *f) { return in_ems(f->face, f->face->ascender); }
double font_line_height(const font *f) { return in_ems(f->face, f->face->height); }

uint32_t font_glyph(const font *f, uint32_t codepoint) {
  uint32_t glyph = FT_Get_Char_Index(f->face, codepoint);
  if (glyph || !f->fallback) return glyph;
  glyph = FT_Get_Char_Index(f->fallback, codepoint);
  return glyph ? (uint32_t)f->face->num_glyphs + glyph : 0;
}

double font_advance(const font *f, uint32_t glyph) {
  face_glyph g = locate(f, glyph);
  FT_Fixed advance;
  return FT_Get_Advance(g.face, g.index, FT_LOAD_NO_SCALE, &advance) ? 0 : in_ems(g.face, advance);
}

double font_kerning(const font *f, uint32_t left, uint32_t right) {
  face_glyph a = locate(f, left), b = locate(f, right);
  FT_Vector gap;
  if (a.face != b.face || FT_Get_Kerning(a.face, a.index, b.index, FT_KERNING_UNSCALED, &gap))
    return 0;
  return in_ems(a.face, gap.x);
}

asset_status font_render(font *f, uint32_t glyph, float size, float shift, glyph_bitmap *image,
                         error *failure) {
  face_glyph g = locate(f, glyph);
  f->starved = false;
  FT_Set_Transform(g.face, NULL, &(FT_Vector){.x = (FT_Pos)(shift * SUBPIXELS)});
  FT_Error code = FT_Set_Char_Size(g.face, 0, (FT_F26Dot6)(size * SUBPIXELS), 0, 0);
  if (!code) code = FT_Load_Glyph(g.face, g.index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
  FT_GlyphSlot slot = g.face->glyph;
  bool drawn = !code && slot->metrics.width <= LARGEST_GLYPH &&
               slot->metrics.height <= LARGEST_GLYPH &&
               !FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
  FT_Set_Transform(g.face, NULL, NULL);
  if (f->starved) return asset_no_memory(failure);
  if (!drawn)
    return ASSET_FAIL(ASSET_INVALID, failure, "the font '%s' cannot draw glyph %u", f->name, glyph);
  *image = (glyph_bitmap){.coverage = slot->bitmap.buffer,
                          .width = (int)slot->bitmap.width,
                          .height = (int)slot->bitmap.rows,
                          .pitch = slot->bitmap.pitch,
                          .left = slot->bitmap_left,
                          .top = -slot->bitmap_top};
  return ASSET_OK;
}
