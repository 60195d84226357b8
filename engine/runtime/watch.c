// Noticing saves, and reloading images, sounds and fonts.
#include "runtime/watch.h"

#include <string.h>
#include <time.h>

bool qv_files_changed(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return false;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return assets_changed(engine->script.assets, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
}

static void warn_of_broken(void *user, const error *cause) {
  script *s = user;
  error warning;
  error_set(&warning, "%s; the last good version stays in use", cause->text);
  script_log(s, QV_LOG_WARNING, warning.text, strlen(warning.text));
}

bool watch_reload_assets(qv_engine *engine) {
  script *s = &engine->script;
  bool new_font = assets_reload(s->assets, warn_of_broken, s);
  if (new_font) canvas_forget_glyphs(s->canvas);
  return new_font;
}
