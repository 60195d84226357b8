// However much a game plays, the commands, the voices and the loudness stay bounded.
#include "sdl/voices.h"
#include "services/sound_queue.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { FRAMES = 64 };

static qv_sound_command play_of(uint32_t sound, float volume) {
  return (qv_sound_command){.sound = sound, .volume = volume, .pitch = 1};
}

static void a_flood_of_sounds_leaves_room_for_the_music(void **state) {
  (void)state;
  sound_queue queue = {0};
  for (uint32_t i = 0; i < 1000; i++) {
    sound_queue_add(&queue, play_of(1 + i % 100, i == 500 ? 1 : 0.5F));
    sound_queue_add(&queue, (qv_sound_command){.action = QV_SOUND_STOP_MUSIC});
    sound_queue_add(&queue, (qv_sound_command){.action = QV_SOUND_MUSIC, .sound = i});
  }
  assert_int_equal(queue.list.command_count, QV_MAX_SOUND_PLAYS + 2);
  assert_true(queue.commands[0].sound == 1 && queue.commands[0].volume == 1);
  assert_int_equal(queue.commands[QV_MAX_SOUND_PLAYS].action, QV_SOUND_STOP_MUSIC);
  assert_int_equal(queue.commands[QV_MAX_SOUND_PLAYS + 1].sound, 999);
}

static void a_loud_mix_is_turned_down_and_keeps_its_shape(void **state) {
  (void)state;
  stereo sound[FRAMES], out[FRAMES] = {0};
  for (int i = 0; i < FRAMES; i++) sound[i] = (stereo){30000, -15000};
  voices set = {.volume = 1};
  for (uint32_t i = 0; i < 300; i++) {
    qv_sound_command play = play_of(i < 100 ? 1 : i, 1);
    voices_start(&set, &play, sound, FRAMES);
    if (i == 99) assert_int_equal(set.count, MAX_VOICES_PER_SOUND);
  }
  assert_int_equal(set.count, MAX_VOICES);
  voices_mix(&set, out, FRAMES);
  for (int i = 0; i < FRAMES; i++) {
    assert_in_range(out[i].left, INT16_MAX - 1, INT16_MAX);
    assert_in_range(-out[i].right, INT16_MAX / 2 - 1, INT16_MAX / 2 + 1);
  }

  stereo music = {0};
  for (int i = 0; i < 2 * MIX_RATE; i++) {
    music = (stereo){1000, 1000};
    voices_mix(&set, &music, 1);
  }
  assert_int_equal(set.count, 0);
  assert_int_equal(music.left, 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_flood_of_sounds_leaves_room_for_the_music),
      cmocka_unit_test(a_loud_mix_is_turned_down_and_keeps_its_shape),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
