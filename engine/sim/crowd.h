// Objects that push each other apart. This is the end of step 5, so the pushes are swept.
#pragma once

#include "sim/scratch.h"
#include "sim/world.h"

// Applies every rule that has a `separation`. False if memory is short.
bool crowds_separate(world *w, scratch *space);
