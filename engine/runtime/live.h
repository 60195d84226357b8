// What the rest of the runtime needs of reloading.
#pragma once

#include "runtime/engine.h"

// Loads the game that is open, or tries again after a failed load.
qv_status live_load(qv_engine *engine);

// After a restore, brings the scripts up to the last that were reloaded.
qv_status live_catch_up(qv_engine *engine);

void live_free(live *l);
