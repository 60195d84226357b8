// The Lua state of one engine, and what its bindings reach.
#pragma once

#include "script/collector.h"
#include "script/objects/name_table.h"
#include "script/tasks/schedule.h"
#include "services/services.h"
#include "sim/map/blocking.h"

#include <lauxlib.h>
#include <lua.h>

// The part that a snapshot covers.
typedef struct script_state {
  lua_State *thread;    // on which the game's code runs
  uint32_t last_serial; // tables and functions are numbered in order of making
  name_table selection_names;
  struct named_selection *named; // by selection
  struct object_type **types;    // by pool
  bool names_unchecked;          // some name has been used but may not be defined
  bool replacing_rules;          // a reload is under way
  collector collector;
  schedule schedule;
  int64_t last_task_id;
  bool wakes_tasks; // during a pause, those with an id above this one go on:
  int64_t last_paused_task;
} script_state;

// Tables in Lua's registry.
typedef enum script_ref {
  REF_CORE,        // what the bindings and the prelude share
  REF_GAME,        // the `game` module, which holds the hooks
  REF_NAMES,       // see name_table.c
  REF_RELEASED,    // objects whose release hooks are still to run, each followed by its reason
  REF_ACTIONS,     // what input.bind has bound
  REF_MOTION,      // for each function that motion calls: its bytecode, or which builtin it is
  REF_UNREACHABLE, // tables whose __gc is still to run
  REF_CALLBACKS,   // for each function of the engine's that a game has handed back: where it did
  REF_WARNED,      // the warnings that are given only once
  REF_ORDER,       // serials of C functions by address, and what library/pairs.c keeps
  REF_TASK_VALUES, // these three are for tasks/tasks.c
  REF_TASK_KEYS,
  REF_TASK_SPARES,
  REF_COUNT
} script_ref;

// The last error, and where it was raised.
typedef struct failure_report {
  char text[8192];
  char place[256], frames[4096];
  // The code that ran, around `place`, if the engine can reload.
  int first_line, line_count;
  char lines[5][200];
  const void *traced; // the error value that `place` and `frames` belong to
} failure_report;

// A call of host.NAME. Its results gather on the caller's stack.
typedef struct host_call {
  lua_State *caller;
  int error_index; // of the message from qv_raise, or 0
  bool out_of_memory;
} host_call;

typedef struct script {
  services *services;
  world *world; // these two are the services', one step nearer
  game_state *game;
  lua_State *lua;
  script_state *state;
  bool never_reloads;
  int refs[REF_COUNT];
  random_stream draw_random;
  uint32_t last_draw_serial;
  failure_report failure;
  bool refused_memory; // Lua's last request

  // What the game's code is doing just now. It is all zero between jobs.
  struct activity {
    bool drawing;     // inside on_draw
    bool declaring;   // at a file's top level
    bool clearing;    // releasing everything, for good or for a restart
    bool interrupted; // and the error has been raised
    bool paused;      // as the tick began
    bool sweeping;    // a write to any object's position is movement
    bool acted;       // it has called something that on_draw may not
    handle updating;  // the object whose `update` runs
    handle releasing; // the object whose release hooks run
    task_index task;  // the innermost that runs
    uint32_t released_head, released_tail;
    wall_hits wall_hits; // from movement, for the collision step to report
    host_call *call;
    uintptr_t stack_start; // of the job, on the C stack
    size_t stack_room;     // below that; 0 until the system has been asked
  } now;
} script;

static inline script *script_of(lua_State *L) { return *(script **)lua_getextraspace(L); }
static inline services *services_of(lua_State *L) { return script_of(L)->services; }

static inline void script_push(lua_State *L, script_ref which) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->refs[which]);
}

// Pushes an entry of the core table, such as a function of the prelude's.
static inline void script_push_prelude(lua_State *L, const char *name) {
  script_push(L, REF_CORE);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
}

static inline _Noreturn void throw_top(lua_State *L) {
  lua_error(L);
  __builtin_unreachable();
}

// Lua treats this very message as its own memory error, and making it takes no memory.
static inline _Noreturn void fail_memory(lua_State *L) {
  lua_pushliteral(L, "not enough memory");
  throw_top(L);
}

// luaL_checkstack, except that a lack of memory is not called a stack overflow.
static inline void reserve_stack(lua_State *L, int count) {
  if (lua_checkstack(L, count)) return;
  if (script_of(L)->refused_memory) fail_memory(L);
  luaL_error(L, "stack overflow");
}

// setup.c

// False if memory is short.
bool script_open(script *s, services *borrowed, const qv_desc *desc);

// job.c

// Runs `job` with `argument` as a light userdata. A failure is described in s->failure.text.
qv_status script_run(script *s, lua_CFunction job, void *argument);

// These three are among Lua's hooks. The first throws if the job must stop; call it after a
// callback.
void script_poll(lua_State *L);
bool script_stack_is_low(lua_State *L);
_Noreturn void script_overflow(lua_State *L);

// bind/outside.c

// Pushes the answer to a question whose answer differs from one machine or day to the next. `ask`
// pushes it as a string, and a recording keeps it. A replay that does not hold it gives
// `otherwise`, or asks after all if that is NULL.
const char *outside_ask(lua_State *L, const char *question, lua_CFunction ask,
                        const char *otherwise);

// bind/host.c

// Gives nil and returns false for a value that has no qv_kind. A string stays Lua's.
bool host_value_at(lua_State *L, int index, qv_value *value);

// These raise an error for a value that is malformed, or an object that is not alive.
void host_push_value(lua_State *L, const qv_value *value);
void host_push_object(lua_State *L, qv_object given);
