#include "player/pack.h"

#include "player/complain.h"
#include "player/executable.h"

#include <quiver/quiver.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

// Why writing the output would destroy something, or NULL.
static const char *objection_to(const char *output, const char *game) {
  static const char *const sources[] = {".lua", ".png", ".jpg", ".jpeg", ".bmp",
                                        ".wav", ".ogg", ".ttf", ".otf",  NULL};
  for (const char *const *extension = sources; *extension; extension++)
    if (has_extension(output, *extension)) return "that is a name for a script or an asset";
  struct stat target, source;
  if (stat(output, &target) != 0) return NULL;
  if (S_ISDIR(target.st_mode)) return "it is a folder; give -o another name";
  if (!S_ISREG(target.st_mode)) return "it is not a plain file";
  bool same =
      stat(game, &source) == 0 && source.st_dev == target.st_dev && source.st_ino == target.st_ino;
  return same ? "it is the game itself" : NULL;
}

// Closes the descriptor.
static bool fill_file(int descriptor, const executable *player, const qv_package *package) {
  mode_t mask = umask(0);
  umask(mask);
  FILE *file = fdopen(descriptor, "wb");
  if (!file) {
    close(descriptor);
    return false;
  }
  bool ok = (!player->size || fwrite(player->bytes, player->size, 1, file) == 1) &&
            fwrite(package->zip, package->size, 1, file) == 1 && fflush(file) == 0 &&
            fchmod(descriptor, (player->size ? 0777 : 0666) & ~mask) == 0 && fsync(descriptor) == 0;
  return fclose(file) == 0 && ok;
}

// Through a hidden file, which a later pack would leave out if this one were killed.
static bool write_whole(const char *path, const executable *player, const qv_package *package) {
  const char *slash = strrchr(path, '/');
  char draft[PATH_MAX + 32];
  snprintf(draft, sizeof draft, "%.*s.quiver-pack-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
           path);
  int descriptor = mkstemp(draft);
  if (descriptor < 0) return cannot_write(path);
  if (fill_file(descriptor, player, package) && rename(draft, path) == 0) return true;
  cannot_write(path);
  unlink(draft);
  return false;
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
  puts("It runs on Linux with this kind of CPU, an OpenGL driver and these system libraries:");
  executable_print_needs(player);
}

static bool ship(const options *given, const qv_package *package) {
  executable player = {0};
  bool ok = has_extension(given->output, ".zip") ||
            (executable_open(&player) && executable_announce_zip(&player, package->size));
  ok = ok && write_whole(given->output, &player, package);
  if (ok) report(given, &player, package);
  executable_close(&player);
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
