// SIGINT and SIGTERM end a run between ticks, so that on_quit runs and the stats are written. A
// timer's signal stops scripts that overrun their time limit, or would keep Ctrl-C waiting.
#pragma once

#include <quiver/engine.h>

// Call it on the engine's thread. A call that no interrupt can end takes the process with it,
// unless `patient`; after SIGINT or SIGTERM it does so within a few seconds.
void signals_catch(qv_engine *engine, bool patient);

// These go around each call that runs a script, and make no system call. The second returns the
// status that it is given.
void signals_enter_script(void);
qv_status signals_leave_script(qv_status status);
#define TIME_LIMITED(call) (signals_enter_script(), signals_leave_script(call))

bool signals_caught(void);

// Says that the game has stopped ticking, so the rest of the run need not be cut short.
void signals_acknowledge(void);

// Stops the timer, and ends the process by the signal that was caught, if any, as shells expect.
void signals_pass_on(void);
