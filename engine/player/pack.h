// `quiver pack`.
#pragma once

#include "player/options.h"

// Returns the exit status.
int pack_game(const options *given);
