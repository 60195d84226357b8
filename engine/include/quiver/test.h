// Running the tests that a game has written with quiver.test, as `quiver test` does.
//
// A test is meant for a fresh game, so make an engine and load the game and the file for each one.
#ifndef QUIVER_TEST_H
#define QUIVER_TEST_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

// Runs the top level of one of the loaded game's files, such as "tests/hero.lua", and keeps the
// tests that it declares. It returns as qv_tick does.
QV_API qv_status qv_test_load(qv_engine *engine, const char *file);

// The name of one of those tests, in order of declaration; NULL past the last.
// Valid until the next qv_test_load or restore.
QV_API const char *qv_test_at(qv_engine *engine, uint32_t index);

// Runs that test to its end, ticking the game as it asks, and drawing each tick if `draws`. QV_OK
// means that it passed. It fails with QV_ERROR_SCRIPT if it asks for more than `max_ticks`.
QV_API qv_status qv_test_run(qv_engine *engine, uint32_t index, uint64_t max_ticks, bool draws);

#ifdef __cplusplus
}
#endif
#endif
