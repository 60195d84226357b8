// A sound file, decoded as it is read and brought to the mixer's rate.
#pragma once

#include "asset/sound_decoder.h"

// In the file's own frames. With an `end` of 0, the file plays once.
typedef struct loop_span {
  uint64_t start, end;
} loop_span;

typedef struct sound_stream sound_stream;

// How many frames the file gives at that rate when it plays once.
static inline uint64_t stream_length(const sound_info *info, uint32_t rate) {
  return (info->frames * rate + info->rate - 1) / info->rate;
}

// NULL, with the reason, if it cannot be played.
sound_stream *stream_open(sound_data *data, uint32_t rate, loop_span loop, const char **fault);
void stream_close(sound_stream *s); // accepts NULL

// Fills all the frames, of decoded_channels() samples each. After the end they are silent.
void stream_read(sound_stream *s, float *samples, size_t frames);
