#include "audio/clip.h"

#include <stdlib.h>
#include <string.h>

enum { WINDOW_FRAMES = 256 };

static clip *open_clip(sound_data *data, uint32_t rate, loop_span loop, uint32_t most_frames,
                       const char **fault) {
  uint64_t length = loop.end ? UINT64_MAX : stream_length(&data->info, rate);
  uint32_t frames = length < most_frames ? (uint32_t)length : most_frames;
  uint32_t channels = decoded_channels(&data->info);
  sound_stream *source = stream_open(data, rate, loop, fault);
  if (!source) return NULL;
  clip *c = malloc(sizeof *c + (size_t)(frames + CLIP_MARGINS) * channels * sizeof(float));
  if (!c) {
    *fault = sound_no_memory;
    stream_close(source);
    return NULL;
  }
  *c = (clip){1, channels, frames, source, length - frames};
  memset(c->samples, 0, channels * sizeof(float));
  stream_read(source, c->samples + channels, frames + CLIP_MARGINS - 1);
  if (!c->frames_after) {
    stream_close(source);
    c->rest = NULL;
  }
  return c;
}

clip *clip_decode(sound_data *data, uint32_t rate, const char **fault) {
  return open_clip(data, rate, (loop_span){0}, UINT32_MAX, fault);
}

clip *clip_stream(sound_data *data, uint32_t rate, loop_span loop, const char **fault) {
  return open_clip(data, rate, loop, WINDOW_FRAMES, fault);
}

void clip_release(clip *c) {
  if (!c || --c->users) return;
  stream_close(c->rest);
  free(c);
}

bool clip_advance(clip *c) {
  if (!c->frames_after) return false;
  size_t margins = CLIP_MARGINS * c->channels;
  memcpy(c->samples, c->samples + c->frames * c->channels, margins * sizeof(float));
  if (c->frames > c->frames_after) c->frames = (uint32_t)c->frames_after;
  c->frames_after -= c->frames;
  stream_read(c->rest, c->samples + margins, c->frames);
  return true;
}
