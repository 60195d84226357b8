// qv_reset: the game must play as it would in a new engine.
#include "hosting.h"
#include "live_game.h"

#include "runtime/engine.h"

static const qv_saves NO_SAVES = {0};

// A digest of some play: hashes, sounds, and the sizes of a few frames.
static uint64_t play(qv_engine *engine, int ticks) {
  uint64_t digest = 0;
  for (int tick = 0; tick <= ticks; tick++) {
    digest = digest * 31 + qv_hash(engine);
    for (uint32_t i = 0; qv_sound_command_at(engine, i); i++)
      digest = digest * 31 + qv_sound_command_at(engine, i)->action + 1;
    if (tick % 100 == 1) {
      OK(engine, qv_draw(engine, NULL));
      digest = digest * 31 + qv_get_draw_list(engine)->quad_count;
    }
    qv_set_button(engine, qv_button_named("space"), tick % 40 == 3);
    if (tick == 20) qv_set_stick(engine, QV_STICK_LEFT, 1, 0.5f); // and is never let go
    if (tick < ticks) OK(engine, qv_tick(engine));
  }
  return digest * 31 + qv_get_stats(engine)->ticks + qv_game(engine)->seed;
}

static uint64_t play_anew(qv_desc desc, const char *path, int ticks) {
  qv_engine *engine = qv_create(&desc);
  OK(engine, qv_load(engine, path));
  uint64_t digest = play(engine, ticks);
  qv_destroy(engine);
  return digest;
}

static void bundled_games_play_as_in_a_new_engine(void **state) {
  (void)state;
  enum { TICKS = 300 };
  static const char *const games[] = {"dodge", "boss", "survivors", "crypt"};
  for (size_t i = 0; i < 2 * COUNT_OF(games); i++) {
    char path[1024];
    snprintf(path, sizeof path, QUIVER_SOURCE_DIR "/scripts/%s", games[i / 2]);
    qv_desc desc = {.args = (const char *[]){"--bot"}, .arg_count = i % 2, .saves = &NO_SAVES};
    qv_engine *engine = qv_create(&desc);
    OK(engine, qv_load(engine, path));
    uint64_t last = play(engine, TICKS);
    for (desc.seed = 1; desc.seed <= 2; desc.seed++) {
      OK(engine, qv_reset(engine, desc.seed));
      uint64_t digest = play(engine, TICKS);
      assert_int_equal(digest, play_anew(desc, path, TICKS));
      assert_int_not_equal(digest, last);
      last = digest;
    }
    assert_non_null(engine->reset.declared); // the second reset took the quick way
    qv_destroy(engine);
  }
}

// Resets a few times, and compares the play and the output with a new engine's.
static void expect_as_new(live_game *g) {
  static const uint64_t seeds[] = {7, 8, 8, 0, UINT64_MAX};
  for (size_t i = 0; i < COUNT_OF(seeds); i++) {
    live_game other = {0};
    qv_desc desc = {.seed = seeds[i], .log = keep_line, .user = &other, .save_folder = g->folder};
    g->output[0] = '\0';
    OK(g->engine, qv_reset(g->engine, seeds[i]));
    assert_int_equal(play(g->engine, 4), play_anew(desc, g->folder, 4));
    assert_string_equal(g->output, other.output);
  }
}

#define SHOW_N                                                                                     \
  " function game.on_update() print(n, math.random(1000), game.seed, {}) end"                      \
  " function game.on_draw() print(math.random(1000), {}) end"

static void a_load_may_use_the_seed(void **state) {
  static const char *const scripts[] = {
      "local n = 1" SHOW_N,
      "local n function game.on_start() n = math.random(1000) print(game.seed) end" SHOW_N,
      "local n = math.random(1000)" SHOW_N,
      "local n = game.seed" SHOW_N,
      "local n = 1 math.randomseed(7)" SHOW_N, // which leaves the stream as seed 7 began it
      "local n = require('quiver.random').new(game.seed):random(1000)" SHOW_N,
      "local n = 1 pool.define('a', { motion = function(o) o.x = game.seed % 9 end })" SHOW_N,
      "local n = 1 print('loading')" SHOW_N};
  live_game *g = *state;
  start_with(g, "");
  for (size_t i = 0; i < COUNT_OF(scripts); i++) {
    write_script(g, "main.lua", scripts[i]);
    expect_as_new(g);
    assert_int_equal(g->engine->reset.declared != NULL, i < 2);
  }
}

static void files_are_read_again(void **state) {
  live_game *g = *state;
  write_script(g, "part.lua", "return 1");
  start_with(g, "local n = require('part') .. (game.read('extra.txt') or '')" SHOW_N);
  expect_as_new(g);
  write_script(g, "part.lua", "return 2");
  expect_as_new(g);
  write_script(g, "extra.txt", "more");
  expect_as_new(g);
  assert_non_null(strstr(next_output(g), "2more "));
}

static void saves_are_read_and_written_again(void **state) {
  live_game *g = *state;
  start_with(g, "game.config { id = 'test' } local n = (save.read('count') or { 0 })[1]"
                "event.on('keep', function() save.write('count', { n + 1 }) end)"
                "event.on('drop', function() save.delete('count') end)" SHOW_N);
  static const char *const events[] = {"keep", "keep", "drop"}, *const counts[] = {"1 ", "2 ",
                                                                                   "0 "};
  for (size_t i = 0; i < COUNT_OF(events); i++) {
    OK(g->engine, qv_emit(g->engine, events[i], NULL, 0));
    expect_as_new(g);
    assert_memory_equal(next_output(g), counts[i], 2);
    assert_non_null(g->engine->reset.declared);
  }
  write_script(g, "main.lua",
               "game.config { id = 'test' } local n = #save.list()"
               "event.on('keep', function() save.write('other', {}) end)" SHOW_N);
  expect_as_new(g);
  OK(g->engine, qv_emit(g->engine, "keep", NULL, 0));
  expect_as_new(g);

  write_script(g, "main.lua",
               "game.config { id = 'test' }"
               "function game.on_start() save.write('mark', { 1 }) end "
               "function game.on_update() print(save.read('mark')[1]) save.delete('mark') end");
  for (int i = 0; i < 3; i++) {
    OK(g->engine, qv_reset(g->engine, 1));
    assert_string_equal(next_output(g), "1");
  }
}

static void the_date_and_labels_are_asked_again(void **state) {
  live_game *g = *state;
  start_with(g, "local n = game.date().year > 2000" SHOW_N);
  expect_as_new(g);
  assert_null(g->engine->reset.declared);
  write_script(g, "main.lua", "local n = input.label('a') function game.on_update() print(n) end");
  for (char label[] = "X"; *label <= 'Z'; ++*label) {
    qv_set_key_label(g->engine, qv_button_named("a"), label);
    OK(g->engine, qv_reset(g->engine, 1));
    assert_string_equal(next_output(g), label);
  }
}

static void the_host_is_called_again(void **state) {
  (void)state;
  qv_engine *engine = playing("if host.note then host.note(1) end event.emit('note', 10)");
  double sum = 0;
  for (int i = 0; i < 2; i++) OK(engine, qv_reset(engine, 1));
  OK(engine, qv_define(engine, "note", add_up, &sum));
  for (int i = 0; i < 2; i++) OK(engine, qv_reset(engine, 1));
  OK(engine, qv_define(engine, "note", NULL, NULL));
  for (int i = 0; i < 2; i++) OK(engine, qv_reset(engine, 1));
  OK(engine, qv_listen(engine, "note", add_up, &sum));
  for (int i = 0; i < 2; i++) OK(engine, qv_reset(engine, 1));
  assert_int_equal(sum, 22);
  qv_destroy(engine);
}

static void the_load_asks_for_its_sounds_and_window_again(void **state) {
  (void)state;
  qv_engine *engine =
      playing("game.config { time_limit = 9 } game.window { scale = 2 }"
              "audio.music('music.ogg') function game.on_start() audio.play('hit.wav') end "
              "function game.on_update() game.config { time_limit = 8 } end "
              "function game.on_draw() draw.circle(1, 1, 1) end");
  for (uint32_t resets = 1; resets <= 3; resets++) {
    OK(engine, qv_tick(engine));
    OK(engine, qv_draw(engine, NULL));
    uint64_t serial = qv_get_sound_list(engine)->serial;
    OK(engine, qv_reset(engine, resets));
    assert_true(qv_get_sound_list(engine)->serial > serial);
    assert_int_equal(qv_sound_command_at(engine, 0)->action, QV_SOUND_MUSIC);
    assert_int_equal(qv_sound_command_at(engine, 1)->action, QV_SOUND_PLAY);
    assert_int_equal(qv_game(engine)->scale_requests, 1 + resets);
    assert_int_equal(qv_time_limit(engine), 9);
    assert_int_equal(qv_get_draw_list(engine)->quad_count, 0);
  }
  qv_destroy(engine);
}

static void a_mixer_starts_afresh_too(void **state) {
  (void)state;
  enum { FRAMES = 4000 };
  static float first[2 * FRAMES], later[2 * FRAMES], silence[2 * FRAMES];
  qv_engine *engine = playing("function game.on_start() audio.music('music.ogg') end "
                              "function game.on_update() audio.play('explode.wav') end");
  qv_mixer *mixer = qv_mixer_create(48000);
  for (int run = 0; run < 3; run++) {
    assert_true(qv_mixer_play(mixer, engine));
    qv_mixer_render(mixer, run ? later : first, FRAMES);
    assert_memory_not_equal(first, silence, sizeof first);
    if (run) assert_memory_equal(first, later, sizeof first);
    OK(engine, qv_tick(engine));
    assert_true(qv_mixer_play(mixer, engine));
    OK(engine, qv_reset(engine, 1));
  }
  qv_mixer_destroy(mixer);
  qv_destroy(engine);
}

static void a_game_that_is_over_starts_again(void **state) {
  live_game *g = *state;
  start_with(g, "local n = 1 event.on('fail', error) event.on('quit', game.quit)"
                "event.on('fill', function() game.config { memory_limit = 1 << 20 }"
                "  n = ('x'):rep(1 << 21) end)"
                "function game.on_quit() print('bye') end" SHOW_N);
  assert_int_equal(qv_emit(g->engine, "fail", NULL, 0), QV_ERROR_SCRIPT);
  expect_as_new(g);
  assert_string_equal(qv_error(g->engine), "");
  assert_int_equal(qv_emit(g->engine, "fill", NULL, 0), QV_ERROR_MEMORY);
  expect_as_new(g);
  assert_int_equal(qv_emit(g->engine, "quit", NULL, 0), QV_QUIT);
  expect_as_new(g);
  OK(g->engine, qv_finish(g->engine));
  expect_as_new(g);
}

static void a_load_may_fail_or_quit_for_one_seed(void **state) {
  live_game *g = *state;
  write_script(g, "main.lua",
               "assert(game.seed ~= 1, 'unlucky') if game.seed == 2 then game.quit(3) end "
               "local n = 1" SHOW_N);
  assert_int_equal(qv_load(g->engine, g->folder), QV_ERROR_SCRIPT);
  expect_as_new(g);
  assert_int_equal(qv_reset(g->engine, 2), QV_QUIT);
  assert_int_equal(qv_game(g->engine)->exit_code, 3);
  assert_int_equal(qv_reset(g->engine, 1), QV_ERROR_SCRIPT);
  ERROR_HAS(g->engine, "main.lua:1: unlucky");
  assert_int_equal(qv_tick(g->engine), QV_ERROR_SCRIPT);
  edit(g, "main.lua", "~= 1", "== 1");
  run_ticks(g, 1);
}

static void on_start_may_fail_for_one_seed(void **state) {
  live_game *g = *state;
  start_with(g, "local n = 100 function game.on_start() assert(game.seed ~= 5) end" SHOW_N);
  expect_as_new(g);
  assert_int_equal(qv_reset(g->engine, 5), QV_ERROR_SCRIPT);
  edit(g, "main.lua", "100 function game.on_start() assert(game.seed ~=",
       "200 function game.on_start() assert(game.seed ==");
  assert_memory_equal(next_output(g), "200", 3);
}

static void reloads_come_before_and_after(void **state) {
  live_game *g = *state;
  start_with(g, "local n = 100" SHOW_N);
  expect_as_new(g);
  edit(g, "main.lua", "100", "200");
  expect_as_new(g);
  assert_null(qv_reloaded_at(g->engine, 0));
  edit(g, "main.lua", "200", "300");
  assert_memory_equal(next_output(g), "300", 3);
  edit(g, "main.lua", "300", "200"); // back to what the last reset loaded
  expect_as_new(g);
}

static void a_reloaded_sheet_is_used(void **state) {
  live_game *g = *state;
  copy_image(g);
  write_script(g, "cells.xml",
               "<TextureAtlas imagePath='player.png'>"
               "<SubTexture name='a' x='0' y='0' width='8' height='8'/><!-- more -->"
               "</TextureAtlas>");
  start_with(g, "local n = pcall(pool.define, 'dot', { sprite = 'cells.xml', frame = 2 })" SHOW_N);
  expect_as_new(g);
  assert_memory_equal(next_output(g), "false", 5);
  edit(g, "cells.xml", "<!-- more -->", "<SubTexture name='b' x='0' y='0' width='4' height='4'/>");
  expect_as_new(g);
  assert_memory_equal(next_output(g), "true", 4);
}

static void earlier_handles_and_snapshots_are_refused(void **state) {
  (void)state;
  qv_engine *engine =
      playing("pool.define('dot', {}) function game.on_start() pool.get('dot') end");
  qv_history *history = qv_history_create(engine, 1 << 20);
  for (int i = 0; i < 3; i++) {
    qv_object before, after;
    OK(engine, qv_object_list(engine, "dot", &before, 1, &(size_t){0}));
    qv_snapshot *snapshot = qv_snapshot_save(engine);
    for (int tick = 0; tick < 3; tick++) {
      OK(engine, qv_tick(engine));
      OK(engine, qv_history_push(history));
    }
    OK(engine, qv_reset(engine, i));
    OK(engine, qv_object_list(engine, "dot", &after, 1, &(size_t){0}));
    assert_true(qv_object_alive(engine, after) && !qv_object_alive(engine, before));
    REFUSED(qv_object_release(engine, before, NULL));
    REFUSED(qv_snapshot_restore(engine, snapshot));
    qv_snapshot_free(snapshot);

    uint64_t hash = qv_hash(engine);
    OK(engine, qv_history_push(history));
    assert_int_equal(qv_get_history_info(history)->last, 0);
    OK(engine, qv_tick(engine));
    OK(engine, qv_history_seek(history, 0));
    assert_int_equal(qv_hash(engine), hash);
  }
  qv_history_destroy(history);
  qv_destroy(engine);
}

static void play_around_a_refusal(const qv_desc *desc) {
  qv_engine *engine = qv_create(desc);
  OK(engine, load_text(engine, "game.on_update = function() math.random() end"));
  OK(engine, qv_tick(engine));
  REFUSED(qv_reset(engine, 1));
  ERROR_HAS(engine, "a recording or replay");
  OK(engine, qv_tick(engine));
  if (desc->record) OK(engine, qv_record_end(engine));
  qv_destroy(engine);
}

static void a_recording_or_replay_refuses_and_goes_on(void **state) {
  (void)state;
  recording made = {0};
  play_around_a_refusal(&(qv_desc){.record = keep_recording, .record_user = &made});
  qv_replay *replay = qv_replay_open(made.bytes, made.size, NULL, 0);
  assert_int_equal(qv_get_replay_info(replay)->ticks, 2);
  play_around_a_refusal(&(qv_desc){.replay = replay});
  qv_replay_free(replay);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bundled_games_play_as_in_a_new_engine),
      LIVE_TEST(a_load_may_use_the_seed),
      LIVE_TEST(files_are_read_again),
      LIVE_TEST(saves_are_read_and_written_again),
      LIVE_TEST(the_date_and_labels_are_asked_again),
      cmocka_unit_test(the_host_is_called_again),
      cmocka_unit_test(the_load_asks_for_its_sounds_and_window_again),
      cmocka_unit_test(a_mixer_starts_afresh_too),
      LIVE_TEST(a_game_that_is_over_starts_again),
      LIVE_TEST(a_load_may_fail_or_quit_for_one_seed),
      LIVE_TEST(on_start_may_fail_for_one_seed),
      LIVE_TEST(reloads_come_before_and_after),
      LIVE_TEST(a_reloaded_sheet_is_used),
      cmocka_unit_test(earlier_handles_and_snapshots_are_refused),
      cmocka_unit_test(a_recording_or_replay_refuses_and_goes_on)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
