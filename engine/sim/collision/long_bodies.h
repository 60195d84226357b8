// The broad phase for walls and lasers. A circle around one would take in far too much, so it is
// searched for as a stroke, among the circles of the rule's other side.
#pragma once

#include "sim/collision/bins.h"
#include "sim/collision/grid.h"

// Covers all that the body sweeps in this tick, and `margin` more.
stroke stroke_around(object o, float margin);

// These two offer pairs as broad_find_pairs does, and return false if memory is short.

// For a tier of long targets, and the sink's scanned pool.
bool pair_long_targets(const world *w, const grid *tier, float margin, scratch *space,
                       pair_sink *sink);

// For a tier of any other targets, and the slots of the scanned pool that scan_grid left out.
bool pair_long_scanned(const world *w, const grid *tier, const uint32_t *slots, uint32_t count,
                       scratch *space, pair_sink *sink);
