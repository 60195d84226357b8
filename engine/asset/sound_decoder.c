#include "asset/formats.h"
#include "asset/sound_codec.h"

#include <math.h>
#include <stdlib.h>

#define FORMATS "a WAV, Ogg Vorbis, MP3 or FLAC file"

const char sound_no_memory[] = "out of memory";

struct sound_decoder {
  sound_info info;
  byte_reader file;
  max_align_t state[];
};

// Needs the codec in `info`, and adds the rate and the channels.
static sound_decoder *open_codec(byte_reader file, sound_info *info, const char **fault) {
  sound_decoder *decoder = calloc(1, sizeof *decoder + info->codec->state_size);
  *fault = sound_no_memory;
  if (!decoder) return NULL;
  decoder->file = file;
  *fault = info->codec->open(decoder->state, &decoder->file, info);
  decoder->info = *info;
  if (!*fault) return decoder;
  free(decoder);
  return NULL;
}

sound_decoder *decoder_open(const sound_data *data) {
  sound_info info = data->info;
  const char *fault;
  return open_codec((byte_reader){data->bytes, data->size, 0}, &info, &fault);
}

void decoder_close(sound_decoder *decoder) {
  if (decoder) decoder->info.codec->close(decoder->state);
  free(decoder);
}

// Each channel goes to the Left, the Right or both (Centre); in lower case it is behind, and
// quieter. The bass channel is left out.
static void mix_down(const sound_info *info, const float *from, float *to, size_t frames) {
  static const char *const layouts[2][MOST_CHANNELS - 2] = {
      {"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"},
      {"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"}};
  const char *layout = layouts[info->codec->vorbis_order][info->channels - 3];
  float weights[2][MOST_CHANNELS] = {{0}}, total = 0;
  for (uint32_t i = 0; i < info->channels; i++) {
    float weight = layout[i] == 'L' || layout[i] == 'R' ? 1 : layout[i] == 'c' ? 0.5F : 0.707F;
    total += weights[0][i] = strchr("LlCc", layout[i]) ? weight : 0;
    weights[1][i] = strchr("RrCc", layout[i]) ? weight : 0;
  }
  for (; frames--; from += info->channels)
    for (int side = 0; side < 2; side++) {
      float sum = 0;
      for (uint32_t i = 0; i < info->channels; i++) sum += from[i] * weights[side][i];
      *to++ = sum / total;
    }
}

size_t decoder_read(sound_decoder *decoder, float *samples, size_t frames) {
  enum { PIECE = 128, LOUDEST = 16 };
  const sound_info *info = &decoder->info;
  size_t done = 0, channels = decoded_channels(info);
  bool surround = info->channels > 2;
  for (size_t count = 1; count && done < frames; done += count) {
    float all[PIECE * MOST_CHANNELS], *to = samples + done * channels;
    count = frames - done < PIECE ? frames - done : PIECE;
    count = info->codec->read(decoder->state, surround ? all : to, count);
    if (surround) mix_down(info, all, to, count);
  }
  // A file of floats can hold anything, and one NaN would silence the whole mix.
  for (size_t i = 0; i < done * channels; i++)
    if (!(fabsf(samples[i]) <= LOUDEST)) samples[i] = 0;
  return done;
}

bool decoder_seek(sound_decoder *decoder, uint64_t frame) {
  return decoder->info.codec->seek(decoder->state, frame);
}

static const char *inspect(sound_decoder *decoder, sound_info *info) {
  if (info->channels < 1 || info->channels > MOST_CHANNELS) return "must have from 1 to 8 channels";
  if (info->rate < LOWEST_RATE || info->rate > HIGHEST_RATE)
    return "must have a rate from 1 to 384 kHz";
  const char *fault = info->codec->inspect(decoder->state, info);
  if (fault) return fault;
  if (!info->frames) return "is empty";
  if (info->frames > MAX_SOUND_SAMPLES / info->channels)
    return "is too long: at most 1073741824 samples";
  if (!info->loop_end || info->loop_end > info->frames) info->loop_end = info->frames;
  if (info->loop_start >= info->loop_end) info->loop_start = 0, info->loop_end = info->frames;
  return NULL;
}

static asset_status check(const qv_file *file, sound_info *info, error *failure) {
  static const sound_codec *const codecs[] = {&wav_codec, &ogg_codec, &flac_codec, &mp3_codec};
  byte_reader bytes = {file->data, file->size, 0};
  for (size_t i = 0; i < COUNT_OF(codecs) && !info->codec; i++)
    if (codecs[i]->recognises(&bytes)) info->codec = codecs[i];
  if (!info->codec && format_name(file))
    return ASSET_FAIL(ASSET_INVALID, failure, "the sound '%s' is %s, not " FORMATS, file->name,
                      format_name(file));
  const char *fault = "is not " FORMATS;
  sound_decoder *decoder = info->codec ? open_codec(bytes, info, &fault) : NULL;
  if (decoder) fault = inspect(decoder, info);
  decoder_close(decoder);
  if (fault == sound_no_memory) return asset_no_memory(failure);
  if (!fault) return ASSET_OK;
  return ASSET_FAIL(ASSET_INVALID, failure, "the sound '%s' %s", file->name, fault);
}

asset_status sound_data_create(heap *system, const qv_file *file, sound_data **data,
                               error *failure) {
  sound_info info = {0};
  asset_status status = check(file, &info, failure);
  if (status != ASSET_OK) return status;
  sound_data *copy = heap_resize(system, NULL, sizeof *copy + file->size);
  if (!copy) return asset_no_memory(failure);
  atomic_init(&copy->users, 1);
  copy->info = info;
  copy->size = file->size;
  memcpy(copy->bytes, file->data, file->size);
  *data = copy;
  return ASSET_OK;
}

sound_data *sound_data_share(sound_data *data) {
  data->users++;
  return data;
}

void sound_data_release(sound_data *data) {
  if (data && --data->users == 0) free(data);
}
