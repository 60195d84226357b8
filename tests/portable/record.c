// replay_record GAME REPLAY [ARGS]: records 20 seconds of restless keys, pads, mouse and text.
#include "base/heap.h"

#include <quiver/quiver.h>

#include <stdio.h>
#include <unistd.h>

enum { TICKS = 20 * QV_TICK_RATE };

static bool write_part(void *user, uint64_t offset, const void *bytes, size_t size,
                       uint64_t total) {
  int file = fileno(user);
  return pwrite(file, bytes, size, (off_t)offset) == (ssize_t)size &&
         ftruncate(file, (off_t)total) == 0;
}

static uint32_t roll(uint64_t *dice, uint32_t sides) {
  *dice = *dice * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*dice >> 33) % sides;
}

static void give_input(qv_engine *engine, int tick, uint64_t *dice) {
  static const char *const keys[] = {"w", "a", "s", "d", "lshift"};
  if (tick > 1 && roll(dice, 8) == 0) {
    int key = qv_button_named(keys[roll(dice, COUNT_OF(keys))]);
    qv_set_button(engine, key, roll(dice, 2));
  }
  if (roll(dice, 40) == 0) {
    float x = (float)roll(dice, 201) / 100 - 1, y = (float)roll(dice, 201) / 100 - 1;
    qv_set_stick(engine, QV_STICK_LEFT, x, y);
    qv_set_mouse(engine, 640 + 600 * y, 360 + 300 * x);
  }
  qv_set_button(engine, qv_button_named(tick % 200 < 100 ? "l" : "k"), tick % 100 < 90);
  qv_set_button(engine, qv_button_named("space"), tick % 300 == 1);
  qv_set_button(engine, qv_button_named("enter"), tick % 100 == 75);
  qv_set_pad_button(engine, 1, QV_PAD_A, tick % 400 > 380);
  qv_set_pad_stick(engine, 1, QV_STICK_LEFT, tick % 400 > 390 ? 0.7f : 0, 0);
  qv_set_fullscreen(engine, tick > TICKS / 2);
  if (tick % 50 == 0) qv_set_composing(engine, "미");
  if (tick % 50 == 5) qv_type_text(engine, "ë민");
  qv_set_button(engine, qv_button_named("p"), tick == 500 || tick == 530);
}

int main(int argc, const char **argv) {
  if (argc < 3) {
    fputs("usage: replay_record GAME REPLAY [ARGS]\n", stderr);
    return 2;
  }
  FILE *file = fopen(argv[2], "wb");
  if (!file) {
    perror(argv[2]);
    return 1;
  }
  qv_engine *engine = qv_create(&(qv_desc){.seed = 2026,
                                           .args = argv + 3,
                                           .arg_count = argc - 3,
                                           .record = write_part,
                                           .record_user = file});
  qv_status status = engine ? qv_load(engine, argv[1]) : QV_ERROR_MEMORY;
  uint64_t dice = 1;
  qv_set_key_label(engine, qv_button_named("w"), "Z");
  for (int tick = 1; tick <= TICKS && status == QV_OK; tick++) {
    give_input(engine, tick, &dice);
    status = qv_tick(engine);
  }
  if (status == QV_OK) status = qv_finish(engine);
  if (status == QV_OK) status = qv_record_end(engine);
  if (status != QV_OK) fprintf(stderr, "%s\n", engine ? qv_error(engine) : "out of memory");
  qv_destroy(engine);
  return fclose(file) != 0 || status != QV_OK;
}
