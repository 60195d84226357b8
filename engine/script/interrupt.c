#include "script/interrupt.h"

#include "script/bindings.h"
#include "script/check.h"
#include "script/report.h"

// The first error is raised each time, since that is the one that points into the loop.
void raise_interruption(lua_State *L) {
  script *s = script_of(L);
  reserve_stack(L, 4);
  if (s->interruption == INTERRUPT_ASKED) {
    report_push_place(L);
    lua_pushfstring(L, "interrupted; is this an endless loop? (game.config's time_limit is %f s)",
                    s->state->config.time_limit);
    lua_concat(L, 2);
    report_trace(L);
    lua_setfield(L, LUA_REGISTRYINDEX, "interruption");
    s->interruption = INTERRUPT_RAISED;
  }
  lua_getfield(L, LUA_REGISTRYINDEX, "interruption");
  lua_error(L);
  __builtin_unreachable();
}

// It raises at every instruction, so no pcall gets further than its own return.
static void stop(lua_State *L, lua_Debug *event) {
  (void)event;
  check_interruption(L);
  lua_sethook(L, NULL, 0, 0); // left over from an earlier call
}

static void run_on(script *s, lua_State *thread) {
  s->running = thread;
  if (thread && s->interruption != NOT_INTERRUPTED) lua_sethook(thread, stop, LUA_MASKCOUNT, 1);
}

void script_interrupt(script *s) {
  if (s->running && s->interruption == NOT_INTERRUPTED) s->interruption = INTERRUPT_ASKED;
  run_on(s, s->running);
}

int script_resume(script *s, lua_State *thread, lua_State *from, int arguments, int *results) {
  if (!from) s->interruption = NOT_INTERRUPTED;
  lua_State *outer = s->running;
  run_on(s, thread);
  int status = lua_resume(thread, from, arguments, results);
  run_on(s, outer);
  return status;
}

int script_pcall(script *s, int arguments, int results) {
  run_on(s, s->lua);
  int status = lua_pcall(s->lua, arguments, results, 0);
  run_on(s, NULL);
  return status;
}

static void fail_to_resume(lua_State *L, const char *what) {
  if (script_of(L)->refused_memory) fail_memory(L);
  luaL_error(L, "too many %s to resume", what);
}

// Resumes with the whole stack above `base`. Returns the number of results, or -1 with an error.
static int resume_with(lua_State *L, lua_State *thread, int base) {
  int count = lua_gettop(L) - base;
  if (!lua_checkstack(thread, count + 1)) fail_to_resume(L, "arguments");
  lua_xmove(L, thread, count);
  if (script_resume(script_of(L), thread, L, count, &count) > LUA_YIELD) {
    lua_xmove(thread, L, 1);
    return -1;
  }
  if (!lua_checkstack(L, count + 1)) {
    lua_pop(thread, count);
    fail_to_resume(L, "results");
  }
  lua_xmove(thread, L, count);
  return count;
}

static int coroutine_resume(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  lua_pushboolean(L, resume_with(L, lua_tothread(L, 1), 1) >= 0);
  lua_replace(L, 1);
  return lua_gettop(L);
}

// Closing runs the coroutine's __close handlers. The upvalue is Lua's own function.
static int coroutine_close(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  run_on(script_of(L), lua_tothread(L, 1));
  int base = lua_gettop(L) - 2, status = lua_pcall(L, 1, LUA_MULTRET, 0);
  run_on(script_of(L), L);
  return status == LUA_OK ? lua_gettop(L) - base : lua_error(L);
}

// The upvalues are the coroutine and coroutine_close.
static int call_wrapped(lua_State *L) {
  lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
  int count = resume_with(L, thread, 0);
  if (count >= 0) return count;
  if (lua_status(thread) > LUA_YIELD) {
    report_trace(thread);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 1, 2); // the second result is the error, which a __close handler may have replaced
  }
  return lua_error(L);
}

static int coroutine_wrap(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_State *thread = lua_newthread(L);
  lua_pushvalue(L, 1);
  lua_xmove(L, thread, 1);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushcclosure(L, call_wrapped, 2);
  return 1;
}

// A handler for an error raised by the hook would run with hooks off, so it is skipped.
static int guarded_handler(lua_State *L) {
  if (script_of(L)->interruption != NOT_INTERRUPTED) return 1;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

static int base_xpcall(lua_State *L) {
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, guarded_handler, 1);
  lua_replace(L, 2);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void bind_interrupts(lua_State *L) {
  lua_getglobal(L, "xpcall");
  lua_pushcclosure(L, base_xpcall, 1);
  lua_setglobal(L, "xpcall");
  lua_getglobal(L, "coroutine");
  lua_pushcfunction(L, coroutine_resume);
  lua_setfield(L, -2, "resume");
  lua_getfield(L, -1, "close");
  lua_pushcclosure(L, coroutine_close, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "close");
  lua_pushcclosure(L, coroutine_wrap, 1);
  lua_setfield(L, -2, "wrap");
  lua_pop(L, 1);
}
