// Recording a game and playing it back exactly. Both are asked for in qv_desc.
//
// A recording holds the seed, the arguments, the input, what saves gave and a hash for each tick.
// Restoring a snapshot or seeking in a history cuts it back to that tick, and it goes on from
// there. qv_restart ends it with a warning, as does a qv_reload that changes a script or data.
//
// An engine that plays a replay ignores the host's input until the replay's end, and never touches
// a save. The load or tick that first differs fails with QV_ERROR_REPLAY.
#ifndef QUIVER_REPLAY_H
#define QUIVER_REPLAY_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

#define QV_REPLAY_MAX_BYTES (1 << 30)

typedef struct qv_replay_info {
  uint64_t seed;
  const char *const *args;
  int arg_count;
  uint64_t ticks;             // as qv_stats.ticks counts them, a failed one included
  const char *engine_version; // that recorded it
  const char *failure;        // the first line of the error that ended the game, or NULL
  bool cut_off;               // its process was killed, so the last moments may be missing
} qv_replay_info;

// Checks and copies a recording. If it is damaged, truncated or too new, or memory is short, this
// returns NULL and leaves the reason in `message`, which has room for `message_size` bytes.
QV_API qv_replay *qv_replay_open(const void *bytes, size_t size, char *message,
                                 size_t message_size);

// Accepts NULL. Destroy the engines that play it first.
QV_API void qv_replay_free(qv_replay *replay);

// Valid as long as the replay.
QV_API const qv_replay_info *qv_get_replay_info(const qv_replay *replay);

// Writes the rest of the recording and marks it complete; call it after qv_finish. Without it, the
// recording counts as cut off. Returns QV_ERROR_FILE or QV_ERROR_MEMORY if a part of the recording
// was lost, now or earlier, and QV_OK otherwise, even if there is none.
QV_API qv_status qv_record_end(qv_engine *engine);

#ifdef __cplusplus
}
#endif
#endif
