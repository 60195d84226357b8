// Recording through the public API: rewinds, restarts, and bytes that no recorder would write.
#include "runtime/replay/format.h"

#include <quiver/quiver.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char source[] =
    "pool.define('dot', { lifetime = 1 })\n"
    "function game.on_update()\n"
    "  assert(not input.pressed('x'), 'boom')\n"
    "  local x, y = input.mouse()\n"
    "  pool.get('dot', x, y, math.random(), input.down('a') and 50 or 10)\n"
    "end";
static const qv_file main_file = {"main.lua", source, sizeof source - 1};

typedef struct take {
  qv_engine *engine;
  uint8_t bytes[1 << 17];
  size_t size, room;
  char warning[256];
  uint64_t dice;
} take;

static bool keep(void *user, uint64_t offset, const void *bytes, size_t size, uint64_t total) {
  take *t = user;
  if (total > t->room) return false;
  assert_true(offset <= t->size && offset + size <= total);
  memcpy(t->bytes + offset, bytes, size);
  t->size = total;
  return true;
}

static void keep_warning(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind;
  take *t = user;
  snprintf(t->warning, sizeof t->warning, "%.*s", (int)length, text);
}

static int start_recording(void **state) {
  static const char *const args[] = {"one", ""};
  take *t = *state = calloc(1, sizeof *t);
  t->room = sizeof t->bytes;
  t->engine = qv_create(&(qv_desc){.seed = 5,
                                   .args = args,
                                   .arg_count = 2,
                                   .log = keep_warning,
                                   .user = t,
                                   .record = keep,
                                   .record_user = t});
  return (int)qv_load_memory(t->engine, &main_file, 1);
}

static int clean_up(void **state) {
  take *t = *state;
  qv_destroy(t->engine);
  free(t);
  return 0;
}

static uint32_t roll(take *t, uint32_t sides) {
  t->dice = t->dice * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(t->dice >> 33) % sides;
}

static void play(take *t, uint32_t ticks) {
  while (ticks--) {
    qv_set_button(t->engine, qv_button_named("a"), roll(t, 2));
    if (roll(t, 4) == 0) qv_set_mouse(t->engine, (float)roll(t, 999), (float)roll(t, 999));
    assert_int_equal(qv_tick(t->engine), QV_OK);
  }
}

typedef struct outcome {
  qv_status status;
  uint64_t ticks, hash;
  bool cut_off;
} outcome;

static outcome run_replay(take *t, qv_replay *replay) {
  const qv_replay_info *info = qv_get_replay_info(replay);
  qv_engine *engine = qv_create(&(qv_desc){.replay = replay, .log = keep_warning, .user = t});
  qv_status status = qv_load_memory(engine, &main_file, 1);
  for (uint64_t i = 0; i < info->ticks && status == QV_OK; i++) {
    qv_set_button(engine, qv_button_named("x"), i % 2); // the host's input must not count
    status = qv_tick(engine);
  }
  outcome result = {status, qv_get_stats(engine)->ticks, qv_hash(engine), info->cut_off};
  qv_destroy(engine);
  qv_replay_free(replay);
  return result;
}

static outcome play_back(take *t) {
  char message[256];
  qv_replay *replay = qv_replay_open(t->bytes, t->size, message, sizeof message);
  if (!replay) fail_msg("%s", message);
  return run_replay(t, replay);
}

static void expect_complete(take *t, uint64_t ticks, uint64_t hash) {
  assert_int_equal(qv_record_end(t->engine), QV_OK);
  outcome result = play_back(t);
  assert_int_equal(result.status, QV_OK);
  assert_int_equal(result.ticks, ticks);
  assert_int_equal(result.hash, hash);
  assert_false(result.cut_off);
}

static void rewinds_cut_the_recording_and_it_goes_on(void **state) {
  take *t = *state;
  qv_history *history = qv_history_create(t->engine, 64 << 20);
  for (int round = 0; round < 40; round++) {
    for (uint32_t ticks = 1 + roll(t, 90); ticks--;) {
      play(t, 1);
      assert_int_equal(qv_history_push(history), QV_OK);
    }
    assert_int_equal(play_back(t).status, QV_OK); // as if killed now
    uint64_t now = qv_get_stats(t->engine)->ticks;
    assert_int_equal(qv_history_seek(history, now / 2), QV_OK); // only a look
    assert_int_equal(qv_draw(t->engine, NULL), QV_OK);
    assert_int_equal(qv_history_seek(history, now - roll(t, now < 70 ? now : 70)), QV_OK);
  }
  qv_history_destroy(history);
  assert_string_equal(t->warning, "");
  expect_complete(t, qv_get_stats(t->engine)->ticks, qv_hash(t->engine));
}

static void a_jump_into_a_lost_future_ends_the_recording(void **state) {
  take *t = *state;
  qv_snapshot *start = qv_snapshot_save(t->engine);
  play(t, 40);
  qv_snapshot *lost = qv_snapshot_save(t->engine);
  qv_snapshot_restore(t->engine, start);
  play(t, 80);
  uint64_t hash = qv_hash(t->engine);
  qv_snapshot_restore(t->engine, lost);
  play(t, 5);
  assert_non_null(strstr(t->warning, "the recording ends"));
  expect_complete(t, 80, hash);
  qv_snapshot_free(start);
  qv_snapshot_free(lost);
}

static void a_restart_ends_the_recording_but_an_idle_reload_does_not(void **state) {
  take *t = *state;
  play(t, 20);
  assert_int_equal(qv_reload(t->engine), QV_OK);
  play(t, 25);
  uint64_t hash = qv_hash(t->engine);
  assert_int_equal(qv_restart(t->engine), QV_OK);
  assert_string_equal(t->warning, "record: the recording ends after tick 45, at a restart");
  play(t, 50);
  expect_complete(t, 45, hash);
}

static void fail_and_go_back(take *t) {
  play(t, 10);
  qv_snapshot *good = qv_snapshot_save(t->engine);
  qv_set_button(t->engine, qv_button_named("x"), true);
  assert_int_equal(qv_tick(t->engine), QV_ERROR_SCRIPT);
  qv_snapshot_restore(t->engine, good);
  qv_snapshot_free(good);
}

static void a_caught_failure_is_kept(void **state) {
  take *t = *state;
  fail_and_go_back(t);
  assert_int_equal(qv_finish(t->engine), QV_OK);
  assert_int_equal(qv_record_end(t->engine), QV_OK);
  outcome result = play_back(t);
  assert_int_equal(result.status, QV_ERROR_SCRIPT);
  assert_int_equal(result.ticks, 11);
}

static void playing_on_drops_a_caught_failure(void **state) {
  take *t = *state;
  fail_and_go_back(t);
  play(t, 40);
  assert_true(play_back(t).cut_off);
  expect_complete(t, 50, qv_hash(t->engine));
}

static void a_full_disk_stops_the_recording_and_not_the_game(void **state) {
  take *t = *state;
  t->room = 1000;
  play(t, 300);
  assert_non_null(strstr(t->warning, "cannot be written"));
  assert_int_equal(qv_record_end(t->engine), QV_ERROR_FILE);
  outcome result = play_back(t);
  assert_true(result.status == QV_OK && result.cut_off && result.ticks >= 30);
}

static void every_truncation_and_changed_byte_is_refused(void **state) {
  take *t = *state;
  play(t, 70);
  qv_record_end(t->engine);
  for (size_t at = 0; at < t->size; at++) {
    char message[256];
    assert_null(qv_replay_open(t->bytes, at, message, sizeof message));
    assert_non_null(strstr(message, at ? "truncated" : "empty"));
    t->bytes[at] ^= 0x10;
    assert_null(qv_replay_open(t->bytes, t->size, NULL, 0));
    t->bytes[at] ^= 0x10;
  }
}

static void forged_records_are_refused_or_play_safely(void **state) {
  enum { FIRST = REPLAY_HEADER_BYTES + CHUNK_HEADER_BYTES };
  take *t = *state;
  play(t, 12);
  qv_record_end(t->engine);
  qv_replay *genuine = qv_replay_open(t->bytes, t->size, NULL, 0);
  size_t size = genuine->size;
  int refused = 0, mismatched = 0;
  little_endian_put(t->bytes + REPLAY_LENGTH_AT, 4, FIRST + size);
  little_endian_put(t->bytes + REPLAY_HEADER_BYTES, 4, size);
  for (int round = 0; round < 400; round++) {
    memcpy(t->bytes + FIRST, genuine->records, size);
    t->bytes[FIRST + roll(t, (uint32_t)size)] = (uint8_t)roll(t, round % 2 ? 256 : 10);
    little_endian_put(t->bytes + FIRST - 4, 4, crc32_z(0, t->bytes + FIRST, size));
    qv_replay *replay = qv_replay_open(t->bytes, FIRST + size, NULL, 0);
    refused += !replay;
    if (replay) mismatched += run_replay(t, replay).status == QV_ERROR_REPLAY;
  }
  qv_replay_free(genuine);
  assert_true(refused > 50 && mismatched > 50);
}

#define TAKE_TEST(test) cmocka_unit_test_setup_teardown(test, start_recording, clean_up)

int main(void) {
  const struct CMUnitTest tests[] = {
      TAKE_TEST(rewinds_cut_the_recording_and_it_goes_on),
      TAKE_TEST(a_jump_into_a_lost_future_ends_the_recording),
      TAKE_TEST(a_restart_ends_the_recording_but_an_idle_reload_does_not),
      TAKE_TEST(a_caught_failure_is_kept),
      TAKE_TEST(playing_on_drops_a_caught_failure),
      TAKE_TEST(a_full_disk_stops_the_recording_and_not_the_game),
      TAKE_TEST(every_truncation_and_changed_byte_is_refused),
      TAKE_TEST(forged_records_are_refused_or_play_safely),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
