// Looping comes before resampling, so the resampler sees one unbroken signal. The seam is then
// exact even where the loop is not a whole number of the mixer's frames long.
#include "audio/stream.h"

#include <speex/speex_resampler.h>

#include <stdlib.h>
#include <string.h>

enum { PIECE = 512, RESAMPLER_QUALITY = 3 };

struct sound_stream {
  sound_data *data;
  sound_decoder *decoder;
  SpeexResamplerState *resampler; // NULL if the rates are the same
  size_t channels;
  loop_span loop;
  float *short_loop; // decoded once, since seeking so often would be slow
  uint64_t position; // in the file
  uint64_t left;     // of the mixer's frames
  float input[2 * PIECE];
  size_t input_used;
};

static size_t least(uint64_t a, size_t b) { return a < b ? (size_t)a : b; }

// Up to the end of the loop or the file.
static size_t read_to_end(sound_stream *s, float *samples, size_t frames) {
  frames = least((s->loop.end ? s->loop.end : s->data->info.frames) - s->position, frames);
  if (!s->short_loop) return decoder_read(s->decoder, samples, frames);
  if (s->position < s->loop.start)
    return decoder_read(s->decoder, samples, least(s->loop.start - s->position, frames));
  memcpy(samples, s->short_loop + (s->position - s->loop.start) * s->channels,
         frames * s->channels * sizeof *samples);
  return frames;
}

static bool go_round(sound_stream *s) {
  if (!s->loop.end || s->position == s->loop.start) return false;
  s->position = s->loop.start;
  if (s->short_loop || decoder_seek(s->decoder, s->loop.start)) return true;
  s->left = 0;
  return false;
}

// Returns whether the file gave anything.
static bool fill_input(sound_stream *s) {
  size_t done = 0;
  for (size_t count = 1; done < PIECE && (count || go_round(s)); done += count) {
    count = read_to_end(s, s->input + done * s->channels, PIECE - done);
    s->position += count;
  }
  memset(s->input + done * s->channels, 0, (PIECE - done) * s->channels * sizeof *s->input);
  s->input_used = 0;
  return done > 0;
}

static const char *prepare(sound_stream *s, uint32_t rate) {
  static const char undecodable[] = "it cannot be decoded";
  const sound_info *info = &s->data->info;
  s->decoder = decoder_open(s->data);
  if (!s->decoder) return sound_no_memory;
  if (rate != info->rate) {
    s->resampler =
        speex_resampler_init((spx_uint32_t)s->channels, info->rate, rate, RESAMPLER_QUALITY, NULL);
    if (!s->resampler) return sound_no_memory;
    speex_resampler_skip_zeros(s->resampler);
  }
  size_t length = (size_t)(s->loop.end - s->loop.start);
  if (length && length <= info->rate / 4) {
    s->short_loop = calloc(length * s->channels, sizeof(float));
    if (!s->short_loop) return sound_no_memory;
    if (s->loop.start && !decoder_seek(s->decoder, s->loop.start)) return undecodable;
    if (!decoder_read(s->decoder, s->short_loop, length)) return undecodable;
    if (s->loop.start && !decoder_seek(s->decoder, 0)) return undecodable;
  }
  return fill_input(s) ? NULL : undecodable;
}

sound_stream *stream_open(sound_data *data, uint32_t rate, loop_span loop, const char **fault) {
  sound_stream *s = calloc(1, sizeof *s);
  *fault = sound_no_memory;
  if (!s) return NULL;
  s->data = sound_data_share(data);
  s->channels = decoded_channels(&data->info);
  s->loop = loop;
  s->left = loop.end ? UINT64_MAX : stream_length(&data->info, rate);
  *fault = prepare(s, rate);
  if (!*fault) return s;
  stream_close(s);
  return NULL;
}

void stream_close(sound_stream *s) {
  if (!s) return;
  if (s->resampler) speex_resampler_destroy(s->resampler);
  decoder_close(s->decoder);
  sound_data_release(s->data);
  free(s->short_loop);
  free(s);
}

void stream_read(sound_stream *s, float *samples, size_t frames) {
  while (frames) {
    if (s->left && s->input_used == PIECE) fill_input(s);
    if (!s->left) break;
    const float *input = s->input + s->input_used * s->channels;
    spx_uint32_t taken = (spx_uint32_t)(PIECE - s->input_used);
    spx_uint32_t given = (spx_uint32_t)least(s->left, frames);
    if (s->resampler) {
      speex_resampler_process_interleaved_float(s->resampler, input, &taken, samples, &given);
    } else {
      taken = given = (spx_uint32_t)least(taken, given);
      memcpy(samples, input, given * s->channels * sizeof *samples);
    }
    s->input_used += taken;
    s->left -= given;
    samples += given * s->channels;
    frames -= given;
  }
  memset(samples, 0, frames * s->channels * sizeof *samples);
}
