// A host's functions and events.
#include "runtime/engine.h"

#include "runtime/replay/tape.h"
#include "script/check.h"
#include "script/objects/fields.h"

#include <limits.h>

qv_status host_try(qv_engine *engine, lua_State *L, lua_CFunction job, void *request) {
  if (!lua_checkstack(L, LUA_MINSTACK)) return engine_no_memory(engine);
  host_settings host;
  host_settings_suspend(&host);
  lua_pushcfunction(L, job);
  lua_pushlightuserdata(L, request);
  int failed = lua_pcall(L, 1, LUA_MULTRET, 0);
  host_settings_restore(&host);
  if (!failed) return QV_OK;
  const char *message = lua_tostring(L, -1);
  qv_status status = strcmp(message, "not enough memory") == 0
                         ? engine_no_memory(engine)
                         : engine_refuse(engine, QV_ERROR_USAGE, "%s", message);
  lua_pop(L, 1);
  return status;
}

// The call waits on the main thread's stack.
static int act_job(lua_State *L) {
  qv_object *result = lua_touserdata(L, 1);
  script *s = script_of(L);
  int count = lua_gettop(s->lua);
  if (!lua_checkstack(L, count)) {
    lua_settop(s->lua, 0);
    fail_memory(L);
  }
  lua_xmove(s->lua, L, count);
  lua_call(L, count - 1, 1);
  *result = host_flip_handle(&s->services->host, vm_to_handle(L, -1));
  return tick_after_request(L);
}

qv_status host_act(qv_engine *engine, lua_CFunction prepare, void *request, const char *cause,
                   qv_object *result) {
  qv_status status = live_prepare(engine);
  if (status == QV_OK) status = host_try(engine, engine->script.lua, prepare, request);
  if (status != QV_OK) return status;
  tape_diverge(engine->tape, cause);
  qv_object returned = 0;
  status = engine_run_job(engine, act_job, &returned);
  lua_settop(engine->script.lua, 0);
  if (result && engine->failure == QV_OK) *result = returned;
  return status;
}

void host_push_name(lua_State *L, const char *name, const char *what) {
  if (!name) luaL_error(L, "%s is NULL", what);
  lua_pushstring(L, name);
}

static qv_status set_entry(qv_engine *engine, bool listener, const char *name, qv_host_fn *fn,
                           void *user) {
  qv_status status = engine_check_idle(engine);
  if (status != QV_OK) return status;
  if (!name) return engine_refuse(engine, QV_ERROR_USAGE, "the name is NULL");
  if (!listener && (!*name || strchr(name, '.')))
    return engine_refuse(engine, QV_ERROR_USAGE, "qv_define takes the NAME of host.NAME, not '%s'",
                         name);
  host_link *link = &engine->services.host;
  host_entries *entries = listener ? &link->listeners : &link->functions;
  if (host_entries_set(entries, &engine->services.system, name, fn, user)) return QV_OK;
  return engine_no_memory(engine);
}

qv_status qv_define(qv_engine *engine, const char *name, qv_host_fn *fn, void *user) {
  return set_entry(engine, false, name, fn, user);
}

qv_status qv_listen(qv_engine *engine, const char *name, qv_host_fn *fn, void *user) {
  return set_entry(engine, true, name, fn, user);
}

static int push_result(lua_State *L) {
  host_push_value(L, lua_touserdata(L, 1));
  return 1;
}

qv_status qv_return(qv_engine *engine, qv_value value) {
  if (!engine) return QV_ERROR_USAGE;
  host_call *call = engine->script.now.call;
  if (!call) return engine_refuse(engine, QV_ERROR_USAGE, "no qv_define function is being called");
  qv_status status = host_try(engine, call->caller, push_result, &value);
  if (status == QV_ERROR_MEMORY) call->out_of_memory = true;
  return status;
}

qv_status qv_raise(qv_engine *engine, const char *message) {
  qv_status status = qv_return(engine, qv_string(message ? message : "it failed"));
  if (status != QV_OK) return status;
  host_call *call = engine->script.now.call;
  call->error_index = lua_gettop(call->caller);
  return QV_OK;
}

typedef struct emission {
  const char *name;
  const qv_value *args;
  size_t count;
} emission;

static int prepare_emit(lua_State *L) {
  const emission *event = lua_touserdata(L, 1);
  if (event->count && !event->args) return luaL_error(L, "the event's arguments are NULL");
  if (event->count > UCHAR_MAX) return luaL_error(L, "an event takes at most 255 arguments");
  if (!lua_checkstack(L, (int)event->count + LUA_MINSTACK)) fail_memory(L);
  script_push_prelude(L, "emit");
  host_push_name(L, event->name, "the event's name");
  for (size_t i = 0; i < event->count; i++) host_push_value(L, &event->args[i]);
  return (int)event->count + 2;
}

qv_status qv_emit(qv_engine *engine, const char *name, const qv_value *args, size_t count) {
  return host_act(engine, prepare_emit, &(emission){name, args, count}, "the host's event", NULL);
}
