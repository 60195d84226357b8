// mix GAME FILE: writes the samples of the game's first 300 ticks, as the web player would mix
// them.
#include <quiver/quiver.h>

#include <stdio.h>

enum { RATE = 48000, FRAMES = RATE / QV_TICK_RATE, TICKS = 300 };

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[2], "wb") : NULL;
  if (!file) return 2;
  qv_engine *engine = qv_create(&(qv_desc){.seed = 1});
  qv_mixer *mixer = qv_mixer_create(RATE);
  bool ok = qv_load(engine, argv[1]) == QV_OK && qv_mixer_play(mixer, engine);
  for (int tick = 0; ok && tick < TICKS; tick++) {
    float samples[2 * FRAMES];
    ok = qv_tick(engine) == QV_OK && qv_mixer_play(mixer, engine);
    qv_mixer_render(mixer, samples, FRAMES);
    fwrite(samples, sizeof samples, 1, file);
  }
  if (!ok) fprintf(stderr, "%s\n%s\n", qv_error(engine), qv_mixer_error(mixer));
  qv_mixer_destroy(mixer);
  qv_destroy(engine);
  return fclose(file) != 0 || !ok;
}
