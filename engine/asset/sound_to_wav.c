#include "asset/sound_decoder.h"

#include <math.h>

enum { HEADER_SIZE = 44, LOOP_SIZE = 68, PIECE = 512 };

static uint8_t *put(uint8_t *at, uint64_t value, int bytes) {
  for (int i = 0; i < bytes; i++) *at++ = (uint8_t)(value >> 8 * i);
  return at;
}

static uint8_t *put_tag(uint8_t *at, const char *tag) {
  while (*tag) *at++ = (uint8_t)*tag++;
  return at;
}

static uint8_t *put_header(uint8_t *at, const sound_info *info, size_t size, size_t sample_bytes) {
  enum { FORMAT_SIZE = 16, PCM = 1, BITS = 16 };
  uint32_t channels = decoded_channels(info);
  at = put(put_tag(at, "RIFF"), size - 8, 4);
  at = put(put_tag(at, "WAVEfmt "), FORMAT_SIZE, 4);
  at = put(put(at, PCM, 2), channels, 2);
  at = put(put(at, info->rate, 4), info->rate * channels * 2, 4);
  at = put(put(at, channels * 2, 2), BITS, 2);
  return put(put_tag(at, "data"), sample_bytes, 4);
}

static void put_loop(uint8_t *at, const sound_info *info) {
  enum { LOOP_COUNT = 28, START = 44 };
  at = put(put_tag(at, "smpl"), LOOP_SIZE - 8, 4);
  put(at + LOOP_COUNT, 1, 4);
  put(put(at + START, info->loop_start, 4), info->loop_end - 1, 4);
}

uint8_t *sound_to_wav(heap *system, const sound_data *data, size_t *size) {
  const sound_info *info = &data->info;
  size_t channels = decoded_channels(info), sample_bytes = (size_t)info->frames * channels * 2;
  bool has_loop = info->loop_end - info->loop_start < info->frames;
  *size = HEADER_SIZE + sample_bytes + (has_loop ? LOOP_SIZE : 0);
  sound_decoder *decoder = decoder_open(data);
  uint8_t *wav = decoder ? heap_alloc(system, *size) : NULL;
  if (wav) {
    uint8_t *at = put_header(wav, info, *size, sample_bytes);
    if (has_loop) put_loop(at + sample_bytes, info);
    float samples[2 * PIECE];
    for (size_t left = (size_t)info->frames, count = 1; left && count; left -= count) {
      count = decoder_read(decoder, samples, left < PIECE ? left : PIECE);
      for (size_t i = 0; i < count * channels; i++)
        at = put(at, (uint64_t)lrintf(fminf(fmaxf(samples[i] * 32768, INT16_MIN), INT16_MAX)), 2);
    }
  }
  decoder_close(decoder);
  return wav;
}
