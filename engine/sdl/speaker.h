// Feeds a mixer's samples to the sound device, and finds the device again when it is lost.
#pragma once

#include <quiver/mixer.h>

#include <SDL.h>

// It starts zeroed, and must not move while it is open.
typedef struct speaker {
  qv_mixer *mixer; // NULL if there was never a device
  SDL_mutex *lock;
  SDL_AudioDeviceID device; // 0 while it is lost
  const char *driver;
  int rate;
  double last_play, next_try, retry_delay; // in seconds
} speaker;

// Without a device the speaker stays silent, and every other call does nothing.
void speaker_open(speaker *out);
void speaker_close(speaker *out);

// `now` is in seconds. After a failure, the mixer has the reason.
bool speaker_play(speaker *out, qv_engine *engine, double now);
