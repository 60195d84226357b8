// `quiver new`.
#pragma once

// Returns the exit status.
int new_game(const char *folder);
