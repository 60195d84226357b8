#include "runtime/snapshot.h"

#include <stdlib.h>

struct qv_snapshot {
  uint64_t engine_id, ticks;
  _Alignas(16) unsigned char state[];
};

qv_snapshot *snapshot_take(qv_engine *engine) {
  size_t size = sizeof(qv_snapshot) + arena_snapshot_size(engine->services.memory);
  qv_snapshot *snapshot = heap_resize(&engine->services.system, NULL, size);
  if (!snapshot) {
    engine_no_memory(engine);
    return NULL;
  }
  *snapshot = (qv_snapshot){engine->services.host.handle_key, engine->ticks};
  arena_save(engine->services.memory, snapshot->state);
  return snapshot;
}

qv_snapshot *qv_snapshot_save(qv_engine *engine) {
  return engine_check_playing(engine) == QV_OK ? snapshot_take(engine) : NULL;
}

void qv_snapshot_free(qv_snapshot *snapshot) { free(snapshot); }

void snapshot_resume(qv_engine *engine, uint64_t ticks) {
  indexes_forget(&engine->services.indexes);
  engine->ticks = ticks;
  engine->stage = STAGE_PLAYING;
  engine->failure = QV_OK;
  engine->live.may_be_outdated = engine->live.sources_size > 0;
}

void snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot) {
  arena_restore(engine->services.memory, snapshot->state);
  snapshot_resume(engine, snapshot->ticks);
}

qv_status qv_snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (!snapshot || snapshot->engine_id != engine->services.host.handle_key)
    return engine_refuse(engine, QV_ERROR_USAGE,
                         "that is not a snapshot of this engine, or is from before qv_reset");
  snapshot_restore(engine, snapshot);
  return QV_OK;
}

bool checkpoint_begin(qv_engine *engine, checkpoint *c) {
  *c = (checkpoint){.borrowed = mirror_borrow(engine->services.memory), .ticks = engine->ticks};
  if (!c->borrowed) return (c->own = snapshot_take(engine)) != NULL;
  if (mirror_update(c->borrowed, &c->unpushed)) return true;
  mirror_release(c->borrowed);
  engine_no_memory(engine);
  return false;
}

void checkpoint_end(qv_engine *engine, checkpoint *c, bool restores) {
  if (c->borrowed) {
    if (restores) {
      mirror_restore(c->borrowed);
      snapshot_resume(engine, c->ticks);
    }
    mirror_apply(c->borrowed, c->unpushed);
  } else if (restores) {
    snapshot_restore(engine, c->own);
  }
  mirror_release(c->borrowed);
  free(c->unpushed.words);
  qv_snapshot_free(c->own);
  if (restores) mirror_trim(engine->services.memory);
}
