// Games as zips: making one, and loading one from memory. qv_load takes a zip's path.
#ifndef QUIVER_PACK_H
#define QUIVER_PACK_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qv_package {
  const void *zip;
  size_t size;
  const qv_file *files; // what went into it, in order of name
  size_t file_count;
} qv_package;

// Like qv_load, for the bytes of a zip, which may be freed once it returns. A zip that is damaged,
// encrypted, too large, in a later format or without main.lua gives QV_ERROR_FILE.
QV_API qv_status qv_load_zip(qv_engine *engine, const void *zip, size_t size);

// Packs a game that qv_load would take, leaving out hidden files, editor stubs, packed games and
// the file at the path `output`, which may be NULL. It runs no script and writes no file; the
// engine only holds the text for qv_error. A script that does not compile gives QV_ERROR_SCRIPT.
// `*package` is then NULL, as after any failure; otherwise the caller frees it.
QV_API qv_status qv_pack(qv_engine *engine, const char *path, const char *output,
                         qv_package **package);

// Accepts NULL.
QV_API void qv_package_free(qv_package *package);

#ifdef __cplusplus
}
#endif
#endif
