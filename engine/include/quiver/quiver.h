// Quiver: a Lua-scriptable 2D game engine. This header brings in the whole core API.
//
// Engines share nothing, so each may run on its own thread; one engine takes one call at a time.
// The library links no SDL, installs no signal handler and never ends the process.
#ifndef QUIVER_QUIVER_H
#define QUIVER_QUIVER_H

#include <quiver/draw.h>
#include <quiver/engine.h>
#include <quiver/input.h>
#include <quiver/live.h>
#include <quiver/pack.h>
#include <quiver/paint.h>
#include <quiver/replay.h>
#include <quiver/sound.h>
#include <quiver/stats.h>

#endif
