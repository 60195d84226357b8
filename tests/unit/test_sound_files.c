// Every rate and kind of file plays cleanly, on time and with no gap, and no damage does harm.
#include "listening.h"

#include "audio/clip_cache.h"
#include "base/random.h"
#include "runtime/engine.h"

#include <ogg/ogg.h>

static const char *const once[] = {"audio.play('x')", "audio.music('x', { loop = false })"};
static const char *const looped[] = {"audio.play('x', { loop = true })", "audio.music('x')"};

// Each is 0.4 s of 1000 Hz, at a level of 0.5, on the left.
static const struct sample {
  const char *name;
  int rate;
  double decibels; // that its encoder leaves
} tones[] = {{"tone8k.wav", 8000, 70},
             {"tone48k.ogg", 48000, 40},
             {"tone44k.mp3", 44100, 45},
             {"tone24k.mp3", 24000, 45},
             {"tone22k.flac", 22050, 70}};

static void expect_tone(live_game *g, int rate, double hertz, double decibels) {
  static float as_sound[2 * 48000];
  for (size_t i = 0; i < COUNT_OF(once); i++) {
    listen_to(g, rate, once[i]);
    hear(g, 30);
    tone found = tone_in(LEFT, hertz, 0.1, 0.3);
    AT_LEAST(found.decibels, decibels);
    NEAR(found.level, 0.5, 0.015);
    NEAR(found.phase, 0, 0.03);
    NEAR(length_heard(), 0.4, 2.0 / rate);
    size_t size = 2 * heard.frames * sizeof(float);
    if (i) assert_memory_equal(as_sound, heard.samples, size);
    memcpy(as_sound, heard.samples, size);
  }
}

static void every_rate_is_clean_and_alike_as_sound_and_music(void **state) {
  static const int rates[] = {96000, 48000, 44100, 22050, 8000};
  for (size_t i = 0; i < COUNT_OF(rates); i++) {
    put_wav(*state, "x", (wav_desc){rates[i], .seconds = 0.4, .hertz = 3000, .level = 0.5});
    expect_tone(*state, 44100, 3000, 65);
    expect_tone(*state, 48000, 3000, 65);
  }
}

// The phase and the length show that an MP3 file is trimmed to the frame.
static void every_format_is_clean_and_on_time(void **state) {
  for (const struct sample *s = tones; s < tones + COUNT_OF(tones); s++) {
    put_sample(*state, s->name, "x");
    expect_tone(*state, 44100, 1000, s->decibels);
    expect_tone(*state, 48000, 1000, s->decibels);
    if (s->rate >= 44100) NEAR(tone_in(RIGHT, 3000, 0.1, 0.3).level, 0.5, 0.02);
  }
}

#define CHUNK(text) .chunk = (text), .chunk_size = sizeof(text) - 1

static void every_kind_of_wav_plays(void **state) {
  static const wav_desc kinds[] = {{.bits = 8},
                                   {.bits = 24, .channels = 2},
                                   {.bits = 32},
                                   {.bits = 32, .floats = true},
                                   {.bits = 64, .floats = true, .channels = 2},
                                   {.bits = 24, .extensible = true},
                                   {.bits = 32, .floats = true, .extensible = true},
                                   {.channels = 6, .extensible = true},
                                   {CHUNK("LIST\5\0\0\0INFOx\0")},
                                   {CHUNK("JUNK\0\0\0\0")},
                                   {.stated_size = 0x7FFFF000},
                                   {.stated_size = UINT32_MAX},
                                   {.loop_start = 480, .loop_end = 960}};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    wav_desc d = kinds[i];
    d.rate = 48000, d.seconds = 0.4, d.hertz = 1000, d.level = 0.5;
    put_wav(*state, "x", d);
    expect_tone(*state, 44100, 1000, d.bits == 8 ? 35 : 70);
  }
}

static void mu_law_and_adpcm_play(void **state) {
  enum { ENCODING = 20, BLOCK = 32, BITS = 34, SAMPLES = 44 };
  bytes *wav = make_wav((wav_desc){8000, .bits = 8, .seconds = 0.064});
  wav->data[ENCODING] = 7;
  memset(wav->data + SAMPLES, 0x90, 512);
  put_file(*state, "x", wav->data, wav->size);
  listen_to(*state, 8000, once[0]);
  hear(*state, 6);
  NEAR(sample_at(0.03), 15996 / 32768.0, 1e-6);

  // Two blocks of IMA ADPCM, each a first sample and 504 steps of nothing.
  wav->data[ENCODING] = 0x11, wav->data[BITS] = 4;
  memcpy(wav->data + BLOCK, "\0\1", 2);
  memset(wav->data + SAMPLES, 0, 512);
  wav->data[SAMPLES + 1] = 0x40, wav->data[SAMPLES + 256 + 1] = 0x20;
  put_file(*state, "x", wav->data, wav->size);
  listen_to(*state, 8000, once[1]);
  hear(*state, 12);
  assert_true(sample_at(0.03) == 0.5F && sample_at(0.1) == 0.25F);
  NEAR(length_heard(), 2 * 505 / 8000.0, 1e-6);

  // Microsoft's has seven predictors; the first repeats the last sample.
  wav->data[ENCODING] = 2;
  memset(wav->data + SAMPLES, 0, 512);
  wav->data[SAMPLES + 4] = 0x40;
  put_file(*state, "x", wav->data, wav->size);
  listen_to(*state, 8000, once[0]);
  hear(*state, 12);
  assert_true(sample_at(0.03) == 0.5F);
  wav->data[SAMPLES + 256] = 7;
  put_file(*state, "x", wav->data, wav->size);
  listen_to(*state, 8000, "print(pcall(audio.play, 'x'))");
  assert_non_null(strstr(((live_game *)*state)->output, "'x' is damaged"));
}

static void surround_is_mixed_down_and_wild_floats_are_silent(void **state) {
  put_sample(*state, "surround.ogg", "x");
  listen_to(*state, 48000, once[0]);
  hear(*state, 30);
  NEAR(tone_in(LEFT, 1000, 0.1, 0.3).level, 0.2, 0.02);
  NEAR(tone_in(RIGHT, 1000, 0.1, 0.3).level, 0, 0.005);
  NEAR(tone_in(LEFT, 500, 0.1, 0.3).level, 0.145, 0.02);
  NEAR(tone_in(RIGHT, 500, 0.1, 0.3).level, 0.145, 0.02);
  NEAR(tone_in(LEFT, 50, 0.1, 0.3).level, 0, 0.005);

  put_wav(*state, "x", (wav_desc){8000, .bits = 32, .floats = true, .seconds = 0.1, .level = NAN});
  listen_to(*state, 48000, once[0]);
  hear(*state, 10);
  assert_true(length_heard() == 0);
}

// Neither loop is a whole number of the mixer's frames. The shorter is kept decoded.
static void loops_have_no_seam(void **state) {
  static const double lengths[] = {0.301, 0.011};
  for (size_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
    put_wav(*state, "x", (wav_desc){48000, .seconds = lengths[i / 2], .hertz = 1000, .level = 0.5});
    listen_to(*state, 44100, looped[i % 2]);
    hear(*state, 70);
    AT_LEAST(tone_in(LEFT, 1000, 0.1, 1.1).decibels, 70);
  }
}

static void expect_repeats(live_game *g, int rate, double loop_start) {
  char source[80];
  snprintf(source, sizeof source, "audio.music('x', { loop_start = %g })", loop_start);
  listen_to(g, rate, source);
  hear(g, 80);
  size_t start = frame_at(loop_start), length = frame_at(0.4) - start;
  AT_LEAST(tone_in(LEFT, 1000, 0.1, 0.3).level, 0.45);
  assert_memory_equal(heard.samples + 2 * start, heard.samples + 2 * (start + length),
                      2 * (heard.frames - start - length) * sizeof(float));
}

static void every_format_goes_back_to_the_very_frame(void **state) {
  static const double starts[] = {0, 0.1234, 0.3};
  for (const struct sample *s = tones; s < tones + COUNT_OF(tones); s++) {
    put_sample(*state, s->name, "x");
    for (size_t i = 0; i < COUNT_OF(starts); i++) expect_repeats(*state, s->rate, starts[i]);
  }
}

static void files_from_a_pipe_loop_too(void **state) {
  enum { FLAC_LENGTH = 22 };
  put_wav(*state, "x",
          (wav_desc){8000, .seconds = 0.4, .hertz = 1000, .level = 0.5, .stated_size = 0x7FFFFFFF});
  expect_repeats(*state, 8000, 0.1234);
  bytes *flac = sample_file("tone22k.flac");
  memset(flac->data + FLAC_LENGTH, 0, 4);
  put_file(*state, "x", flac->data, flac->size);
  expect_repeats(*state, 22050, 0.1234);
}

static void a_files_own_loop_is_honoured(void **state) {
  static const char *const names[] = {"intro32k.ogg", "intro16k.flac"};
  for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
    put_sample(*state, names[i / 2], "x");
    listen_to(*state, 48000, looped[i % 2]);
    hear(*state, 80);
    NEAR(tone_in(LEFT, 500, 0, 0.1).level, 0.5, 0.02);
    AT_LEAST(tone_in(LEFT, 1000, 0.11, 1.31).decibels, 30);
    listen_to(*state, 48000, once[i % 2]);
    hear(*state, 40);
    NEAR(tone_in(LEFT, 2000, 0.4, 0.5).level, 0.5, 0.02);
    NEAR(length_heard(), 0.5, 0.001);
  }
  put_wav(*state, "x",
          (wav_desc){8000, .seconds = 0.1003, .hertz = 1000, .level = 0.5, .loop_start = 3,
                     .loop_end = 403});
  listen_to(*state, 48000, looped[1]);
  hear(*state, 40);
  AT_LEAST(tone_in(LEFT, 1000, 0.1, 0.6).decibels, 70);
}

static void a_long_sound_plays_to_its_end_at_any_pitch(void **state) {
  put_wav(*state, "x", (wav_desc){8000, .seconds = 12, .hertz = 125, .level = 0.5});
  listen_to(*state, 48000, "audio.play('x', { pitch = 7.5 })");
  hear(*state, 100);
  AT_LEAST(tone_in(LEFT, 937.5, 0.1, 1.54).decibels, 70);
  NEAR(length_heard(), 1.6, 0.001);
}

static void a_short_sound_is_decoded_before_its_first_play(void **state) {
  live_game *g = *state;
  put_sample(g, "tone48k.ogg", "x");
  listen_to(g, 48000, "audio.load('x', 'music.ogg', 'x')");
  clip_cache cache = {0};
  clip_cache_catch_up(&cache, assets_sounds(g->engine->services.assets), 48000);
  assert_int_equal(cache.bytes, 2 * frame_at(0.4) * sizeof(float));
  clip_cache_clear(&cache);
}

static bool passes_but_does_not_decode(const bytes *file) {
  sound_data *sound;
  if (sound_data_create(&(heap){0}, &(qv_file){"x", file->data, file->size}, &sound, &(error){""}))
    return false;
  const char *fault;
  stream_close(stream_open(sound, 48000, (loop_span){0}, &fault));
  sound_data_release(sound);
  return fault != NULL;
}

// libvorbis finds some faults of the code books, on the second page, only when it decodes.
static void a_file_that_cannot_be_decoded_fails_once(void **state) {
  enum { SECOND_PAGE = 58, SEGMENTS = 26 };
  live_game *g = *state;
  bytes *file = sample_file("tone48k.ogg");
  uint8_t *at = file->data + SECOND_PAGE;
  ogg_page page = {at, SEGMENTS + 1 + at[SEGMENTS], at + SEGMENTS + 1 + at[SEGMENTS], 0};
  for (int i = 1; i <= at[SEGMENTS]; i++) page.body_len += at[SEGMENTS + i];
  for (long i = 0; i < page.body_len; page.body[i++] ^= 1) {
    page.body[i] ^= 1;
    ogg_page_checksum_set(&page);
    if (passes_but_does_not_decode(file)) break;
  }
  put_file(g, "x", file->data, file->size);
  put_sample(g, "tone8k.wav", "y");
  listen_to(g, 48000, "function game.on_update() audio.play('x') audio.music('y') end");
  run_ticks(g, 1);
  assert_false(qv_mixer_play(heard.mixer, g->engine));
  assert_string_equal(qv_mixer_error(heard.mixer), "cannot play x: it cannot be decoded");
  hear(g, 20);
  AT_LEAST(tone_in(LEFT, 1000, 0.1, 0.3).decibels, 70);
}

// What a host is given must be what it has always known: a plain WAV file, or Ogg.
static void a_host_with_its_own_mixer_gets_wav_or_ogg(void **state) {
  static const char *const names[] = {"tone44k.mp3", "intro16k.flac", "tone48k.ogg"};
  static float original[2 * 48000];
  live_game *g = *state;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    put_sample(g, names[i], "x");
    listen_to(g, 48000, looped[1]);
    const qv_sound_file *file = qv_sound_file_of(g->engine, 1);
    assert_memory_equal(file->data, i == 2 ? "OggS" : "RIFF", 4);
    put_file(g, "x", file->data, file->size);
    hear(g, 60);
    memcpy(original, heard.samples, sizeof original);
    listen_to(g, 48000, looped[1]);
    hear(g, 60);
    for (size_t j = 0; j < COUNT_OF(original); j++) NEAR(heard.samples[j], original[j], 1e-4);
  }
}

// Returns whether the file was taken.
static bool try_file(const uint8_t *data, size_t size) {
  uint8_t *exact = memcpy(malloc(size + 1), data, size);
  sound_data *sound = NULL;
  error failure;
  asset_status status =
      sound_data_create(&(heap){0}, &(qv_file){"x", exact, size}, &sound, &failure);
  free(exact);
  if (status != ASSET_OK) {
    assert_int_equal(status, ASSET_INVALID);
    assert_non_null(strstr(failure.text, "the sound 'x' "));
    return false;
  }
  sound_decoder *decoder = decoder_open(sound);
  assert_non_null(decoder);
  for (int pass = 0; pass < 2; pass++) {
    static float samples[2 * 20000];
    size_t count = decoder_read(decoder, samples, 20000) * decoded_channels(&sound->info);
    while (count && isfinite(samples[count - 1])) count--;
    assert_int_equal(count, 0);
    decoder_seek(decoder, sound->info.frames / 2);
  }
  decoder_close(decoder);
  sound_data_release(sound);
  return true;
}

static void damaged_files_are_refused_or_play(void **state) {
  (void)state;
  enum { ID3_TAG = 128 };
  random_stream random = random_seeded(1);
  for (const struct sample *s = tones; s < tones + COUNT_OF(tones); s++) {
    bytes *file = sample_file(s->name);
    assert_true(try_file(file->data, file->size));
    for (size_t size = 0; size < file->size - ID3_TAG; size += 1 + size / 16)
      if (try_file(file->data, size)) fail_msg("%s is taken at %zu bytes", s->name, size);
    for (int i = 0; i < 300; i++) {
      size_t at = random_bits(&random) % (i % 2 ? file->size : 400);
      uint8_t flip = (uint8_t)(1 + random_bits(&random) % 255);
      file->data[at] ^= flip;
      bool taken = try_file(file->data, file->size);
      bool has_checksums = !strstr(s->name, ".wav") && !strstr(s->name, ".mp3");
      if (taken && has_checksums && at >= 400) fail_msg("%s is taken, changed at %zu", s->name, at);
      file->data[at] ^= flip;
    }
  }
  // A format chunk whose length leads back to itself.
  bytes *wav = make_wav((wav_desc){8000, .seconds = 0.1, .extensible = true});
  memcpy(wav->data + 16, "\xF8\xFF\xFF\xFF", 4);
  assert_false(try_file(wav->data, wav->size));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(every_rate_is_clean_and_alike_as_sound_and_music),
      LIVE_TEST(every_format_is_clean_and_on_time),
      LIVE_TEST(every_kind_of_wav_plays),
      LIVE_TEST(mu_law_and_adpcm_play),
      LIVE_TEST(surround_is_mixed_down_and_wild_floats_are_silent),
      LIVE_TEST(loops_have_no_seam),
      LIVE_TEST(every_format_goes_back_to_the_very_frame),
      LIVE_TEST(files_from_a_pipe_loop_too),
      LIVE_TEST(a_files_own_loop_is_honoured),
      LIVE_TEST(a_long_sound_plays_to_its_end_at_any_pitch),
      LIVE_TEST(a_short_sound_is_decoded_before_its_first_play),
      LIVE_TEST(a_file_that_cannot_be_decoded_fails_once),
      LIVE_TEST(a_host_with_its_own_mixer_gets_wav_or_ogg),
      cmocka_unit_test(damaged_files_are_refused_or_play),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
