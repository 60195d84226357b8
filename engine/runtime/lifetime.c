// An engine's life: creating, loading, ticking and ending.
#include "asset/fonts.h"
#include "runtime/replay/tape.h"

#include <stdlib.h>

const char *qv_version(void) { return QV_VERSION; }

static bool is_valid(const qv_desc *desc) {
  bool valid = desc->arg_count >= 0 && desc->vector_width >= 0 && !(desc->record && desc->replay);
  for (int i = 0; i < desc->arg_count; i++) valid = valid && desc->args && desc->args[i];
  for (size_t i = 0; i < COUNT_OF(desc->reserved); i++) valid = valid && !desc->reserved[i];
  for (size_t i = 0; desc->saves && i < COUNT_OF(desc->saves->reserved); i++)
    valid = valid && !desc->saves->reserved[i];
  return valid;
}

static qv_desc as_recorded(qv_desc desc) {
  desc.seed = desc.replay->info.seed;
  desc.args = desc.replay->info.args;
  desc.arg_count = desc.replay->info.arg_count;
  return desc;
}

static bool open_tape(qv_engine *engine, const qv_desc *desc) {
  if (!desc->record && !desc->replay) return true;
  engine->tape =
      desc->record ? recorder_create(engine, desc) : playback_create(engine, desc->replay);
  return engine->tape != NULL;
}

qv_engine *qv_create(const qv_desc *desc) {
  static const qv_desc defaults = {0};
  if (!desc) desc = &defaults;
  qv_desc recorded = desc->replay ? as_recorded(*desc) : *desc;
  desc = &recorded;
  qv_engine *engine = is_valid(desc) ? calloc(1, sizeof *engine) : NULL;
  if (!engine) return NULL;
  if (services_open(&engine->services, engine, desc) &&
      script_open(&engine->script, &engine->services, desc) && open_tape(engine, desc))
    return engine;
  qv_destroy(engine);
  return NULL;
}

// Lua's state is not closed: it holds nothing outside the arena, and closing would run scripts.
qv_status qv_destroy(qv_engine *engine) {
  if (!engine) return QV_OK;
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->tape) engine->tape->methods->destroy(engine->tape);
  qv_snapshot_free(engine->live.blank);
  buffer_free(&engine->live.sources);
  buffer_free(&engine->live.changed);
  qv_snapshot_free(engine->reset.blank);
  qv_snapshot_free(engine->reset.declared);
  buffer_free(&engine->reset.reads);
  buffer_free(&engine->field_text);
  services_close(&engine->services);
  free(engine);
  return QV_OK;
}

static qv_status check_empty(qv_engine *engine, bool has_game) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->stage != STAGE_EMPTY)
    return engine_refuse(engine, QV_ERROR_USAGE, "this engine has a game already");
  return has_game ? QV_OK : engine_refuse(engine, QV_ERROR_USAGE, "no game was given");
}

static qv_status start(qv_engine *engine, asset_status opened, const error *failure) {
  if (opened != ASSET_OK) return engine_refuse_asset(engine, opened, failure);
  if (!engine->reset.blank) engine->reset.blank = snapshot_take(engine);
  return engine->reset.blank ? live_load(engine) : QV_ERROR_MEMORY;
}

static qv_status set_stock_font(qv_engine *engine, stock_font which, const qv_file *file) {
  if (check_empty(engine, true) != QV_OK) return QV_ERROR_USAGE;
  error failure;
  asset_status status = fonts_set_stock(assets_fonts(engine->services.assets),
                                        &engine->services.system, which, file, &failure);
  return status == ASSET_OK ? QV_OK : engine_refuse_asset(engine, status, &failure);
}

qv_status qv_set_stock_fonts(qv_engine *engine, const qv_file *file, const qv_file *fallback) {
  qv_status status = set_stock_font(engine, BUILT_IN_FONT, file);
  return status == QV_OK ? set_stock_font(engine, FALLBACK_FONT, fallback) : status;
}

qv_status qv_set_cjk_font(qv_engine *engine, const qv_file *file) {
  return set_stock_font(engine, CJK_FONT, file);
}

qv_status qv_load(qv_engine *engine, const char *path) {
  qv_status status = check_empty(engine, path != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine, files_open_path(assets_files(engine->services.assets), path, &failure),
               &failure);
}

qv_status qv_load_memory(qv_engine *engine, const qv_file *list, size_t count) {
  qv_status status = check_empty(engine, list != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine,
               files_open_memory(assets_files(engine->services.assets), list, count, &failure),
               &failure);
}

qv_status qv_load_zip(qv_engine *engine, const void *zip, size_t size) {
  qv_status status = check_empty(engine, zip != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine, files_open_zip(assets_files(engine->services.assets), zip, size, &failure),
               &failure);
}

qv_status qv_tick(qv_engine *engine) {
  qv_status status = live_prepare(engine);
  if (status != QV_OK) return status;
  input_frame input = input_latch(&engine->services.input, engine->services.game->typing);
  uint64_t allocations = engine->services.system.allocations;
  engine->ticks++;
  status = engine_run(engine, RUN_TICK, &input);
  engine->tick_allocations += engine->services.system.allocations - allocations;
  return status;
}

qv_status qv_finish(qv_engine *engine) {
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  engine->stage = STAGE_FINISHED;
  engine_run(engine, RUN_FINISH, NULL);
  return engine->failure;
}
