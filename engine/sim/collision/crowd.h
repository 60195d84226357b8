// Objects that push each other apart. This is the end of step 5, so the pushes are swept.
#pragma once

#include "sim/collision/collide.h"

// Applies every rule that has a `separation`. `*crowded_rule` is the index of one with too many
// pairs.
collide_result crowds_separate(world *w, scratch *space, uint32_t *crowded_rule);
