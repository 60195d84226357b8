// The Lua state of one engine, and what its bindings reach.
#pragma once

#include "asset/assets.h"
#include "asset/save_store.h"
#include "base/host_settings.h"
#include "base/stopwatch.h"
#include "render/canvas.h"
#include "script/collector.h"
#include "script/host_link.h"
#include "script/input_state.h"
#include "script/objects/name_table.h"
#include "script/sound_queue.h"
#include "sim/scratch.h"
#include "sim/world.h"

#include <quiver/engine.h>

#include <lauxlib.h>
#include <lua.h>

#define DEFAULT_MEMORY_LIMIT (1ULL << 30)

// What game.config sets, beside the screen's size and the memory limit.
typedef struct game_config {
  char title[256];
  char id[65];
  uint32_t background;
  bool interpolate;
  double time_limit;
} game_config;

// A place in a recording: its size up to there, where the last chunk begins, and the checksums at
// both. Playback needs the size alone.
typedef struct tape_mark {
  uint32_t size, chunk, crc, chunk_crc;
} tape_mark;

// Told of each script that the game loads.
typedef struct load_tap {
  void (*observe)(void *user, const char *name, const qv_file *file);
  void *user;
} load_tap;

// The part that a snapshot covers.
typedef struct script_state {
  game_config config;
  uint64_t seed;
  lua_State *thread;    // on which the game's code runs
  uint32_t last_serial; // tables and functions are numbered in order of making
  name_table selection_names;
  struct named_selection *named; // by selection
  struct object_type **types;    // by pool
  bool names_unchecked;          // some name has been used but may not be defined
  bool replacing_rules;          // a reload is under way
  collector collector;
  int64_t unreachable_head, unreachable_tail; // in REF_UNREACHABLE
  input_frame input;
  button_set was_down;
  tape_mark mark;
  double volumes[VOLUME_COUNT];
  bool paused, restarting, quitting;
  int exit_code;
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
  REF_ORDER,       // serials of C functions by address, and what library/pairs.c keeps
  REF_COUNT
} script_ref;

// The last error, and where it was raised.
typedef struct failure_report {
  char text[8192];
  char place[256], frames[4096];
  const void *traced; // the error value that `place` and `frames` belong to
} failure_report;

typedef enum interruption { NOT_INTERRUPTED, INTERRUPT_ASKED, INTERRUPT_RAISED } interruption;

typedef struct script {
  lua_State *lua;
  script_state *state;
  world *world;
  assets *assets;
  canvas *canvas;
  sound_queue sounds;
  heap *system;
  scratch scratch;
  save_store saves;
  load_tap load_tap;
  qv_log_fn *log;
  void *log_user;
  bool never_reloads;
  host_link link;
  int refs[REF_COUNT];
  random_stream draw_random;
  uint32_t last_draw_serial;
  failure_report failure;
  bool refused_memory;         // Lua's last request
  host_settings host;          // put aside while a job runs
  lua_State *volatile running; // these two are shared with a signal handler
  volatile interruption interruption;
  stopwatch phases;
  _Atomic double time_limit; // the config's, where a signal handler can always read it

  // What is going on just now. All are zero between calls into the engine.
  bool in_job;      // inside script_run
  bool drawing;     // inside on_draw
  bool declaring;   // at a file's top level
  bool finalizing;  // inside a __gc
  bool clearing;    // releasing everything, for good or for a restart
  handle updating;  // the object whose `update` runs
  handle releasing; // the object whose release hooks run
  uint32_t released_head, released_tail;
} script;

static inline script *script_of(lua_State *L) { return *(script **)lua_getextraspace(L); }

static inline void script_push(lua_State *L, script_ref which) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->refs[which]);
}

// Fills in a script whose world, assets, canvas, system and log are set. False if memory is short.
bool script_open(script *s, const qv_desc *desc);

// Runs `job` with `argument` as a light userdata. A failure is described in s->failure.text.
qv_status script_run(script *s, lua_CFunction job, void *argument);

// These go around every callback, which then runs with the host's own settings.
void script_enter_host(script *s);
void script_leave_host(script *s);

// Hands a line to the host's log.
void script_log(script *s, qv_log_kind kind, const char *text, size_t length);

// Pushes a function that the prelude has put in the core table.
void script_push_prelude(lua_State *L, const char *name);
