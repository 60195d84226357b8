// Carries out an engine's sound commands through SDL2_mixer.
#pragma once

#include "sdl/voices.h"

#include <SDL.h>
#include <SDL_mixer.h>

typedef struct decoded_sound {
  Mix_Chunk *chunk; // NULL if the file could not be decoded
  uint32_t revision;
} decoded_sound;

typedef struct music_track {
  Mix_Music *stream;
  void *bytes; // a copy to stream from, since the engine may load the file again
  qv_sound_command wish;
  uint32_t revision;
} music_track;

// It starts zeroed, and must not move while it is open.
typedef struct speaker {
  SDL_mutex *lock; // guards `effects`, which the audio thread mixes; NULL while there is no device
  voices effects;
  decoded_sound *sounds; // by id
  uint32_t sound_capacity;
  music_track music;
  uint64_t played_serial;
} speaker;

// Without a device the speaker stays silent, and every other call does nothing.
void speaker_open(speaker *out);
void speaker_close(speaker *out);

// Returns NULL, or the name of a file that could not be decoded, with the reason in SDL_GetError.
const char *speaker_play(speaker *out, qv_engine *engine);
