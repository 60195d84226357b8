// Copies of the arena, without the public functions' checks.
#pragma once

#include "runtime/engine.h"

// NULL, with a qv_error, if memory is short.
qv_snapshot *snapshot_take(qv_engine *engine);

void snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot);

// `state` is a copy of the arena.
void snapshot_restore_state(qv_engine *engine, const void *state, uint64_t ticks);
