// Turns what a game wants heard into samples, for any sound device or a file.
//
//   qv_mixer *mixer = qv_mixer_create(48000);
//   qv_mixer_play(mixer, engine);           // after the load, and after each tick
//   qv_mixer_render(mixer, samples, 800);   // whenever the device wants more
//
// The same calls give the same samples, however the frames are split among the renders.
#ifndef QUIVER_MIXER_H
#define QUIVER_MIXER_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qv_mixer qv_mixer;

// `rate` is in frames a second, from 8,000 to 384,000. NULL if it is not, or if memory is short.
QV_API qv_mixer *qv_mixer_create(int rate);

// No render may be under way. Accepts NULL. A mixer and an engine may end in either order.
QV_API void qv_mixer_destroy(qv_mixer *mixer);

// Carries out the engine's sound list, once for each serial, and brings the looping sounds into
// step with the game. It decodes the short files that the game has named since the last call.
// It fails once for a file that it cannot decode; the rest plays on. Given another engine than
// before, it ends what that one played.
QV_API bool qv_mixer_play(qv_mixer *mixer, qv_engine *engine);

// Why the last call that failed did, as a whole message. Never NULL.
QV_API const char *qv_mixer_error(const qv_mixer *mixer);

// Writes the next `frames` pairs of samples, left and then right, each from -1 to 1. It does not
// touch the engine, and decodes only as much of the music as it needs.
QV_API void qv_mixer_render(qv_mixer *mixer, float *samples, size_t frames);

// Lets qv_mixer_render run on another thread than the other functions; set it before that thread
// starts. The mixer calls `lock` with true to take a mutex of yours, and with false to give it
// back. It never holds it while it opens or decodes a whole file.
typedef void qv_mixer_lock_fn(void *user, bool locked);
QV_API void qv_mixer_set_lock(qv_mixer *mixer, qv_mixer_lock_fn *lock, void *user);

// For a new device. If the rate differs, sounds end, and the next qv_mixer_play starts the loops
// and the music again. False for a rate that qv_mixer_create would refuse.
QV_API bool qv_mixer_set_rate(qv_mixer *mixer, int rate);

#ifdef __cplusplus
}
#endif
#endif
