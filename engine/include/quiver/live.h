// Changing a game while it runs: snapshots, rewinding, reloading and interrupting.
#ifndef QUIVER_LIVE_H
#define QUIVER_LIVE_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

// All of a game's state at one moment, suspended tasks included. It belongs to the host, and may
// outlive its engine, but restores only into that one.
typedef struct qv_snapshot qv_snapshot;

// Returns NULL, with a qv_error, if memory is short or no game is playing.
QV_API qv_snapshot *qv_snapshot_save(qv_engine *engine);

// Goes back to that moment, even after a failure; newer handles are then invalid. Output,
// sounds, saves and the host's buttons are not undone. Neither is a reload: the next tick begins by
// reloading the newest scripts that loaded well. A snapshot can be restored any number of times.
QV_API qv_status qv_snapshot_restore(qv_engine *engine, const qv_snapshot *snapshot);

// Accepts NULL.
QV_API void qv_snapshot_free(qv_snapshot *snapshot);

// A game's recent past, kept as differences between ticks.
typedef struct qv_history qv_history;

// Moments are named by qv_stats.ticks.
typedef struct qv_history_info {
  uint64_t first, last, current;
  size_t bytes; // of differences; one copy of each page that a moment uses comes on top
  // Ticks of play from the first moment to the current one, and to the last. All the ticks of one
  // game.pause count as one.
  uint64_t position, length;
} qv_history_info;

// It keeps a minute of play, or less to stay within `budget` bytes; below ten seconds it keeps
// fewer moments rather than a shorter time. The moments inside a pause are the first to go. Returns
// NULL if memory is short. `engine` must outlive it.
//
// On Windows and Linux 6.7 or later, an engine's first history asks the system which pages were
// written. That takes no signal or thread, and on Linux two file descriptors.
QV_API qv_history *qv_history_create(qv_engine *engine, size_t budget);
QV_API void qv_history_destroy(qv_history *history); // accepts NULL

// Adds the present, and forgets whatever came after the moment last sought. Call it after the load,
// each good tick and each reload. It fails if memory is short or no game is playing.
QV_API qv_status qv_history_push(qv_history *history);

// Restores the last moment at or before `ticks`, or else the first, as qv_snapshot_restore does.
// It fails if nothing has been pushed.
QV_API qv_status qv_history_seek(qv_history *history, uint64_t ticks);

// The same by qv_history_info's `position`, so that one step passes over a whole pause.
QV_API qv_status qv_history_seek_position(qv_history *history, uint64_t position);

// Valid until the next call on this history.
QV_API const qv_history_info *qv_get_history_info(qv_history *history);

// Whether a save has finished since this last said so, of any file that the game has read or looked
// for. Poll it every 50 ms or so, and answer with qv_reload. It waits until the files have lain
// still for 40 ms, or for 2 s while one is empty, missing or open for writing.
QV_API bool qv_files_changed(qv_engine *engine);

// Reads the game's files again, and makes what was edited take effect while all else keeps its
// running value. If that fails, nothing changes and the game plays on. A game whose load or
// on_start failed is started afresh; after any other failure, restore a snapshot first. Changed
// images, sounds and fonts are replaced too; a broken one stays as it was, with a warning.
QV_API qv_status qv_reload(qv_engine *engine);

// The names of the files that the last qv_reload found changed; NULL past the last. Valid until
// the next reload.
QV_API const char *qv_reloaded_at(const qv_engine *engine, uint32_t index);

// Does what game.restart does, now. A game that is over stays over: restore a snapshot instead.
QV_API qv_status qv_restart(qv_engine *engine);

// Makes the call that is running a script fail with QV_ERROR_SCRIPT, and a file and line; pcall
// cannot hold it. With no such call it does nothing. It is safe on any thread, in a signal handler
// and in a callback. The engine keeps the game's time_limit without it.
QV_API void qv_interrupt(qv_engine *engine);

// The time_limit that holds just now, for the script may change it while it runs. Unlike qv_game,
// it is safe in a signal handler.
QV_API double qv_time_limit(const qv_engine *engine);

#ifdef __cplusplus
}
#endif
#endif
