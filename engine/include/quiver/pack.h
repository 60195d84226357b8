// Shipping a game: making its zip, and loading one from memory. qv_load takes a zip's path.
#ifndef QUIVER_PACK_H
#define QUIVER_PACK_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

// The end of a web page that holds a game.
#define QV_PAGE_MARK "<!-- A packed Quiver game -->\n"

typedef struct qv_package {
  const void *zip;
  size_t size;
  const qv_file *files; // what went into it, in order of name
  size_t file_count;
  // In order, each character of its scripts' strings and its other text files.
  const uint32_t *characters;
  size_t character_count;
} qv_package;

// Like qv_load, for the bytes of a zip, which may be freed once it returns. A zip that is damaged,
// encrypted, too large, in a later format or without main.lua gives QV_ERROR_FILE.
QV_API qv_status qv_load_zip(qv_engine *engine, const void *zip, size_t size);

// Packs a game that qv_load would take, leaving out hidden files, editor stubs, tests, packed games
// and the file at the path `output`, which may be NULL. It runs no script and writes no file; the
// engine only holds the text for qv_error. A script that does not compile gives QV_ERROR_SCRIPT.
// `*package` is then NULL, as after any failure; otherwise the caller frees it.
QV_API qv_status qv_pack(qv_engine *engine, const char *path, const char *output,
                         qv_package **package);

// Makes a zip of these very files, which need be no game. The package has only its `zip` and
// `size`.
QV_API qv_status qv_pack_files(qv_engine *engine, const qv_file *list, size_t count,
                               qv_package **package);

// Accepts NULL.
QV_API void qv_package_free(qv_package *package);

// Fills `pixels` with the icon of game.config, as `side` rows of `side` RGBA pixels that are not
// premultiplied. False if the game has none, or `side` is not from 1 to 1024.
QV_API bool qv_game_icon(qv_engine *engine, int side, uint8_t *pixels);

// Gives the whole stock font and its fallback to a build that holds only a part of each, as the
// web's does. NULL keeps the built-in one. Call it before loading. The files must outlive the
// engine.
QV_API qv_status qv_set_stock_fonts(qv_engine *engine, const qv_file *file,
                                    const qv_file *fallback);

// The same for the third stock font, which has kanji and hanzi.
QV_API qv_status qv_set_cjk_font(qv_engine *engine, const qv_file *file);

#ifdef __cplusplus
}
#endif
#endif
