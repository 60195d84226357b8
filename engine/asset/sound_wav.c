#define MA_NO_FLAC
#define MA_NO_MP3
#include "asset/miniaudio_decoders.h"
#include "asset/sound_codec.h"

typedef struct wav_state {
  ma_dr_wav wav; // first, so that the state is one
  const byte_reader *file;
  byte_reader samples; // the file, up to the end of those
} wav_state;

static bool recognises(const byte_reader *file) {
  return has_tag(file, 8, "WAVE") &&
         (has_tag(file, 0, "RIFF") || has_tag(file, 0, "RIFX") || has_tag(file, 0, "RF64"));
}

// A chunk whose length led backwards would be read for ever.
static ma_bool32 move(void *reader, int offset, ma_dr_wav_seek_origin origin) {
  byte_reader *file = reader;
  int64_t from = origin == ma_dr_wav_seek_origin_current ? (int64_t)file->at : 0;
  return offset >= 0 && reader_go_to(file, from + offset);
}

static bool is_adpcm(const ma_dr_wav *wav) {
  return wav->translatedFormatTag == MA_DR_WAVE_FORMAT_ADPCM ||
         wav->translatedFormatTag == MA_DR_WAVE_FORMAT_DVI_ADPCM;
}

static const char *encoding_fault(const ma_dr_wav *wav) {
  unsigned bits = wav->bitsPerSample, bytes = (bits + 7) / 8;
  bool fits = wav->fmt.blockAlign == wav->channels * bytes;
  switch (wav->translatedFormatTag) {
  case MA_DR_WAVE_FORMAT_PCM: return fits && bits <= 32 ? NULL : DAMAGED;
  case MA_DR_WAVE_FORMAT_IEEE_FLOAT: return fits && (bits == 32 || bits == 64) ? NULL : DAMAGED;
  case MA_DR_WAVE_FORMAT_ALAW:
  case MA_DR_WAVE_FORMAT_MULAW: return fits && bits == 8 ? NULL : DAMAGED;
  case MA_DR_WAVE_FORMAT_ADPCM:
  case MA_DR_WAVE_FORMAT_DVI_ADPCM:
    return bits == 4 && wav->fmt.blockAlign >= 8 * wav->channels ? NULL : DAMAGED;
  default: return "must hold PCM, floats, ADPCM, A-law or mu-law";
  }
}

static uint32_t read_32(const uint8_t *at) { return ma_dr_wav_bytes_to_u32(at); }

static const char *open_wav(void *state, byte_reader *file, sound_info *info) {
  wav_state *s = state;
  ma_dr_wav *wav = &s->wav;
  s->file = file;
  s->samples = *file;
  if (!ma_dr_wav_init(wav, reader_take, move, &s->samples, NULL))
    return read_32(file->bytes + 4) > file->size - 8 ? CUT_SHORT : DAMAGED;
  if (wav->dataChunkDataSize < file->size - s->samples.at)
    s->samples.size = s->samples.at + (size_t)wav->dataChunkDataSize;
  info->rate = wav->sampleRate;
  info->channels = wav->channels;
  return encoding_fault(wav);
}

// The first loop of a `smpl` chunk, which may follow the samples. It names its last frame.
static void find_loop(const byte_reader *file, sound_info *info) {
  enum { FIRST_CHUNK = 12, HEADER = 8, LOOP_COUNT = 28, START = 44, LAST = 48, LEAST_SIZE = 60 };
  for (size_t at = FIRST_CHUNK; at + HEADER <= file->size;) {
    const uint8_t *body = file->bytes + at + HEADER;
    size_t length = read_32(body - 4);
    if (length > file->size - at - HEADER) return;
    if (has_tag(file, at, "smpl") && length >= LEAST_SIZE && read_32(body + LOOP_COUNT)) {
      info->loop_start = read_32(body + START);
      info->loop_end = (uint64_t)read_32(body + LAST) + 1;
    }
    at += HEADER + length + length % 2;
  }
}

// Each block of Microsoft's ADPCM begins with places in a table, which the library does not check.
static bool has_bad_predictor(const wav_state *s) {
  enum { PREDICTORS = 7 };
  if (s->wav.translatedFormatTag != MA_DR_WAVE_FORMAT_ADPCM) return false;
  const byte_reader *file = &s->samples;
  for (size_t at = file->at; at + s->wav.channels <= file->size; at += s->wav.fmt.blockAlign)
    for (size_t channel = 0; channel < s->wav.channels; channel++)
      if (file->bytes[at + channel] >= PREDICTORS) return true;
  return false;
}

static const char *inspect(void *state, sound_info *info) {
  // A program that writes to a pipe cannot go back to fill in the length, and leaves about 2 GiB.
  enum { UNKNOWN_LENGTH = 0x7F000000 };
  ma_dr_wav *wav = state;
  const byte_reader *file = ((wav_state *)state)->file;
  uint64_t stated = wav->dataChunkDataSize, present = file->size - wav->dataChunkDataPos;
  if (stated > present && stated < UNKNOWN_LENGTH) return CUT_SHORT;
  if (has_bad_predictor(state)) return DAMAGED;
  if (is_adpcm(wav)) {
    ma_int16 unused[2 * 256];
    for (uint64_t count; (count = ma_dr_wav_read_pcm_frames_s16(wav, 256, unused));)
      info->frames += count;
  } else {
    info->frames = (stated < present ? stated : present) / wav->fmt.blockAlign;
  }
  bool whole = wav->translatedFormatTag == MA_DR_WAVE_FORMAT_PCM && wav->bitsPerSample % 8 == 0;
  bool floats =
      wav->translatedFormatTag == MA_DR_WAVE_FORMAT_IEEE_FLOAT && wav->bitsPerSample == 32;
  info->plain = (whole || floats) && stated <= present && has_tag(file, 0, "RIFF");
  find_loop(file, info);
  return NULL;
}

static size_t read_wav(void *wav, float *samples, size_t frames) {
  return (size_t)ma_dr_wav_read_pcm_frames_f32(wav, frames, samples);
}

// From the start, since the library's own arithmetic is wrong where the length was unknown.
static bool seek(void *wav, uint64_t frame) {
  return ma_dr_wav_seek_to_first_pcm_frame(wav) &&
         (is_adpcm(wav) ? ma_dr_wav_seek_to_pcm_frame(wav, frame)
                        : ma_dr_wav_read_pcm_frames(wav, frame, NULL) == frame);
}

// Reading a WAV file allocates nothing.
static void close_wav(void *wav) { (void)wav; }

const sound_codec wav_codec = {sizeof(wav_state), recognises, open_wav,  inspect,
                               read_wav,          seek,       close_wav, false};
