// Quiver: a Lua-scriptable 2D game engine. This header brings in the whole core API.
//
// Engines share nothing, so each may run on its own thread; one engine takes one call at a time.
// The library links no SDL, installs no signal handler and never ends the process.
//
// These hold for every function, unless it says otherwise:
// - What it is given is copied or not kept. What it returns belongs to the engine.
// - A NULL engine, a wrong argument or a call at the wrong time changes nothing, and gives
//   QV_ERROR_USAGE, NULL, false or 0. After any status but QV_OK and QV_QUIT, qv_error says why.
// - A callback must return as usual: no longjmp or exception may leave it. It may set input,
//   interrupt, read objects and use the getters of its engine. Calls that run a script, change or
//   copy the game, paint, set a callback or destroy the engine are refused there.
#ifndef QUIVER_QUIVER_H
#define QUIVER_QUIVER_H

#include <quiver/draw.h>
#include <quiver/engine.h>
#include <quiver/host.h>
#include <quiver/input.h>
#include <quiver/inspect.h>
#include <quiver/live.h>
#include <quiver/mixer.h>
#include <quiver/objects.h>
#include <quiver/pack.h>
#include <quiver/paint.h>
#include <quiver/replay.h>
#include <quiver/sound.h>
#include <quiver/stats.h>
#include <quiver/test.h>

#endif
