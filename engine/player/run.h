// Plays a game from loading to exit.
#pragma once

#include "player/options.h"

// Returns the exit status.
int run_game(const options *given);
