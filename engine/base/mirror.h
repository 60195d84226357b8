// A copy of an arena's state, brought up to date or put back at the cost of what has changed.
#pragma once

#include "base/arena.h"
#include "base/delta.h"

typedef struct mirror mirror;

// NULL if memory is short. The arena must outlive it. Of an arena's mirrors, only one can follow
// its writes; the others compare everything.
mirror *mirror_create(heap *system, arena *source);
void mirror_release(mirror *m); // accepts NULL

// The arena's follower, or NULL. Release it too.
mirror *mirror_borrow(arena *source);

// Makes the copy the same as the arena. If memory is short it returns false, and the copy is as it
// was. But with no `changes` to fill in, a failure spoils the copy until the next update.
bool mirror_update(mirror *m, delta *changes);

// Moves the copy along a delta that mirror_update gave.
void mirror_apply(mirror *m, delta changes);

// Makes the arena the same as the copy.
void mirror_restore(mirror *m);

// The number of the last update. Once no earlier state than some update's is wanted, say so, and
// pages that only those used are freed.
uint64_t mirror_version(const mirror *m);
void mirror_forget_before(mirror *m, uint64_t version);

// After much has been freed, gives the system back what it can, and keeps the rest out of deltas.
void mirror_trim(arena *source);
