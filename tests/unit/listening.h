// Plays a game into a mixer, makes WAV files for it, and measures what comes out.
#pragma once

#include "live_game.h"

#include <math.h>

enum { LEFT, RIGHT, MOST_FRAMES = 6 * 48000 };

static struct {
  qv_mixer *mixer;
  int rate;
  size_t frames;
  float samples[2 * MOST_FRAMES];
} heard;

#define NEAR(value, wanted, margin)                                                                \
  do {                                                                                             \
    double got_ = (value);                                                                         \
    if (!(fabs(got_ - (wanted)) <= (margin))) fail_msg("%s is %g", #value, got_);                  \
  } while (0)

#define AT_LEAST(value, least)                                                                     \
  do {                                                                                             \
    double got_ = (value);                                                                         \
    if (!(got_ >= (least))) fail_msg("%s is %g", #value, got_);                                    \
  } while (0)

static inline void put_file(const live_game *g, const char *name, const void *data, size_t size) {
  char path[128];
  snprintf(path, sizeof path, "%s/%s", g->folder, name);
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(data, 1, size, file), size);
  fclose(file);
}

typedef struct bytes {
  size_t size;
  uint8_t data[1 << 20];
} bytes;

// Valid until the next call.
static inline bytes *sample_file(const char *name) {
  static bytes loaded;
  char path[1024];
  snprintf(path, sizeof path, QUIVER_SOURCE_DIR "/tests/samples/sounds/%s", name);
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  loaded.size = fread(loaded.data, 1, sizeof loaded.data, file);
  fclose(file);
  return &loaded;
}

static inline void put_sample(const live_game *g, const char *name, const char *as) {
  const bytes *file = sample_file(name);
  put_file(g, as, file->data, file->size);
}

static inline void add_bytes(bytes *to, const void *data, size_t size) {
  memcpy(to->data + to->size, data, size);
  to->size += size;
}

static inline void add_number(bytes *to, uint64_t value, int size) {
  for (int i = 0; i < size; i++) to->data[to->size++] = (uint8_t)(value >> 8 * i);
}

// Zeroed members mean one channel of 16-bit PCM. With no `hertz`, the level is steady.
typedef struct wav_desc {
  int rate, channels, bits;
  bool floats, extensible;
  double seconds, hertz, level;
  const char *chunk; // whole, to go before the format
  size_t chunk_size;
  uint32_t stated_size;          // of the samples, in place of the truth
  uint32_t loop_start, loop_end; // for a smpl chunk
} wav_desc;

static inline void add_sample(bytes *to, const wav_desc *d, double value) {
  if (d->floats && d->bits == 64)
    add_bytes(to, &value, 8);
  else if (d->floats)
    add_bytes(to, &(float){(float)value}, 4);
  else
    add_number(to, (uint64_t)(llround(ldexp(value, d->bits - 1)) + (d->bits == 8 ? 128 : 0)),
               d->bits / 8);
}

// Valid until the next call.
static inline bytes *make_wav(wav_desc d) {
  static bytes wav;
  d.channels = d.channels ? d.channels : 1;
  d.bits = d.bits ? d.bits : 16;
  size_t frames = (size_t)lround(d.seconds * d.rate), width = (size_t)(d.channels * d.bits / 8);
  unsigned encoding = d.floats ? 3 : 1;
  wav.size = 0;
  add_bytes(&wav, "RIFF....WAVE", 12);
  if (d.chunk) add_bytes(&wav, d.chunk, d.chunk_size);
  add_bytes(&wav, "fmt ", 4);
  add_number(&wav, d.extensible ? 40 : 16, 4);
  add_number(&wav, d.extensible ? 0xFFFE : encoding, 2);
  add_number(&wav, d.channels, 2);
  add_number(&wav, d.rate, 4);
  add_number(&wav, d.rate * width, 4);
  add_number(&wav, width, 2);
  add_number(&wav, d.bits, 2);
  if (d.extensible) {
    add_number(&wav, 22 | d.bits << 16, 8);
    add_number(&wav, encoding, 4);
    add_bytes(&wav, "\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71", 12);
  }
  add_bytes(&wav, "data", 4);
  add_number(&wav, d.stated_size ? d.stated_size : frames * width, 4);
  for (size_t i = 0; i < frames; i++)
    for (int channel = 0; channel < d.channels; channel++)
      add_sample(&wav, &d, d.level * (d.hertz ? sin(2 * M_PI * d.hertz * i / d.rate) : 1));
  if (d.loop_end) {
    const uint32_t fields[15] = {[7] = 1, [11] = d.loop_start, [12] = d.loop_end - 1};
    add_bytes(&wav, "smpl\x3C\0\0\0", 8);
    add_bytes(&wav, fields, sizeof fields);
  }
  memcpy(wav.data + 4, &(uint32_t){(uint32_t)wav.size - 8}, 4);
  return &wav;
}

static inline void put_wav(const live_game *g, const char *name, wav_desc d) {
  const bytes *wav = make_wav(d);
  put_file(g, name, wav->data, wav->size);
}

static inline void follow(live_game *g) {
  if (!qv_mixer_play(heard.mixer, g->engine)) fail_msg("%s", qv_mixer_error(heard.mixer));
}

// Gives the folder a new engine and a new mixer, and empties the recording.
static inline void listen_to(live_game *g, int rate, const char *main) {
  qv_destroy(g->engine);
  qv_mixer_destroy(heard.mixer);
  g->engine = qv_create(&(qv_desc){.seed = 1, .log = keep_line, .user = g});
  heard.mixer = qv_mixer_create(rate);
  heard.rate = rate;
  heard.frames = 0;
  start_with(g, main);
  follow(g);
}

// Records a tick's worth of sound, and then runs a tick, so many times.
static inline void hear(live_game *g, int ticks) {
  size_t frames = (size_t)(heard.rate + QV_TICK_RATE - 1) / QV_TICK_RATE;
  for (; ticks--; heard.frames += frames) {
    assert_true(heard.frames + frames <= MOST_FRAMES);
    qv_mixer_render(heard.mixer, heard.samples + 2 * heard.frames, frames);
    run_ticks(g, 1);
    follow(g);
  }
}

static inline size_t frame_at(double seconds) { return (size_t)lround(seconds * heard.rate); }
static inline float sample_at(double seconds) { return heard.samples[2 * frame_at(seconds)]; }
static inline float last_sample(void) { return heard.samples[2 * heard.frames - 2]; }

// In seconds, up to the last sample that is not silent.
static inline double length_heard(void) {
  size_t end = 2 * heard.frames;
  while (end && heard.samples[end - 1] == 0) end--;
  return ceil((double)end / 2) / heard.rate;
}

// The largest step from one sample to the next.
static inline double worst_click(void) {
  double worst = 0;
  for (size_t i = 2; i < 2 * heard.frames; i++)
    worst = fmax(worst, fabsf(heard.samples[i] - heard.samples[i - 2]));
  return worst;
}

typedef struct tone {
  double level;
  double phase;    // in radians, against a sine that began with the recording
  double decibels; // above all the rest
} tone;

// The span should hold whole cycles.
static inline tone tone_in(int side, double hertz, double from, double to) {
  size_t first = frame_at(from), end = frame_at(to);
  assert_true(end <= heard.frames);
  double step = 2 * M_PI * hertz / heard.rate, count = (double)(end - first);
  double sine = 0, cosine = 0, noise = 0;
  for (size_t i = first; i < end; i++) {
    sine += 2 * heard.samples[2 * i + side] * sin(step * i) / count;
    cosine += 2 * heard.samples[2 * i + side] * cos(step * i) / count;
  }
  for (size_t i = first; i < end; i++)
    noise += pow(heard.samples[2 * i + side] - sine * sin(step * i) - cosine * cos(step * i), 2);
  double level = hypot(sine, cosine);
  return (tone){level, atan2(cosine, sine), 10 * log10(level * level / 2 * count / noise)};
}
