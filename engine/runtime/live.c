// Snapshots, reloading, restarting and interrupting.
#include "runtime/live.h"

#include "runtime/tape.h"
#include "runtime/tick.h"
#include "runtime/watch.h"
#include "script/check.h"
#include "script/interrupt.h"

#include <stdlib.h>
#include <string.h>

struct qv_snapshot {
  uint64_t engine_id, ticks;
  _Alignas(16) unsigned char state[];
};

static qv_snapshot *take_snapshot(qv_engine *engine) {
  size_t size = sizeof(qv_snapshot) + arena_extent(engine->memory);
  qv_snapshot *snapshot = heap_resize(&engine->system, NULL, size);
  if (!snapshot) {
    engine_no_memory(engine);
    return NULL;
  }
  *snapshot = (qv_snapshot){engine->id, engine->ticks};
  arena_save(engine->memory, snapshot->state);
  return snapshot;
}

qv_snapshot *qv_snapshot_save(qv_engine *engine) {
  return engine_check_playing(engine) == QV_OK ? take_snapshot(engine) : NULL;
}

void qv_snapshot_free(qv_snapshot *snapshot) { free(snapshot); }

void live_restore(qv_engine *engine, const void *state, uint64_t ticks) {
  arena_restore(engine->memory, state);
  engine->script.released_head = engine->script.released_tail = 0;
  engine->ticks = ticks;
  engine->stage = STAGE_PLAYING;
  engine->failure = QV_OK;
  engine->live.may_be_outdated = engine->live.sources_size > 0;
}

qv_status qv_snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (!snapshot || snapshot->engine_id != engine->id)
    return engine_refuse(engine, QV_ERROR_USAGE, "that is not a snapshot of this engine");
  live_restore(engine, snapshot->state, snapshot->ticks);
  return QV_OK;
}

qv_status live_load(qv_engine *engine) {
  live *l = &engine->live;
  if (l->blank)
    live_restore(engine, l->blank->state, 0);
  else
    l->blank = take_snapshot(engine);
  if (!l->blank) return QV_ERROR_MEMORY;
  engine->stage = STAGE_PLAYING;
  qv_status status = engine_run(engine, RUN_LOAD, NULL);
  if (engine->failure != QV_OK) return status;
  qv_snapshot_free(l->blank);
  l->blank = NULL;
  return status;
}

void live_free(live *l) {
  qv_snapshot_free(l->blank);
  buffer_free(&l->sources);
  buffer_free(&l->changed);
}

static void copy_string(lua_State *L, int index, buffer *to, size_t *size) {
  *size = lua_rawlen(L, index);
  if (*size) memcpy(to->data, lua_tostring(L, index), *size);
}

static int reload_job(lua_State *L) {
  live *l = lua_touserdata(L, 1);
  script_push_prelude(L, "reload");
  if (l->catching_up) lua_pushlstring(L, l->sources.data, l->sources_size);
  lua_call(L, l->catching_up, 2);
  if (lua_rawlen(L, -1)) tick_reloaded(L);
  if (l->catching_up) return 0;
  heap *system = script_of(L)->system;
  if (!buffer_reserve(system, &l->sources, lua_rawlen(L, -2)) ||
      !buffer_reserve(system, &l->changed, lua_rawlen(L, -1)))
    fail_memory(L);
  copy_string(L, -2, &l->sources, &l->sources_size);
  copy_string(L, -1, &l->changed, &l->changed_size);
  return 0;
}

qv_status live_catch_up(qv_engine *engine) {
  live *l = &engine->live;
  if (!l->may_be_outdated) return QV_OK;
  l->may_be_outdated = false;
  l->catching_up = true;
  qv_status status = engine_run_job(engine, reload_job, l);
  l->catching_up = false;
  return status;
}

qv_status qv_reload(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->script.never_reloads)
    return engine_refuse(engine, QV_ERROR_USAGE, "this engine was made with never_reloads");
  live *l = &engine->live;
  l->changed_size = 0;
  assets_forget_reloaded(engine->script.assets);
  if (l->blank) {
    watch_reload_assets(engine);
    tape_diverge(engine->tape, "reload");
    return live_load(engine);
  }
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  qv_snapshot *before = take_snapshot(engine);
  if (!before) return QV_ERROR_MEMORY;
  status = engine_run_job(engine, reload_job, l);
  if (engine->failure == QV_OK) {
    l->may_be_outdated = false;
    bool new_font = watch_reload_assets(engine); // ticks can see it, through draw.measure
    if (l->changed_size || new_font) tape_diverge(engine->tape, "reload");
  } else {
    live_restore(engine, before->state, before->ticks);
    sound_queue_clear(&engine->script.sounds);
  }
  qv_snapshot_free(before);
  return status;
}

const char *qv_reloaded_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const live *l = &engine->live;
  const char *names = l->changed.data;
  for (size_t at = 0; at < l->changed_size; at += strlen(names + at) + 1)
    if (!index--) return names + at;
  return assets_reloaded_at(engine->script.assets, index);
}

qv_status qv_restart(qv_engine *engine) {
  qv_status status = engine_check_playing(engine);
  if (status == QV_OK) status = live_catch_up(engine);
  if (status != QV_OK) return status;
  tape_diverge(engine->tape, "restart");
  return engine_run_job(engine, tick_restart, NULL);
}

void qv_interrupt(qv_engine *engine) {
  if (!engine) return;
  script_interrupt(&engine->script);
}
