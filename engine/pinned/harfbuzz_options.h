// HarfBuzz's smallest build, with what text needs put back.
#undef HB_NO_LEGACY // old kerning tables, and marks in fonts that do not place them
#undef HB_NO_MT     // engines on several threads share its tables

#define HB_NO_OT_FONT // FreeType gives it the glyphs
#ifndef __EMSCRIPTEN__
#undef HB_NO_OPEN // an unused function calls into this part, which other linkers mind
#endif
#ifndef _WIN32
#define HAVE_PTHREAD
#endif
