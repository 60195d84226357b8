// Changing a game while it runs: reloading, restarting and interrupting.

#include "asset/files.h"
#include "render/canvas.h"
#include "runtime/replay/tape.h"
#include "runtime/snapshot.h"
#include "script/objects/animations.h"

#include <string.h>

qv_status live_load(qv_engine *engine) {
  live *l = &engine->live;
  if (l->blank)
    snapshot_restore(engine, l->blank);
  else
    l->blank = snapshot_take(engine);
  if (!l->blank) return QV_ERROR_MEMORY;
  engine->stage = STAGE_PLAYING;
  qv_status status = engine_run(engine, RUN_LOAD, NULL);
  if (engine->failure != QV_OK) return status;
  qv_snapshot_free(l->blank);
  l->blank = NULL;
  return status;
}

static void copy_string(lua_State *L, int index, buffer *to, size_t *size) {
  *size = lua_rawlen(L, index);
  if (*size) memcpy(to->data, lua_tostring(L, index), *size);
}

static int reload_job(lua_State *L) {
  live *l = lua_touserdata(L, 1);
  script_push_prelude(L, "reload");
  if (l->catching_up) lua_pushlstring(L, l->sources.data, l->sources_size);
  if (l->catching_up) lua_pushboolean(L, l->is_quiet);
  lua_call(L, 2 * l->catching_up, 2);
  const script *s = script_of(L);
  FOR_POOLS (p, s->world, EVERYTHING) animations_refresh(L, type_of(s, p));
  if (lua_rawlen(L, -1)) tick_reloaded(L);
  if (l->catching_up) return 0;
  heap *system = &services_of(L)->system;
  if (!buffer_reserve(system, &l->sources, lua_rawlen(L, -2)) ||
      !buffer_reserve(system, &l->changed, lua_rawlen(L, -1)))
    fail_memory(L);
  copy_string(L, -2, &l->sources, &l->sources_size);
  copy_string(L, -1, &l->changed, &l->changed_size);
  return 0;
}

static qv_status catch_up(qv_engine *engine) {
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK || !engine->live.may_be_outdated) return status;
  live *l = &engine->live;
  l->may_be_outdated = false;
  l->catching_up = true;
  status = engine_run_job(engine, reload_job, l);
  l->catching_up = false;
  return status;
}

qv_status live_prepare(qv_engine *engine) {
  qv_status status = catch_up(engine);
  return status == QV_OK && engine->services.game->quitting ? QV_QUIT : status;
}

bool qv_files_changed(qv_engine *engine) {
  return engine_check_idle(engine) == QV_OK &&
         watcher_poll(assets_files(engine->services.assets), clock_seconds());
}

static void warn_of_broken(void *host, const error *cause, const char *advice) {
  host_warn(host, "%s; %s", cause->text, advice);
}

// They come before the scripts, which may name what is new in them.
static void reload_assets(qv_engine *engine) {
  services *all = &engine->services;
  replaced_assets replaced = assets_reload(all->assets, warn_of_broken, &all->host);
  if (replaced.font) canvas_forget_glyphs(all->canvas);
  if (replaced.font || replaced.sheet) tape_diverge(engine->tape, "reload");
}

qv_status qv_reload(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->script.never_reloads)
    return engine_refuse(engine, QV_ERROR_USAGE, "this engine was made with never_reloads");
  live *l = &engine->live;
  l->changed_size = 0;
  assets_forget_reloaded(engine->services.assets);
  if (l->blank) {
    reload_assets(engine);
    tape_diverge(engine->tape, "reload");
    return live_load(engine);
  }
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  checkpoint before;
  if (!checkpoint_begin(engine, &before)) return QV_ERROR_MEMORY;
  reload_assets(engine);
  status = engine_run_job(engine, reload_job, l);
  if (engine->failure == QV_OK) {
    l->may_be_outdated = false;
    if (l->changed_size) tape_diverge(engine->tape, "reload");
  } else {
    sound_queue_clear(&engine->services.sounds);
  }
  checkpoint_end(engine, &before, engine->failure != QV_OK);
  return status;
}

const char *qv_reloaded_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const live *l = &engine->live;
  const char *names = l->changed.data;
  for (size_t at = 0; at < l->changed_size; at += strlen(names + at) + 1)
    if (!index--) return names + at;
  return assets_reloaded_at(engine->services.assets, index);
}

qv_status qv_restart(qv_engine *engine) {
  qv_status status = catch_up(engine);
  if (status != QV_OK) return status;
  tape_diverge(engine->tape, "restart");
  return engine_run_job(engine, tick_restart, NULL);
}

void qv_interrupt(qv_engine *engine) {
  if (engine) engine->services.host.interrupted = true;
}
