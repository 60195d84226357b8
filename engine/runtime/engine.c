// What every public function rests on: refusing a call, and running the game.
#include "runtime/replay/tape.h"

#include <stdio.h>

static bool is_in_callback(const qv_engine *engine) {
  return engine->services.host.in_job || engine->services.host.callback_depth;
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

qv_status engine_no_memory(qv_engine *engine) {
  return engine_refuse(engine, QV_ERROR_MEMORY, "out of memory");
}

qv_status engine_refuse_asset(qv_engine *engine, asset_status status, const error *failure) {
  return engine_refuse(engine, status == ASSET_NO_MEMORY ? QV_ERROR_MEMORY : QV_ERROR_FILE, "%s",
                       failure->text);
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
  return engine->failure == QV_OK && engine->services.game->quitting ? QV_QUIT : engine->failure;
}

qv_status engine_run_job(qv_engine *engine, lua_CFunction job, void *argument) {
  sound_queue_clear(&engine->services.sounds);
  engine->failure = script_run(&engine->script, job, argument);
  return outcome(engine);
}

qv_status engine_run(qv_engine *engine, run_phase phase, input_frame *input) {
  static const lua_CFunction jobs[] = {[RUN_LOAD] = tick_load,
                                       [RUN_TICK] = tick_run,
                                       [RUN_DRAW] = tick_draw,
                                       [RUN_FINISH] = tick_finish};
  sound_queue_clear(&engine->services.sounds);
  tape *t = engine->tape;
  if (t) t->methods->begin(t, phase, input);
  qv_status status = script_run(&engine->script, jobs[phase], input);
  engine->failure = t ? t->methods->end(t, phase, status) : status;
  return outcome(engine);
}

qv_status engine_check_playing(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->failure != QV_OK || engine->stage == STAGE_PLAYING) return engine->failure;
  return engine_refuse(engine, QV_ERROR_USAGE,
                       engine->stage == STAGE_EMPTY ? "no game is loaded" : "the game is finished");
}
