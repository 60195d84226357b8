// The engine object behind the public API, and what the files of runtime/ offer each other. Each
// file uses only those above it here.
#pragma once

#include "runtime/replay/format.h"
#include "script/script.h"

#include <quiver/quiver.h>

typedef enum engine_stage { STAGE_EMPTY, STAGE_PLAYING, STAGE_FINISHED } engine_stage;

// What reloading keeps outside the arena. See live.c.
typedef struct live {
  qv_snapshot *blank;      // from before the load, until on_start has finished
  buffer sources, changed; // as the prelude's `reload` last gave them
  size_t sources_size, changed_size;
  bool may_be_outdated; // a restore may have brought back older scripts
  bool catching_up;     // the newest scripts are being reloaded for that reason
  bool is_quiet;        // about edits that wait, which a console would hear of again with each line
} live;

// See reset.c.
typedef struct reset_cache {
  qv_snapshot *blank;    // from before the first load
  qv_snapshot *declared; // from after top levels that any seed would repeat, or NULL
  // What those depended on, and what they left outside the arena.
  buffer reads;
  size_t reads_size;
  uint64_t revision;
  sound_queue sounds;
  uint32_t fullscreen_requests, scale_requests;
  bool repeatable; // so far, while they are being observed
} reset_cache;

struct qv_engine {
  services services;
  script script;
  struct tape *tape; // the recording or playback, if any
  live live;
  reset_cache reset;
  qv_draw_desc frame; // as the host gave it
  engine_stage stage;
  qv_status failure; // what ended the game, or QV_OK
  uint64_t ticks, tick_allocations;
  error callback_error; // kept apart, so that a callback cannot overwrite the game's failure
  // What the getters hand out.
  buffer field_text;
  qv_game_info info;
  qv_stats stats;
  qv_pool_stats pool_stats;
  qv_phase phase;
};

// The pool is NULL unless the host's handle is of a live object.
static inline object engine_find_object(const qv_engine *engine, qv_object id) {
  return world_find(engine->services.world, host_flip_handle(&engine->services.host, id));
}

// tick.c: the jobs for script_run.

int tick_declare(lua_State *L); // runs the main file
int tick_start(lua_State *L);   // runs on_start after that
int tick_load(lua_State *L);    // does both
int tick_run(lua_State *L);     // takes the tick's input_frame
int tick_draw(lua_State *L);    // runs on_draw and finishes the canvas
int tick_restart(lua_State *L); // as game.restart does
int tick_finish(lua_State *L);  // runs on_quit and disposes of every slot
// Ends a job that ran the game's code between ticks, with any restart that the code asked for.
int tick_after_request(lua_State *L);
void tick_reloaded(lua_State *L);
const char *tick_step_name(uint32_t index); // NULL past the last

// engine.c

// Sets the text of qv_error and returns `status`.
qv_status engine_refuse(qv_engine *engine, qv_status status, const char *format, ...)
    PRINTF_LIKE(3);
qv_status engine_no_memory(qv_engine *engine);
qv_status engine_refuse_asset(qv_engine *engine, asset_status status, const error *failure);

// QV_ERROR_USAGE for a NULL engine, or inside one of its callbacks.
qv_status engine_check_idle(qv_engine *engine);

// QV_OK if, besides, a game is loaded and has neither failed nor finished.
qv_status engine_check_playing(qv_engine *engine);

// Runs a part of the game, through the recording or playback if there is one.
qv_status engine_run(qv_engine *engine, run_phase phase, input_frame *input);

// Runs any other job. In both, a failure is the game's.
qv_status engine_run_job(qv_engine *engine, lua_CFunction job, void *argument);

// snapshot.c: copies of the arena, without the public functions' checks.

qv_snapshot *snapshot_take(qv_engine *engine); // NULL, with a qv_error, if memory is short
void snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot);

// live.c

// Loads the game that is open, or tries again after a failed load.
qv_status live_load(qv_engine *engine);

// QV_OK if the game can go on now. After a restore, it first brings the scripts up to date.
qv_status live_prepare(qv_engine *engine);

// host.c: a host's requests, carried out so that its own mistakes never count as the game's.

// Runs `job`, which calls no script, with `request` as a light userdata. What it returns stays on
// the stack of `L`. An error is the host's: QV_ERROR_USAGE or QV_ERROR_MEMORY.
qv_status host_try(qv_engine *engine, lua_State *L, lua_CFunction job, void *request);

// Calls a function of the game's. `prepare` checks `request` and returns that function and its
// arguments. `cause` is for tape_diverge. If the result is an object, it goes in `result`.
qv_status host_act(qv_engine *engine, lua_CFunction prepare, void *request, const char *cause,
                   qv_object *result);

// Pushes a string, or raises an error if it is NULL.
void host_push_name(lua_State *L, const char *name, const char *what);
