// A lost sound device. SDL's disk driver loses its own when it cannot write.
#include "../unit/hosting.h"
#include "sdl/speaker.h"

#include <sys/stat.h>
#include <unistd.h>

static off_t size_of(const char *path) {
  struct stat found;
  return stat(path, &found) == 0 ? found.st_size : 0;
}

static void the_music_comes_back_with_the_device(void **state) {
  (void)state;
  enum { PATIENCE_MS = 60000, FRAMES = 8192 };
  char path[] = "/tmp/quiver-speaker-XXXXXX";
  close(mkstemp(path));
  SDL_setenv("SDL_AUDIODRIVER", "disk", true);
  SDL_setenv("SDL_DISKAUDIOFILE", "/dev/full", true);
  SDL_LogSetOutputFunction(NULL, NULL);
  qv_engine *engine = playing("audio.music('music.ogg')");
  speaker out = {0};
  speaker_open(&out);
  assert_true(out.device);
  for (int i = 0; out.device && i < PATIENCE_MS; i++, SDL_Delay(1))
    assert_true(speaker_play(&out, engine, 0));
  assert_false(out.device);

  SDL_setenv("SDL_DISKAUDIOFILE", "/no/such/folder", true);
  for (int second = 0; second < 10; second++) assert_true(speaker_play(&out, engine, second));
  assert_false(out.device);

  SDL_setenv("SDL_DISKAUDIOFILE", path, true);
  assert_true(speaker_play(&out, engine, 14));
  assert_true(out.device);
  static int16_t samples[2 * FRAMES];
  for (int i = 0; size_of(path) < (off_t)sizeof samples && i < PATIENCE_MS; i++) SDL_Delay(1);
  speaker_close(&out);
  qv_destroy(engine);

  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  assert_int_equal(fread(samples, sizeof samples, 1, file), 1);
  fclose(file);
  unlink(path);
  int peak = 0;
  for (int i = 0; i < 2 * FRAMES; i++) peak = SDL_max(peak, samples[i]);
  assert_true(peak > 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_music_comes_back_with_the_device)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
