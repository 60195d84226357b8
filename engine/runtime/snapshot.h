// Ways back to an earlier state that need no whole copy of it.
#pragma once

#include "base/mirror.h"
#include "runtime/engine.h"

// Lets the game play on from the state that has just been put back in its arena.
void snapshot_resume(qv_engine *engine, uint64_t ticks);

// The state before a change that may fail. Where a history holds a copy already, it borrows that.
// So the history must neither push nor seek until it ends.
typedef struct checkpoint {
  mirror *borrowed;
  delta unpushed; // from the history's current moment to the checkpoint
  uint64_t ticks;
  qv_snapshot *own;
} checkpoint;

bool checkpoint_begin(qv_engine *engine,
                      checkpoint *c); // false, with a qv_error, if memory is short

// If `restores`, it goes back to the checkpoint and gives up the space that the change used.
void checkpoint_end(qv_engine *engine, checkpoint *c, bool restores);
