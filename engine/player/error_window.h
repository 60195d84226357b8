// Tells the person at a packed game why it ended.
#pragma once

#include <stdint.h>

// Returns once they have closed the window. Close the game's own first.
void error_window_show(const char *title, const char *text, uint64_t seed);
