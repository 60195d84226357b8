// What is heard of stops, fades, owners, rewinds and reloads, and of a game that plays too much.
#include "listening.h"

#include "base/heap.h"

#include <pthread.h>
#include <stdatomic.h>

// Runs `code` in that tick.
#define AT(tick, code) "task.after(" #tick " / 60, function() " code " end) "
#define GAME(code) "pool.define('ship', {}) function game.on_start() " code " end"
#define HUM "audio.play('hum', { loop = true })"
#define OWNED(file, loop) "audio.play('" file "', { owner = ship, loop = " #loop " }) "

// These files are steady levels, so that a sample tells what is playing. A cut would be a step of
// 0.125 or more.
#define SMOOTH 0.002

static live_game *play(void **state, const char *source) {
  put_wav(*state, "hum", (wav_desc){48000, .seconds = 0.1, .level = 0.125});
  put_wav(*state, "long", (wav_desc){48000, .seconds = 2, .level = 0.25});
  listen_to(*state, 48000, source);
  return *state;
}

static float level_after(live_game *g, int ticks) {
  hear(g, ticks);
  return last_sample();
}

#define LEVEL(g, ticks, wanted) NEAR(level_after(g, ticks), wanted, 1e-5)

static void volume_pitch_and_pan(void **state) {
  put_wav(*state, "beep", (wav_desc){44100, .seconds = 0.6, .hertz = 1000, .level = 0.5});
  hear(play(state, "audio.volume(0.5) audio.volume(0, 'music') audio.music('hum')"
                   "audio.play('beep', { volume = 0.5, pitch = 1.5, pan = -0.75 })"),
       30);
  NEAR(length_heard(), 0.4, 0.001);
  NEAR(tone_in(LEFT, 1500, 0.1, 0.3).level, 0.125, 0.001);
  NEAR(tone_in(RIGHT, 1500, 0.1, 0.3).level, 0.125 / 4, 0.001);
  AT_LEAST(tone_in(LEFT, 1500, 0.1, 0.3).decibels, 70);
}

static void a_stop_ends_one_sound_with_no_click(void **state) {
  live_game *g = play(state, GAME("local a, b = " HUM ", audio.play('long')" AT(30, "audio.stop(a)")
                                      AT(40, "audio.stop(a) audio.stop(0) audio.stop(99)")
                                          AT(50, "audio.stop(b, 0.5)") AT(65, "audio.stop(b, 9)")));
  LEVEL(g, 30, 0.375);
  LEVEL(g, 20, 0.25);
  hear(g, 40);
  NEAR(sample_at(65 / 60.0), 0.125, 1e-4);
  NEAR(length_heard(), 80 / 60.0, 0.001);
  NEAR(worst_click(), 0, SMOOTH);
}

static void a_sound_can_be_stopped_and_played_again_in_one_tick(void **state) {
  LEVEL(play(state, "audio.stop(audio.play('long')) audio.stop(" HUM ")"), 1, 0);
  LEVEL(play(state, "audio.stop(audio.play('long')) audio.play('long', { volume = 0.5 })"), 1,
        0.125);
  LEVEL(play(state, HUM "audio.play('hum', { volume = 0.5 })"), 1, 0.1875);
}

static void sounds_end_with_their_owner_and_wait_through_a_pause(void **state) {
  live_game *g = play(
      state,
      GAME("ship = pool.get('ship')" OWNED("hum", true) OWNED("long", false)
               HUM) " function game.on_update() n = (n or 0) + 1 game.pause(n >= 10 and n < 200)"
                    "if n == 210 then pool.release(ship) pool.get('ship') end end");
  LEVEL(g, 10, 0.5);
  LEVEL(g, 190, 0.125);
  LEVEL(g, 10, 0.5);
  LEVEL(g, 1, 0.125);
  NEAR(worst_click(), 0, SMOOTH);

  g = play(state, GAME("ship = pool.get('ship') id = " OWNED("hum", true)
                           AT(6, "audio.stop(id, 0.2) pool.release(ship)")));
  hear(g, 30);
  NEAR(length_heard(), 0.3, 0.001);
}

static void music_cross_fades_and_fades_out(void **state) {
  put_wav(*state, "a", (wav_desc){44100, .seconds = 0.3, .hertz = 500, .level = 0.5});
  put_wav(*state, "b", (wav_desc){22050, .seconds = 0.3, .hertz = 1000, .level = 0.5});
  hear(play(state, "function game.on_update() local t = game.tick "
                   "audio.music(t < 30 and 'a' or t < 120 and 'b' or nil, { fade = 1 }) end "
                   "audio.music('a')"),
       190);
  NEAR(tone_in(LEFT, 500, 0.1, 0.5).level, 0.5, 0.001);
  NEAR(tone_in(LEFT, 500, 0.7, 0.8).level, 0.375, 0.005);
  NEAR(tone_in(LEFT, 1000, 0.7, 0.8).level, 0.125, 0.005);
  AT_LEAST(tone_in(LEFT, 1000, 1.5, 2).decibels, 70);
  NEAR(tone_in(LEFT, 1000, 2.45, 2.55).level, 0.25, 0.005);
  NEAR(length_heard(), 3, 0.001);
}

static void the_same_music_goes_on_at_its_new_volume(void **state) {
  live_game *g =
      play(state, GAME("audio.music('long', { loop = false })" AT(
                      30, "audio.music('long', { loop = false, volume = 0.5, fade = 0.5 })")
                           AT(70, "audio.volume(0.5, 'music')")));
  NEAR(level_after(g, 45), 0.1875, 1e-4);
  LEVEL(g, 20, 0.125);
  LEVEL(g, 10, 0.0625);
  NEAR(worst_click(), 0, SMOOTH);
  hear(g, 60);
  NEAR(length_heard(), 2, 0.001);
}

static void a_rewind_takes_loops_back(void **state) {
  live_game *g = play(state, GAME(AT(5, "id = " HUM) AT(15, "audio.stop(id)")));
  qv_snapshot *before = qv_snapshot_save(g->engine);
  LEVEL(g, 10, 0.125);
  qv_snapshot *during = qv_snapshot_save(g->engine);
  expect_ok(g, qv_snapshot_restore(g->engine, before));
  follow(g);
  LEVEL(g, 2, 0);
  expect_ok(g, qv_snapshot_restore(g->engine, during));
  LEVEL(g, 3, 0.125);
  LEVEL(g, 5, 0);
  qv_snapshot_free(before);
  qv_snapshot_free(during);
}

static void a_restart_a_reload_or_a_failure_leaves_no_stray_loop(void **state) {
  live_game *g = play(state, "local id = audio.play('long', { loop = true }) --a\n" GAME(
                                 HUM) " function game.on_update() --b\n end");
  LEVEL(g, 3, 0.375);
  expect_ok(g, qv_restart(g->engine));
  LEVEL(g, 3, 0.375);
  heard.frames = 0;
  edit(g, "main.lua", "--a", "--c");
  follow(g);
  LEVEL(g, 3, 0.375);
  assert_true(worst_click() == 0);
  edit_script(g, "main.lua", "--c", HUM " error()");
  assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
  LEVEL(g, 3, 0.375);
  edit_script(g, "main.lua", HUM " error()", "");
  edit(g, "main.lua", "loop = true", "loop = true, volume = 0.5");
  LEVEL(g, 3, 0.25);
  edit(g, "main.lua", "audio.play('long', { loop = true, volume = 0.5 })", "0");
  LEVEL(g, 3, 0.125);

  edit(g, "main.lua", "--b", "error()");
  assert_int_equal(qv_tick(g->engine), QV_ERROR_SCRIPT);
  follow(g);
  qv_mixer_render(heard.mixer, heard.samples, heard.frames);
  assert_true(last_sample() == 0);
}

static void a_saved_file_replaces_what_loops(void **state) {
  live_game *g = play(state, GAME(HUM "audio.music('hum') audio.play('long')"));
  LEVEL(g, 3, 0.5);
  put_wav(g, "hum", (wav_desc){48000, .seconds = 0.2, .level = 0.0625});
  put_wav(g, "long", (wav_desc){48000, .seconds = 0.2, .level = 0.5});
  expect_ok(g, qv_reload(g->engine));
  LEVEL(g, 3, 0.375);
}

static void a_flood_is_bounded_and_spares_loops_and_music(void **state) {
  for (int i = 1; i <= 50; i++) {
    char name[16];
    snprintf(name, sizeof name, "%d", i);
    put_wav(*state, name, (wav_desc){48000, .seconds = 0.2, .level = 1 / 128.0});
  }
  LEVEL(play(state, "for i = 1, 300 do audio.play('long', { volume = i == 9 and 1 or 0.5 }) end"),
        1, 0.25);
  live_game *g = play(state, "function game.on_update() audio.play('long', { volume = 0.5 }) end");
  LEVEL(g, 20, 4 * 0.125);
  g = play(state, GAME(HUM) " function game.on_update() for i = 1, 50 do "
                            "audio.play(tostring(i)) audio.music(nil) "
                            "audio.music('hum') end end");
  LEVEL(g, 20, 32 / 128.0 + 2 * 0.125);
  assert_int_equal(qv_get_sound_list(g->engine)->command_count, QV_MAX_SOUND_PLAYS + 2);
  for (int i = 0; i < 10; i++) { // too quickly for the voices that are cut to die away
    qv_mixer_render(heard.mixer, heard.samples, 1);
    run_ticks(g, 1);
    follow(g);
  }
  LEVEL(g, 90, 32 / 128.0 + 2 * 0.125);
  LEVEL(play(state, "for i = 1, 500 do audio.play(tostring(i % 50 + 1), { loop = true }) end"), 3,
        16 / 128.0);
}

static void a_loop_beyond_the_limit_waits_its_turn(void **state) {
  live_game *g = play(state, GAME("ids = {} for i = 1, 6 do ids[i] = " HUM
                                  " end " AT(5, "for i = 1, 4 do audio.stop(ids[i]) end")));
  LEVEL(g, 5, 0.5);
  LEVEL(g, 5, 0.25);
}

static void a_loud_mix_is_turned_down_and_keeps_its_shape(void **state) {
  put_wav(*state, "loud", (wav_desc){48000, .seconds = 0.1, .level = 0.875});
  live_game *g = play(state, "audio.play('loud', { pan = -0.5 }) audio.play('long', { pan = -0.5 })"
                             "audio.play('hum', { pan = -0.5 })");
  assert_true(level_after(g, 3) == 1);
  NEAR(heard.samples[2 * heard.frames - 1], 0.5, 1e-6);
  assert_true(level_after(g, 90) == 0.25F);
}

static void other_mixers_see_only_commands_that_they_know(void **state) {
  live_game *g = play(state, "audio.stop(" HUM ", 1) audio.music('long', { fade = 1 })");
  const qv_sound_command *sound = qv_sound_command_at(g->engine, 0);
  assert_true(sound->action == QV_SOUND_PLAY && !sound->loop);
  assert_int_equal(qv_sound_command_at(g->engine, 1)->action, QV_SOUND_MUSIC);
  assert_null(qv_sound_command_at(g->engine, 2));
}

static void a_mixer_outlasts_its_engine_and_its_rate(void **state) {
  put_wav(*state, "a", (wav_desc){48000, .seconds = 0.3, .hertz = 500, .level = 0.25});
  live_game *g = play(state, "audio.music('a') audio.play('long')" HUM);
  follow(g); // the same list plays once
  assert_false(qv_mixer_set_rate(heard.mixer, 0));
  assert_true(qv_mixer_set_rate(heard.mixer, heard.rate = 44100));
  follow(g);
  qv_destroy(g->engine);
  qv_mixer_render(heard.mixer, heard.samples, heard.frames = 44100);
  NEAR(tone_in(LEFT, 500, 0.1, 0.9).level, 0.25, 0.001);
  NEAR(sample_at(0.5), 0.125, 0.001);
  g->engine = qv_create(NULL);
  start_with(g, "audio.play('long')");
  follow(g);
  NEAR(level_after(g, 3), 0.25, 0.001);

  assert_null(qv_mixer_create(7999));
  assert_false(qv_mixer_play(NULL, g->engine));
  assert_false(qv_mixer_play(heard.mixer, NULL));
  assert_non_null(strstr(qv_mixer_error(heard.mixer), "NULL"));
  assert_non_null(strstr(qv_mixer_error(NULL), "NULL"));
  qv_mixer_render(NULL, heard.samples, 1);
}

enum { SAMPLE_TICKS = 300, TICK_FRAMES = 800 };

// With a `piece` of 0, it leaves the rendering to another thread.
static void play_sample_game(qv_mixer *mixer, float *samples, size_t piece) {
  qv_engine *engine = qv_create(&(qv_desc){.seed = 1});
  assert_int_equal(qv_load(engine, QUIVER_SOURCE_DIR "/tests/samples/sounds"), QV_OK);
  for (size_t tick = 0; tick < SAMPLE_TICKS; tick++) {
    assert_true(qv_mixer_play(mixer, engine));
    for (size_t at = 0; piece && at < TICK_FRAMES; at += piece)
      qv_mixer_render(mixer, samples + 2 * (tick * TICK_FRAMES + at), piece);
    assert_int_equal(qv_tick(engine), QV_OK);
  }
  qv_destroy(engine);
}

static void the_size_of_a_render_changes_no_sample(void **state) {
  (void)state;
  static float whole[2 * SAMPLE_TICKS * TICK_FRAMES];
  for (int i = 0; i < 2; i++) {
    qv_mixer *mixer = qv_mixer_create(48000);
    play_sample_game(mixer, i ? heard.samples : whole, i ? 5 : TICK_FRAMES);
    qv_mixer_destroy(mixer);
  }
  assert_memory_equal(whole, heard.samples, sizeof whole);
  float peak = 0;
  for (size_t i = 0; i < COUNT_OF(whole); i++) peak = fmaxf(peak, fabsf(whole[i]));
  assert_true(peak == 1);
  assert_true(whole[COUNT_OF(whole) - 1] == 0);
}

static atomic_bool finished;

static void *keep_rendering(void *mixer) {
  for (float samples[2 * 64]; !finished; sched_yield()) qv_mixer_render(mixer, samples, 64);
  return NULL;
}

static void set_locked(void *mutex, bool locked) {
  if ((locked ? pthread_mutex_lock : pthread_mutex_unlock)(mutex)) abort();
}

// The mutex refuses to be taken twice, or given back by a thread that does not hold it.
static void another_thread_can_render(void **state) {
  (void)state;
  pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  qv_mixer *mixer = qv_mixer_create(48000);
  qv_mixer_set_lock(mixer, set_locked, &mutex);
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, keep_rendering, mixer), 0);
  play_sample_game(mixer, NULL, 0);
  finished = true;
  pthread_join(thread, NULL);
  qv_mixer_destroy(mixer);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(volume_pitch_and_pan),
      LIVE_TEST(a_stop_ends_one_sound_with_no_click),
      LIVE_TEST(a_sound_can_be_stopped_and_played_again_in_one_tick),
      LIVE_TEST(sounds_end_with_their_owner_and_wait_through_a_pause),
      LIVE_TEST(music_cross_fades_and_fades_out),
      LIVE_TEST(the_same_music_goes_on_at_its_new_volume),
      LIVE_TEST(a_rewind_takes_loops_back),
      LIVE_TEST(a_restart_a_reload_or_a_failure_leaves_no_stray_loop),
      LIVE_TEST(a_saved_file_replaces_what_loops),
      LIVE_TEST(a_flood_is_bounded_and_spares_loops_and_music),
      LIVE_TEST(a_loop_beyond_the_limit_waits_its_turn),
      LIVE_TEST(a_loud_mix_is_turned_down_and_keeps_its_shape),
      LIVE_TEST(other_mixers_see_only_commands_that_they_know),
      LIVE_TEST(a_mixer_outlasts_its_engine_and_its_rate),
      cmocka_unit_test(the_size_of_a_render_changes_no_sample),
      cmocka_unit_test(another_thread_can_render),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
