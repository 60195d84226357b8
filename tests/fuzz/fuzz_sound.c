// Any bytes are a reason or a sound, and a sound plays once and in a loop.
#include "fuzz.h"

#include "audio/stream.h"

#include <math.h>

static void play(sound_data *sound, loop_span loop) {
  enum { FRAMES = 4096 };
  static float samples[2 * FRAMES];
  const char *fault = NULL;
  sound_stream *s = stream_open(sound, sound->info.rate, loop, &fault);
  REQUIRE(s || fault);
  if (!s) return;
  stream_read(s, samples, FRAMES);
  for (size_t i = 0; i < COUNT_OF(samples); i++) REQUIRE(isfinite(samples[i]));
  stream_close(s);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  sound_data *sound = NULL;
  error failure = {""};
  if (sound_data_create(&(heap){0}, &(qv_file){"x", data, size}, &sound, &failure) != ASSET_OK) {
    REQUIRE(failure.text[0]);
    return 0;
  }
  const sound_info *info = &sound->info;
  REQUIRE(info->loop_start < info->loop_end && info->loop_end <= info->frames);
  play(sound, (loop_span){0});
  play(sound, (loop_span){info->loop_start, info->loop_end});
  play(sound, (loop_span){info->frames - 1, info->frames});
  sound_data_release(sound);
  return 0;
}
