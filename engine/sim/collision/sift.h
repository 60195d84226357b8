// Most pairs that the broad phase offers are clearly apart, or clearly still touching. This settles
// those a vector at a time, and leaves the rest to the exact test.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/broad.h"

// The scanned pool must be plain (see pool_is_plain). Writes the ids of the pairs that touch
// throughout, with room for a vector more, and returns how many. The undecided stay in the sink.
WIDE_DECLARE(uint32_t, sift_pairs, pair_sink *sink, float margin, slot_id *scanned_ids,
             slot_id *target_ids);

// The exact test for each pair left in the sink, taking both as circles: it holds for the settled
// targets. A pair that does not meet gets a negative time. `found` has room for a vector more.
WIDE_DECLARE(void, meet_pairs, const pair_sink *sink, bool scanned_first, float margin,
             touch *found);
