// Running a line of a host's console. A snapshot undoes one that fails, and also one that only
// looks, so that not even its garbage is left.
#include "asset/files.h"
#include "runtime/digest.h"
#include "runtime/replay/tape.h"
#include "script/inspect/show.h"

#include <string.h>

enum { MOST_OUTPUT = 4096, COLLECTOR_CREDIT_KIB = 16 << 10 };

typedef struct request {
  qv_engine *engine;
  const char *code;
  qv_object it;
  bool changed;
} request;

static void print_values(lua_State *L, int first) {
  char text[MOST_OUTPUT];
  writer w = {L, text, sizeof text, .levels = MOST_LEVELS, .calls_tostring = true};
  reserve_stack(L, SHOW_STACK);
  for (int index = first; index <= lua_gettop(L); index++) {
    if (index > first) show_text(&w, ", ");
    show_value(&w, index);
  }
  if (w.length) host_log(&services_of(L)->host, QV_LOG_PRINT, text, strlen(text));
}

static int eval_job(lua_State *L) {
  request *r = lua_touserdata(L, 1);
  script *s = script_of(L);
  script_push_prelude(L, "compile_line");
  lua_pushstring(L, r->code);
  lua_pushstring(L, files_main_script(assets_files(s->services->assets)));
  if (qv_object_alive(r->engine, r->it)) host_push_object(L, r->it);
  lua_call(L, lua_gettop(L) - 2, 1);

  // The collector is put off, since its clearing of a weak table would look like a change.
  lua_gc(L, LUA_GCSTEP, -COLLECTOR_CREDIT_KIB);
  uint64_t before = digest_game(L, r->engine);
  lua_call(L, 0, LUA_MULTRET);
  print_values(L, 2);
  lua_settop(L, 0);
  r->changed = s->now.acted || digest_game(L, r->engine) != before;
  lua_gc(L, LUA_GCSTEP, COLLECTOR_CREDIT_KIB);
  return tick_after_request(L);
}

static char *after_prefix(char *text, const char *start) {
  return text && strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

// An error with no line in the game is put down to the main file, but this one is the console's.
static void strip_main_file_prefix(qv_engine *engine) {
  files *all = assets_files(engine->services.assets);
  char *text = engine->script.failure.text;
  const char *rest = after_prefix(
      after_prefix(after_prefix(text, files_path_prefix(all)), files_main_script(all)), ": ");
  if (rest) memmove(text, rest, strlen(rest) + 1);
}

static qv_status run(qv_engine *engine, request *r) {
  qv_snapshot *before = snapshot_take(engine);
  if (!before) return QV_ERROR_MEMORY;
  bool was_outdated = engine->live.may_be_outdated;
  engine->live.is_quiet = true;
  qv_status status = live_prepare(engine);
  engine->live.is_quiet = false;
  if (status == QV_OK) status = engine_run_job(engine, eval_job, r);
  if (engine->failure != QV_OK) {
    strip_main_file_prefix(engine);
    sound_queue_clear(&engine->services.sounds);
    r->changed = false;
  }
  if (r->changed) {
    tape_diverge(engine->tape, "line of the console");
  } else {
    snapshot_restore(engine, before);
    engine->live.may_be_outdated = was_outdated;
  }
  qv_snapshot_free(before);
  return status;
}

qv_status qv_eval(qv_engine *engine, const char *code, const qv_eval_desc *desc, bool *changed) {
  static const qv_eval_desc defaults;
  if (changed) *changed = false;
  if (!desc) desc = &defaults;
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  if (!code) return engine_refuse(engine, QV_ERROR_USAGE, "the code is NULL");
  if (memcmp(desc->reserved, defaults.reserved, sizeof desc->reserved) != 0)
    return engine_refuse(engine, QV_ERROR_USAGE, "the reserved space must be zero");
  host_link *host = &engine->services.host;
  qv_log_fn *log = host->log;
  void *user = host->user;
  if (desc->log) host->log = desc->log, host->user = desc->user;
  request r = {engine, code, desc->it, false};
  status = run(engine, &r);
  host->log = log;
  host->user = user;
  if (changed) *changed = r.changed;
  return status;
}
