// `quiver pack`.
#include "base/text.h"
#include "platform/files.h"
#include "platform/process.h"
#include "player/commands.h"
#include "player/executable.h"

#include <quiver/quiver.h>

#include <stdlib.h>

// Why writing the output would destroy something, or NULL.
static const char *objection_to(const char *output, const char *game) {
  static const char *const sources[] = {".lua", ".png", ".jpg", ".jpeg", ".bmp",
                                        ".wav", ".ogg", ".ttf", ".otf",  NULL};
  for (const char *const *extension = sources; *extension; extension++)
    if (has_extension(output, *extension)) return "that is a name for a script or an asset";
  file_info target, source;
  file_kind kind = file_look(output, &target);
  if (kind == FILE_NONE) return NULL;
  if (kind == FILE_FOLDER) return "it is a folder; give -o another name";
  if (kind != FILE_PLAIN) return "it is not a plain file";
  return file_look(game, &source) && is_same_file(&source, &target) ? "it is the game itself"
                                                                    : NULL;
}

// Through a hidden file, which a later pack would leave out if this one were killed.
static bool write_whole(const char *path, const executable *player, const qv_package *package) {
  const char *slash = strrchr(path, '/');
  char draft[MAX_PATH_BYTES + 32];
  snprintf(draft, sizeof draft, "%.*s.quiver-pack.new", slash ? (int)(slash + 1 - path) : 0, path);
  file_part parts[] = {{player->bytes, player->size}, {package->zip, package->size}};
  return file_replace(path, draft, parts, 2, player->size != 0) || cannot_write(path);
}

static void report(const options *given, const executable *player, const qv_package *package) {
  printf("Packed %zu file%s into %s (%zu KiB).\n", package->file_count,
         package->file_count == 1 ? "" : "s", given->output,
         (player->size + package->size + 1023) / 1024);
  if (has_extension(given->game, ".lua")) {
    puts("A lone script takes along only the files that it names in full:");
    for (size_t i = 0; i < package->file_count; i++) printf("  %s\n", package->files[i].name);
  }
  if (!player->size) return;
  fputs("It needs an OpenGL driver, and ", stdout);
  process_print_needs();
}

static bool ship(const options *given, const qv_package *package) {
  executable player = {0};
  bool ok = has_extension(given->output, ".zip") ||
            (executable_open(&player) && executable_announce_zip(&player, package->size));
  ok = ok && write_whole(given->output, &player, package);
  if (ok) report(given, &player, package);
  free(player.bytes);
  return ok;
}

int pack_game(const options *given) {
  const char *objection = objection_to(given->output, given->game);
  if (objection) {
    cannot_write_because(given->output, objection);
    return STATUS_FAILED;
  }
  qv_engine *engine = qv_create(NULL);
  qv_package *package = NULL;
  if (!engine)
    cannot_start();
  else if (qv_pack(engine, given->game, given->output, &package) != QV_OK)
    fprintf(stderr, "%s\n", qv_error(engine));
  bool shipped = package && ship(given, package);
  qv_package_free(package);
  qv_destroy(engine);
  return shipped ? STATUS_OK : STATUS_FAILED;
}
