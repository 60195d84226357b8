// SIGINT and SIGTERM end a run between ticks, so that on_quit runs and the stats are written.
#pragma once

#include <stdbool.h>

// If a tick never ends, the signal takes its usual effect after a few seconds.
void signals_catch(void);

bool signals_caught(void);

// Says that the game has stopped ticking, so the rest of the run need not be cut short.
void signals_acknowledge(void);

// Ends the process by the signal that was caught, if any, as shells expect.
void signals_pass_on(void);
