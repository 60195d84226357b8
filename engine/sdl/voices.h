// Mixes sound effects over the music. SDL2_mixer's channels have neither pitch nor a limiter.
#pragma once

#include <quiver/sound.h>

enum { MIX_RATE = 44100, MAX_VOICES = 32, MAX_VOICES_PER_SOUND = 4 };

typedef struct stereo {
  int16_t left, right;
} stereo;

typedef struct voice {
  uint32_t sound;
  const stereo *frames;
  size_t frame_count;
  double position, pitch;
  float left_gain, right_gain;
} voice;

// It starts zeroed.
typedef struct voices {
  voice playing[MAX_VOICES]; // oldest first
  int count;
  float volume;
  float excess; // by how much the limiter is holding the mix down
} voices;

// With no room, it takes the place of the oldest. `frames` must last until it ends or is stopped.
void voices_start(voices *set, const qv_sound_command *play, const stereo *frames, size_t count);
void voices_stop(voices *set, uint32_t sound);

// Adds to what is in `out`, and turns the sum down where it would clip.
void voices_mix(voices *set, stereo *out, size_t count);
