// `quiver pack`.
#include "base/text.h"
#include "platform/process.h"
#include "player/commands.h"
#include "player/pack/targets.h"

#include <quiver/quiver.h>

// Why writing the output would destroy something, or NULL.
static const char *objection_to(const char *output, const char *game) {
  static const char *const sources[] = {".lua", ".png", ".jpg",  ".jpeg", ".bmp", ".wav",
                                        ".ogg", ".mp3", ".flac", ".ttf",  ".otf", NULL};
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

static void ignore_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user, (void)kind, (void)text, (void)length;
}

// Only the game itself can tell its title and icon. One that fails may only lack its arguments.
static void load(const shipment *job) {
  qv_status status = qv_load_zip(job->engine, job->package->zip, job->package->size);
  if (status == QV_OK || status == QV_QUIT) return;
  fprintf(stderr, "%s\nquiver: warning: the game fails when it starts with no saves or arguments\n",
          qv_error(job->engine));
}

static bool ship(const shipment *job) {
  if (job->given->target != TARGET_ZIP) load(job);
  switch (job->given->target) {
  case TARGET_LINUX: return ship_for_linux(job);
  case TARGET_WINDOWS: return ship_for_windows(job);
  case TARGET_WEB: return ship_for_web(job);
  default: return write_output(job, &(file_part){job->package->zip, job->package->size}, 1, false);
  }
}

int pack_game(const options *given) {
  const char *objection = objection_to(given->output, given->game);
  if (objection) {
    cannot_write_because(given->output, objection);
    return STATUS_FAILED;
  }
  // No folder can lie inside a file, so the game finds no saves and can write none.
  qv_engine *engine = qv_create(&(qv_desc){.log = ignore_line, .save_folder = process_file()});
  qv_package *package = NULL;
  if (!engine)
    fputs(NO_MEMORY_TO_START, stderr);
  else if (qv_pack(engine, given->game, given->output, &package) != QV_OK)
    fprintf(stderr, "%s\n", qv_error(engine));
  bool shipped = package && ship(&(shipment){given, package, engine});
  qv_package_free(package);
  qv_destroy(engine);
  return shipped ? STATUS_OK : STATUS_FAILED;
}
