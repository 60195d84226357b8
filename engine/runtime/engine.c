// An engine's life: creating, loading, ticking and ending.
#include "runtime/engine.h"

#include "base/lanes.h"
#include "runtime/live.h"
#include "runtime/replay/tape.h"
#include "runtime/tick.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

const char *qv_version(void) { return QV_VERSION; }

static void log_to_standard_streams(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user;
  FILE *stream = kind == QV_LOG_PRINT ? stdout : stderr;
  fwrite(text, 1, length, stream);
  fputc('\n', stream);
  fflush(stream);
}

static bool is_valid(const qv_desc *desc) {
  bool valid = desc->arg_count >= 0 && desc->vector_width >= 0 && !(desc->record && desc->replay);
  for (int i = 0; i < desc->arg_count; i++) valid = valid && desc->args && desc->args[i];
  for (size_t i = 0; i < COUNT_OF(desc->reserved); i++) valid = valid && !desc->reserved[i];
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
  if (getentropy(&engine->id, sizeof engine->id) != 0) engine->id = (uintptr_t)engine;
  script *s = &engine->script;
  s->link = (host_link){.engine = engine, .handle_key = engine->id};
  s->system = &engine->system;
  s->log = desc->log ? desc->log : log_to_standard_streams;
  s->log_user = desc->user;
  s->never_reloads = desc->never_reloads;
  s->phases = (stopwatch){.clock = desc->clock, .user = desc->user};
  engine->memory = arena_create(s->system, DEFAULT_MEMORY_LIMIT);
  if (engine->memory)
    s->world = world_create(engine->memory, desc->seed, lanes_supported(desc->vector_width));
  s->assets = assets_create(s->system);
  if (s->assets) s->canvas = canvas_create(s->system, s->assets);
  if (s->world && s->canvas && script_open(s, desc) && open_tape(engine, desc)) return engine;
  qv_destroy(engine);
  return NULL;
}

// Lua's state is not closed: it holds nothing outside the arena, and closing would run scripts.
qv_status qv_destroy(qv_engine *engine) {
  if (!engine) return QV_OK;
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  host_entries_free(&engine->script.link.functions);
  host_entries_free(&engine->script.link.listeners);
  buffer_free(&engine->field_text);
  tape_destroy(engine->tape);
  canvas_destroy(engine->script.canvas);
  assets_destroy(engine->script.assets);
  save_store_close(&engine->script.saves);
  scratch_free(&engine->script.scratch);
  live_free(&engine->live);
  arena_destroy(engine->memory);
  free(engine);
  return QV_OK;
}

static bool is_in_callback(const qv_engine *engine) {
  return engine->script.in_job || engine->script.link.depth;
}

qv_status engine_refuse(qv_engine *engine, qv_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (is_in_callback(engine))
    vsnprintf(engine->callback_error.text, sizeof engine->callback_error.text, format, arguments);
  else
    vsnprintf(engine->script.failure.text, sizeof engine->script.failure.text, format, arguments);
  va_end(arguments);
  return status;
}

const char *qv_error(const qv_engine *engine) {
  if (!engine) return "the engine is NULL";
  return is_in_callback(engine) ? engine->callback_error.text : engine->script.failure.text;
}

qv_status engine_check_idle(qv_engine *engine) {
  if (!engine) return QV_ERROR_USAGE;
  if (!is_in_callback(engine)) return QV_OK;
  return engine_refuse(engine, QV_ERROR_USAGE, "this cannot be called from a callback");
}

static qv_status outcome(const qv_engine *engine) {
  return engine->failure == QV_OK && engine->script.state->quitting ? QV_QUIT : engine->failure;
}

qv_status engine_run_job(qv_engine *engine, lua_CFunction job, void *argument) {
  sound_queue_clear(&engine->script.sounds);
  engine->failure = script_run(&engine->script, job, argument);
  return outcome(engine);
}

qv_status engine_run(qv_engine *engine, run_phase phase, input_frame *input) {
  static const lua_CFunction jobs[] = {[RUN_LOAD] = tick_load,
                                       [RUN_TICK] = tick_run,
                                       [RUN_DRAW] = tick_draw,
                                       [RUN_FINISH] = tick_finish};
  sound_queue_clear(&engine->script.sounds);
  tape_begin(engine->tape, phase, input);
  engine->failure = tape_end(engine->tape, phase, script_run(&engine->script, jobs[phase], input));
  return outcome(engine);
}

static qv_status check_empty(qv_engine *engine, bool has_game) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->stage != STAGE_EMPTY)
    return engine_refuse(engine, QV_ERROR_USAGE, "this engine has a game already");
  return has_game ? QV_OK : engine_refuse(engine, QV_ERROR_USAGE, "no game was given");
}

static qv_status start(qv_engine *engine, asset_status opened, const error *failure) {
  if (opened != ASSET_OK)
    return engine_refuse(engine, opened == ASSET_NO_MEMORY ? QV_ERROR_MEMORY : QV_ERROR_FILE, "%s",
                         failure->text);
  return live_load(engine);
}

qv_status qv_load(qv_engine *engine, const char *path) {
  qv_status status = check_empty(engine, path != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine, assets_open_path(engine->script.assets, path, &failure), &failure);
}

qv_status qv_load_memory(qv_engine *engine, const qv_file *files, size_t count) {
  qv_status status = check_empty(engine, files != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine, assets_open_memory(engine->script.assets, files, count, &failure), &failure);
}

qv_status qv_load_zip(qv_engine *engine, const void *zip, size_t size) {
  qv_status status = check_empty(engine, zip != NULL);
  if (status != QV_OK) return status;
  error failure;
  return start(engine, assets_open_zip(engine->script.assets, zip, size, &failure), &failure);
}

qv_status engine_check_playing(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->failure != QV_OK || engine->stage == STAGE_PLAYING) return engine->failure;
  return engine_refuse(engine, QV_ERROR_USAGE,
                       engine->stage == STAGE_EMPTY ? "no game is loaded" : "the game is finished");
}

qv_status qv_tick(qv_engine *engine) {
  qv_status status = engine_check_playing(engine);
  if (status == QV_OK) status = live_catch_up(engine);
  if (status != QV_OK) return status;
  if (engine->script.state->quitting) return QV_QUIT;
  input_frame input = input_latch(&engine->input);
  uint64_t allocations = engine->system.allocations;
  engine->ticks++;
  status = engine_run(engine, RUN_TICK, &input);
  engine->tick_allocations += engine->system.allocations - allocations;
  return status;
}

qv_status qv_finish(qv_engine *engine) {
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  engine->stage = STAGE_FINISHED;
  engine_run(engine, RUN_FINISH, NULL);
  return engine->failure;
}
