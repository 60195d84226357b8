// HarfBuzz's smallest build, with what text needs put back.
#undef HB_NO_LEGACY // old kerning tables, and marks in fonts that do not place them
#undef HB_NO_MT     // engines on several threads share its tables

#define HB_NO_OT_FONT // FreeType gives it the glyphs
#ifdef _WIN32
#undef HB_NO_OPEN // an unused function calls into this part, which that linker minds
#else
#define HAVE_PTHREAD
#endif
