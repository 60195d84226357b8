// Checking and decoding sound files: WAV, Ogg Vorbis, FLAC and MP3. A frame is one sample of each
// channel.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

#include <stdatomic.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 384000, MOST_CHANNELS = 8, MAX_SOUND_SAMPLES = 1 << 30 };

typedef struct sound_info {
  const struct sound_codec *codec;
  uint32_t rate, channels;
  uint64_t frames;
  uint64_t loop_start, loop_end; // as the file says, or else all of it; never empty
  bool plain;                    // of a kind that qv_sound_file promises
} sound_info;

// A file that has passed its checks. It is shared, so that it can play on after the engine has
// loaded it again or gone.
typedef struct sound_data {
  atomic_uint users;
  sound_info info;
  size_t size;
  uint8_t bytes[];
} sound_data;

// Finds a bad file even where nothing plays. The result has one user.
asset_status sound_data_create(heap *system, const qv_file *file, sound_data **data,
                               error *failure);
sound_data *sound_data_share(sound_data *data);
void sound_data_release(sound_data *data); // accepts NULL

// What a decoder gives: more than two channels are mixed down.
static inline uint32_t decoded_channels(const sound_info *info) {
  return info->channels == 1 ? 1 : 2;
}

typedef struct sound_decoder sound_decoder;

// NULL if memory is short. `data` must outlive it.
sound_decoder *decoder_open(const sound_data *data);
void decoder_close(sound_decoder *decoder); // accepts NULL

// Gives fewer frames only at the end. The samples are interleaved and finite.
size_t decoder_read(sound_decoder *decoder, float *samples, size_t frames);
bool decoder_seek(sound_decoder *decoder, uint64_t frame);

// The sound as a 16-bit WAV file, with its loop. NULL if memory is short; release it with free().
uint8_t *sound_to_wav(heap *system, const sound_data *data, size_t *size);

// The fault that is not the file's.
extern const char sound_no_memory[];
