// Calling into Lua safely: a job that fails, runs too long or nests too deep ends in a report.
#include "script/report.h"

#include <string.h>

// Steps of the countdown between two looks at the clock: a few microseconds of plain Lua.
enum { POLL_STEPS = 512 };

// Any thread has room for a job to nest this deep on the C stack. Beyond that the system is asked,
// and enough is kept for the largest frames that can come on top. See docs/limits.md.
enum { ASSURED_STACK = 96 << 10, RESERVED_STACK = 96 << 10 };

static void push_traced_error(lua_State *L, const char *format, double number) {
  reserve_stack(L, 4);
  report_push_place(L);
  lua_pushfstring(L, format, number);
  lua_concat(L, 2);
  report_trace(L);
}

// Once raised, the error comes again at each call and loop, so no pcall gets far. It stays the
// first one, since that points into the loop.
void script_poll(lua_State *L) {
  script *s = script_of(L);
  host_link *host = &s->services->host;
  vm_set_countdown(L, POLL_STEPS);
  if (!host->in_job || host->callback_depth || !host_job_must_stop(host)) return;
  vm_set_countdown(L, 0);
  if (!s->now.interrupted) {
    const char *late = "interrupted; is this an endless loop? (game.config's time_limit is %f s)";
    push_traced_error(L, host->interrupted ? "interrupted" : late, s->game->config.time_limit);
    lua_setfield(L, LUA_REGISTRYINDEX, "interruption");
    s->now.interrupted = true;
  }
  reserve_stack(L, 2);
  lua_getfield(L, LUA_REGISTRYINDEX, "interruption");
  vm_throw(L);
}

bool script_stack_is_low(lua_State *L) {
  script *s = script_of(L);
  size_t used = s->now.stack_start - (uintptr_t)__builtin_frame_address(0);
  if (used <= ASSURED_STACK || !s->now.stack_start || s->services->host.callback_depth)
    return false;
  if (!s->now.stack_room) s->now.stack_room = thread_stack_left(s->now.stack_start) + 1;
  return used + RESERVED_STACK > s->now.stack_room;
}

void script_overflow(lua_State *L) {
  push_traced_error(L, "C stack overflow", 0);
  vm_throw(L);
}

static int make_thread(lua_State *L) {
  lua_State *thread = lua_newthread(L);
  lua_setfield(L, LUA_REGISTRYINDEX, "thread");
  script_of(L)->state->thread = thread;
  return 0;
}

// Jobs run on a coroutine, because a failed coroutine keeps its stack. That gives a file and line
// even for running out of memory, for which Lua calls no message handler.
static qv_status run_job(script *s, lua_CFunction job, void *argument) {
  if (!s->state->thread) {
    lua_pushcfunction(s->lua, make_thread);
    if (lua_pcall(s->lua, 0, 0, 0) != LUA_OK) {
      lua_pop(s->lua, 1);
      strcpy(s->failure.text, "out of memory"); // NOLINT(*.strcpy): it fits
      return QV_ERROR_MEMORY;
    }
  }
  lua_State *L = s->state->thread;
  lua_pushcfunction(L, job);
  lua_pushlightuserdata(L, argument);
  int results, status = lua_resume(L, NULL, 1, &results);
  if (status == LUA_OK) {
    lua_settop(L, 0);
    if (!s->now.interrupted) return QV_OK;
    lua_getfield(L, LUA_REGISTRYINDEX, "interruption"); // the job caught it, and then ended
  }
  s->state->thread = NULL;
  return report_failure(s, L, status);
}

qv_status script_run(script *s, lua_CFunction job, void *argument) {
  host_begin_job(&s->services->host, s->game->config.time_limit);
  vm_set_countdown(s->lua, POLL_STEPS);
  s->failure.traced = NULL;
  s->now.stack_start = (uintptr_t)__builtin_frame_address(0);
  qv_status status = run_job(s, job, argument);
  s->now = (struct activity){0};
  host_end_job(&s->services->host);
  return status;
}
