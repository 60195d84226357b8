// The part of a reload that is outside the arena.
#pragma once

#include "runtime/engine.h"

// Replaces the images, sounds and fonts whose files have changed, and warns of broken ones.
// Returns whether a font was replaced.
bool watch_reload_assets(qv_engine *engine);
