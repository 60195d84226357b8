// What is sounding, and the sum of it. Nothing here takes a lock, or opens a file.
#pragma once

#include "audio/clip.h"
#include "services/sound_queue.h"

// Each kind has its own limit, so that a hail of shots never ends a loop or the music.
typedef enum voice_kind { VOICE_ONCE, VOICE_LOOP, VOICE_MUSIC } voice_kind;

enum { MAX_VOICES_ONCE = 32, MAX_VOICES_LOOPING = 16, MAX_VOICES_OF_MUSIC = 4 };
enum { MAX_VOICES_PER_SOUND = 4 }; // of each kind
enum { VOICE_SLOTS = 96 };         // with those that were cut off, and are dying away

// A gain on its way to `target` in a straight line.
typedef struct ramp {
  float target, slope;
  uint32_t frames_left;
} ramp;

// A voice only ever moves down this list.
typedef enum voice_stage { VOICE_PLAYING, VOICE_FADING, VOICE_CUT, VOICE_ENDED } voice_stage;

typedef struct voice {
  sound_request request;
  voice_kind kind;
  voice_stage stage;
  clip *source;
  uint32_t revision; // of its file
  uint64_t position; // in the clip, with 32 bits of fraction
  ramp level;        // its own volume, and its fades
  ramp bus;          // the game's volume for its kind, or 0 while it is held
  bool held, heard;
} voice;

typedef struct voices {
  uint32_t rate;
  voice all[VOICE_SLOTS]; // oldest first
  int count;
  float excess; // by how much the limiter is holding the mix down
} voices;

// Takes over a use of `source`. Beyond a limit, it cuts off a fading voice, or else the oldest.
voice *voices_start(voices *set, const sound_request *request, clip *source);

// No change of gain is so quick that it clicks, except before the voice is first heard.
void voice_set_level(const voices *set, voice *v, float level, float seconds);
void voice_set_bus(const voices *set, voice *v, float volume, bool held);
void voice_stop(const voices *set, voice *v, float seconds);

// Mixing frees nothing, so this releases the clips of the voices that have ended.
void voices_remove_ended(voices *set);
void voices_clear(voices *set);

// Writes stereo frames, turned down where they would clip.
void voices_mix(voices *set, float *samples, size_t frames);
