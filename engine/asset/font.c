// FreeType reads the file, in whatever wrapping. HarfBuzz gets its tables and glyphs from FreeType.
#include "asset/font.h"

#include "asset/formats.h"

#include <hb.h>
#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H
#include FT_STROKER_H
#include FT_TRUETYPE_TABLES_H

enum { SUBPIXELS = 64 }; // FreeType's unit of length
enum { LARGEST_GLYPH = 4096 * SUBPIXELS };

// All that shaping reads. They are copied at once, so that it never finds memory short.
static const char SHAPING_TABLES[][5] = {"GDEF", "GSUB", "GPOS", "kern"};

struct font {
  struct FT_MemoryRec_ memory;
  heap *system;
  const char *name;
  bool out_of_memory; // FreeType hides some failed allocations, and goes on without a part of the
                      // font
  bool is_pixel_font;
  FT_Library library;
  FT_Face face;
  FT_Glyph rendered;
  hb_blob_t *tables[COUNT_OF(SHAPING_TABLES)];
  hb_font_t *shaper;
};

static void *resize(FT_Memory memory, long old_size, long size, void *block) {
  (void)old_size;
  font *f = memory->user;
  block = heap_resize(f->system, block, (size_t)size);
  if (!block) f->out_of_memory = true;
  return block;
}

static void *allocate(FT_Memory memory, long size) { return resize(memory, 0, size, NULL); }

static void release(FT_Memory memory, void *block) {
  (void)memory;
  free(block);
}

static hb_blob_t *give_table(hb_face_t *face, hb_tag_t tag, void *user) {
  (void)face;
  const font *f = user;
  for (size_t i = 0; i < COUNT_OF(SHAPING_TABLES); i++)
    if (tag == hb_tag_from_string(SHAPING_TABLES[i], 4)) return hb_blob_reference(f->tables[i]);
  return NULL;
}

static hb_bool_t give_glyph(hb_font_t *shaper, void *f, hb_codepoint_t code, hb_codepoint_t *glyph,
                            void *user) {
  (void)shaper, (void)user;
  *glyph = font_glyph(f, code);
  return *glyph != 0;
}

static hb_position_t give_advance(hb_font_t *shaper, void *f, hb_codepoint_t glyph, void *user) {
  (void)shaper, (void)user;
  FT_Fixed advance;
  return FT_Get_Advance(((font *)f)->face, glyph, FT_LOAD_NO_SCALE, &advance)
             ? 0
             : (hb_position_t)advance;
}

static hb_bool_t give_extents(hb_font_t *shaper, void *f, hb_codepoint_t glyph,
                              hb_glyph_extents_t *extents, void *user) {
  (void)shaper, (void)user;
  FT_Face face = ((font *)f)->face;
  if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE)) return false;
  const FT_Glyph_Metrics *ink = &face->glyph->metrics;
  *extents =
      (hb_glyph_extents_t){(hb_position_t)ink->horiBearingX, (hb_position_t)ink->horiBearingY,
                           (hb_position_t)ink->width, (hb_position_t)-ink->height};
  return true;
}

static void open_shaper(font *f) {
  for (size_t i = 0; i < COUNT_OF(SHAPING_TABLES); i++) {
    FT_ULong tag = hb_tag_from_string(SHAPING_TABLES[i], 4), size = 0;
    if (FT_Load_Sfnt_Table(f->face, tag, 0, NULL, &size)) continue;
    void *bytes = allocate(&f->memory, (long)size);
    if (!bytes || FT_Load_Sfnt_Table(f->face, tag, 0, bytes, &size)) size = 0;
    f->tables[i] = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, bytes, free);
  }
  hb_face_t *face = hb_face_create_for_tables(give_table, f, NULL);
  hb_face_set_upem(face, f->face->units_per_EM);
  hb_face_set_glyph_count(face, (unsigned)f->face->num_glyphs);
  f->shaper = hb_font_create(face);
  hb_face_destroy(face);
  hb_font_funcs_t *functions = hb_font_funcs_create();
  hb_font_funcs_set_nominal_glyph_func(functions, give_glyph, NULL, NULL);
  hb_font_funcs_set_glyph_h_advance_func(functions, give_advance, NULL, NULL);
  hb_font_funcs_set_glyph_extents_func(functions, give_extents, NULL, NULL);
  hb_font_set_funcs(f->shaper, functions, f, NULL);
  f->out_of_memory |= f->shaper == hb_font_get_empty() || functions == hb_font_funcs_get_empty();
  hb_font_funcs_destroy(functions);
}

// Whether the character's outline has only level and upright edges.
static bool is_made_of_squares(const font *f, uint32_t code) {
  uint32_t glyph = font_glyph(f, code);
  if (!glyph || FT_Load_Glyph(f->face, glyph, FT_LOAD_NO_SCALE)) return false;
  const FT_Outline *shape = &f->face->glyph->outline;
  for (int contour = 0, at = 1; contour < shape->n_contours; contour++, at++)
    for (; at <= shape->contours[contour]; at++) {
      FT_Vector a = shape->points[at - 1], b = shape->points[at];
      if (FT_CURVE_TAG(shape->tags[at]) != FT_CURVE_TAG_ON || (a.x != b.x && a.y != b.y))
        return false;
    }
  return shape->n_points > 0;
}

// NULL, or else what is wrong with the file.
static const char *open_face(font *f, const qv_file *file) {
  static const char DAMAGED[] = "is damaged, or is not a TrueType or OpenType font";
  static const char BITMAPS[] = "has only bitmaps, as old pixel fonts and colour emoji do; use a "
                                "TrueType or OpenType font with outlines";
  if (FT_New_Memory_Face(f->library, file->data, (FT_Long)file->size, 0, &f->face)) {
    // The shipping players' FreeType knows fewer formats than a system's.
    if (file_starts_with(file, "wOF2")) return "is a WOFF2 file; use its .ttf or .otf";
    return file_starts_with(file, "STARTFONT") || file_starts_with(file, "\1fcp") ? BITMAPS
                                                                                  : DAMAGED;
  }
  if (!FT_IS_SCALABLE(f->face) && FT_HAS_FIXED_SIZES(f->face)) return BITMAPS;
  return FT_IS_SCALABLE(f->face) && f->face->units_per_EM > 0 ? NULL : DAMAGED;
}

asset_status font_open(heap *system, const qv_file *file, font **opened, error *failure) {
  font *f = heap_alloc(system, sizeof *f);
  if (!f) return asset_no_memory(failure);
  *f = (font){.memory = {f, allocate, release, resize}, .system = system, .name = file->name};
  const char *fault = NULL;
  if (!FT_New_Library(&f->memory, &f->library)) FT_Add_Default_Modules(f->library);
  if (!f->out_of_memory) fault = open_face(f, file);
  if (!f->out_of_memory && !fault) {
    open_shaper(f);
    f->is_pixel_font = is_made_of_squares(f, '0') && is_made_of_squares(f, 'A');
  }
  bool out_of_memory = f->out_of_memory;
  if (!out_of_memory && !fault) {
    *opened = f;
    return ASSET_OK;
  }
  font_close(f);
  if (out_of_memory) return asset_no_memory(failure);
  return ASSET_FAIL(ASSET_INVALID, failure, "the font '%s' %s", file->name, fault);
}

void font_close(font *f) {
  if (!f) return;
  hb_font_destroy(f->shaper);
  for (size_t i = 0; i < COUNT_OF(f->tables); i++) hb_blob_destroy(f->tables[i]);
  FT_Done_Glyph(f->rendered);
  if (f->library) FT_Done_Library(f->library);
  free(f);
}

double font_ems(const font *f, long units) { return (double)units / f->face->units_per_EM; }
double font_ascent(const font *f) { return font_ems(f, f->face->ascender); }
double font_line_height(const font *f) { return font_ems(f, f->face->height); }
bool font_is_pixel_font(const font *f) { return f->is_pixel_font; }
hb_font_t *font_shaper(const font *f) { return f->shaper; }

uint32_t font_glyph(const font *f, uint32_t codepoint) {
  return FT_Get_Char_Index(f->face, codepoint);
}

double font_kerning(const font *f, uint32_t left, uint32_t right) {
  FT_Vector gap;
  return FT_Get_Kerning(f->face, left, right, FT_KERNING_UNSCALED, &gap) ? 0 : font_ems(f, gap.x);
}

ink_box font_ink(const font *f, uint32_t glyph) {
  hb_glyph_extents_t ink;
  hb_font_get_glyph_extents(f->shaper, glyph, &ink);
  return (ink_box){font_ems(f, ink.x_bearing), font_ems(f, -ink.y_bearing),
                   font_ems(f, ink.x_bearing + ink.width),
                   font_ems(f, -ink.y_bearing - ink.height)};
}

// Leaves the glyph in f->rendered.
static bool render_outlined(font *f, float radius) {
  FT_Stroker stroker;
  if (FT_Get_Glyph(f->face->glyph, &f->rendered) || FT_Stroker_New(f->library, &stroker))
    return false;
  FT_Stroker_Set(stroker, (FT_Fixed)(radius * SUBPIXELS), FT_STROKER_LINECAP_ROUND,
                 FT_STROKER_LINEJOIN_ROUND, 0);
  FT_Error code = FT_Glyph_StrokeBorder(&f->rendered, stroker, false, true);
  FT_Stroker_Done(stroker);
  return !code && !FT_Glyph_To_Bitmap(&f->rendered, FT_RENDER_MODE_NORMAL, NULL, true);
}

static glyph_bitmap bitmap_at(const FT_Bitmap *made, int left, int top) {
  return (glyph_bitmap){made->buffer, (int)made->width, (int)made->rows, made->pitch, left, -top};
}

asset_status font_render(font *f, uint32_t glyph, glyph_style style, glyph_bitmap *image,
                         error *failure) {
  FT_Face face = f->face;
  FT_GlyphSlot slot = face->glyph;
  FT_Done_Glyph(f->rendered);
  f->rendered = NULL;
  f->out_of_memory = false;
  FT_Set_Transform(face, NULL, &(FT_Vector){.x = (FT_Pos)(style.shift * SUBPIXELS)});
  bool drawn = !FT_Set_Char_Size(face, 0, (FT_F26Dot6)(style.size * SUBPIXELS), 0, 0) &&
               !FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) &&
               slot->metrics.width <= LARGEST_GLYPH && slot->metrics.height <= LARGEST_GLYPH &&
               (style.outline > 0 ? render_outlined(f, style.outline)
                                  : !FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL));
  FT_Set_Transform(face, NULL, NULL);
  if (f->out_of_memory) return asset_no_memory(failure);
  if (!drawn)
    return ASSET_FAIL(ASSET_INVALID, failure, "the font '%s' cannot draw glyph %u", f->name, glyph);
  FT_BitmapGlyph outlined = (FT_BitmapGlyph)f->rendered;
  *image = outlined ? bitmap_at(&outlined->bitmap, outlined->left, outlined->top)
                    : bitmap_at(&slot->bitmap, slot->bitmap_left, slot->bitmap_top);
  return ASSET_OK;
}
