// What the rest of the runtime needs of snapshots and reloading.
#pragma once

#include "runtime/engine.h"

// Loads the game that is open, or tries again after a failed load.
qv_status live_load(qv_engine *engine);

// `state` is a copy of the arena.
void live_restore(qv_engine *engine, const void *state, uint64_t ticks);

// After a restore, brings the scripts up to the last that were reloaded.
qv_status live_catch_up(qv_engine *engine);

void live_free(live *l);
