// Whatever a host or a game gets wrong, the host lives on.
#include "hosting.h"

#include "runtime/engine.h"

#include <math.h>

static const char GAME[] = "game.config { id = 'misused' }"
                           "pool.define('dot', { radius = 3, fields = { tag = 'plain' } })"
                           "local function call_out()"
                           "  print() host.call() pcall(event.emit, 'heard') end "
                           "function game.on_update() pool.get('dot') call_out() use_saves() end "
                           "function use_saves()"
                           "  save.write('a', {}) save.read('a') save.list() save.delete('a') end "
                           "game.on_draw, game.on_quit = call_out, call_out";

// The calls that need a game in play.
static int count_accepted_in_play(qv_engine *engine, qv_history *history, qv_object dot) {
  const qv_status statuses[] = {qv_tick(engine),
                                qv_draw(engine, NULL),
                                qv_reload(engine),
                                qv_restart(engine),
                                qv_emit(engine, "any", NULL, 0),
                                qv_object_get(engine, "dot", NULL, 0, NULL),
                                qv_object_write(engine, dot, "x", qv_number(1)),
                                qv_object_release(engine, dot, NULL),
                                qv_history_push(history),
                                qv_eval(engine, "1", NULL, NULL),
                                qv_test_load(engine, "main.lua"),
                                qv_test_run(engine, 0, 1, false),
                                qv_finish(engine)};
  int accepted = qv_snapshot_save(engine) != NULL;
  for (size_t i = 0; i < COUNT_OF(statuses); i++) accepted += statuses[i] != QV_ERROR_USAGE;
  return accepted;
}

// The calls that need only an engine that is not busy.
static int count_accepted_when_idle(qv_engine *engine, qv_history *history,
                                    const qv_snapshot *snapshot) {
  const qv_status statuses[] = {
      qv_load(engine, "."),
      load_text(engine, ""),
      qv_load_zip(engine, "", 0),
      qv_pack(engine, "missing", NULL, &(qv_package *){0}),
      qv_pack_files(engine, &(qv_file){"a", "", 0}, 1, &(qv_package *){0}),
      qv_set_stock_fonts(engine, NULL, NULL),
      qv_set_cjk_font(engine, NULL),
      qv_define(engine, "f", echo, NULL),
      qv_listen(engine, "e", echo, NULL),
      qv_snapshot_restore(engine, snapshot),
      qv_history_seek(history, 0),
      qv_history_seek_position(history, 0),
      qv_reset(engine, 1),
      qv_record_end(engine)};
  int accepted = qv_files_changed(engine);
  for (size_t i = 0; i < COUNT_OF(statuses); i++) accepted += statuses[i] != QV_ERROR_USAGE;
  return accepted;
}

// Returns how many of the inspector's calls found something.
static int inspect(qv_engine *engine, qv_object id) {
  return (qv_objects_at(engine, 0, 0, 9, &(qv_object){0}, 1) > 0) +
         qv_object_box(engine, id, &(qv_box){0}) + qv_object_name(engine, id, (char[4]){0}, 4) +
         (qv_object_fields(engine, id, &(qv_field_text){0}, 1) > 0) +
         (qv_object_tasks(engine, id, &(qv_task_info){0}, 1) > 0);
}

// The calls that give no status. Returns how many of the getters gave something.
static int use_the_rest(qv_engine *engine) {
  qv_set_button(engine, QV_PAD_A, true);
  qv_set_mouse(engine, 1, 2);
  qv_set_stick(engine, QV_STICK_LEFT, 1, 0);
  qv_set_pad_button(engine, 1, QV_PAD_A, true);
  qv_set_pad_stick(engine, 1, QV_STICK_RIGHT, 0, 1);
  qv_type_text(engine, "a");
  qv_set_composing(engine, "a");
  qv_set_key_label(engine, qv_button_named("q"), "A");
  qv_set_fullscreen(engine, false);
  qv_draw_objects(engine, NULL);
  qv_paint_rect(engine, 0, 0, 9, 9, ~0U);
  qv_paint_line(engine, 0, 0, 9, 9, 1, ~0U);
  qv_paint_text(engine, "text", 0, 0, 9, ~0U);
  qv_paint_hitboxes(engine);
  const void *got[] = {qv_game(engine),
                       qv_get_stats(engine),
                       qv_pool_stats_at(engine, 0),
                       qv_phase_at(engine, 0),
                       qv_get_draw_list(engine),
                       qv_batch_at(engine, 0),
                       qv_layer_at(engine, 0),
                       qv_texture_at(engine, 0),
                       qv_report_at(engine, 0, NULL),
                       qv_test_at(engine, 0),
                       qv_error_source(engine, 1),
                       qv_get_sound_list(engine),
                       qv_sound_command_at(engine, 0),
                       qv_sound_file_of(engine, 1),
                       qv_reloaded_at(engine, 0)};
  int count =
      (qv_hash(engine) != 0) + (qv_time_limit(engine) > 0) + (qv_text_width(engine, "text", 9) > 0);
  for (size_t i = 0; i < COUNT_OF(got); i++) count += got[i] != NULL;
  return count + inspect(engine, 1) + qv_game_icon(engine, 1, (uint8_t[4]){0});
}

static void null_is_refused_everywhere(void **state) {
  (void)state;
  assert_int_equal(count_accepted_in_play(NULL, NULL, 1), 0);
  assert_int_equal(count_accepted_when_idle(NULL, NULL, NULL), 0);
  assert_int_equal(use_the_rest(NULL), 0);
  REFUSED(qv_return(NULL, qv_nil()));
  REFUSED(qv_raise(NULL, NULL));
  REFUSED(qv_object_read(NULL, 1, "x", &(qv_value){0}));
  REFUSED(qv_object_list(NULL, NULL, NULL, 0, &(size_t){0}));
  REFUSED(qv_object_read_all(NULL, NULL, NULL, 0, NULL, NULL, 0, &(size_t){0}));
  assert_false(qv_object_alive(NULL, 1));
  assert_null(qv_history_create(NULL, 0));
  assert_null(qv_get_history_info(NULL));
  assert_null(qv_get_replay_info(NULL));
  assert_null(qv_replay_open(NULL, 9, NULL, 9));
  assert_false(qv_object_is_unborn(NULL, 1));
  assert_int_equal(qv_button_named(NULL), QV_BUTTON_NONE);
  qv_interrupt(NULL);
  qv_warn(NULL, "text");
  qv_package_free(NULL);
  qv_replay_free(NULL);
  OK(NULL, qv_destroy(NULL));
  ERROR_HAS(NULL, "NULL");
}

static void the_mixer_refuses_null(void **state) {
  (void)state;
  qv_engine *engine = playing("");
  qv_mixer *mixer = qv_mixer_create(48000);
  assert_false(qv_mixer_play(NULL, engine));
  assert_false(qv_mixer_play(mixer, NULL));
  assert_false(qv_mixer_set_rate(NULL, 48000));
  assert_false(qv_mixer_set_rate(mixer, -1));
  assert_non_null(qv_mixer_error(NULL));
  qv_mixer_set_lock(NULL, NULL, NULL);
  qv_mixer_render(NULL, (float[2]){0}, 1);
  qv_mixer_render(mixer, NULL, 1);
  qv_mixer_destroy(mixer);
  qv_destroy(engine);
}

static void wrong_arguments_leave_the_game_as_it_was(void **state) {
  (void)state;
  const char game[] = "pool.define('dot', { radius = 3 })"
                      "function game.on_start()"
                      "  input.typing(true) task.after(9, print, pool.get('dot')) end";
  qv_engine *engine = playing(game), *twin = playing(game);
  qv_object dot;
  OK(engine, qv_object_list(engine, "dot", &dot, 1, &(size_t){0}));
  OK(engine, qv_draw(engine, NULL));
  assert_int_equal(inspect(engine, dot), 5);
  assert_int_equal(inspect(engine, ~dot), 1); // the search by place takes no object

  REFUSED(qv_eval(engine, NULL, NULL, NULL));
  REFUSED(qv_test_load(engine, NULL));
  REFUSED(qv_test_run(engine, 9, 1, false));
  assert_int_equal(qv_objects_at(engine, NAN, 0, 9, &(qv_object){0}, 1), 0);
  assert_int_equal(qv_objects_at(engine, 0, 0, 9, NULL, 1), 0);
  assert_false(qv_object_box(engine, dot, NULL));
  assert_false(qv_game_icon(engine, 1, NULL));
  qv_object_name(engine, dot, NULL, 9);
  qv_object_fields(engine, dot, NULL, 9);
  qv_object_tasks(engine, dot, NULL, 9);
  qv_warn(engine, NULL);
  qv_type_text(engine, NULL);
  qv_set_composing(engine, NULL);
  for (int wrong = -1; wrong < 2000; wrong += 1000) {
    qv_set_pad_button(engine, wrong, QV_PAD_A, true);
    qv_set_pad_button(engine, 0, wrong, true);
    qv_set_pad_stick(engine, wrong, QV_STICK_LEFT, 1, 1);
    qv_set_pad_stick(engine, 0, (qv_stick)wrong, 1, 1);
    qv_set_key_label(engine, wrong, "A");
  }
  qv_set_key_label(engine, qv_button_named("q"), NULL);
  OK(engine, qv_tick(engine));
  OK(twin, qv_tick(twin));
  assert_int_equal(qv_hash(engine), qv_hash(twin));
  qv_destroy(engine);
  qv_destroy(twin);
}

static void the_wrong_stage_is_refused(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  qv_history *history = qv_history_create(engine, 0);
  assert_int_equal(count_accepted_in_play(engine, history, 1), 0);
  assert_true(use_the_rest(engine));
  REFUSED(qv_load(engine, NULL));
  assert_int_equal(qv_load(engine, "no such game"), QV_ERROR_FILE);
  REFUSED(qv_reset(engine, 1));
  ERROR_HAS(engine, "no game is loaded");
  REFUSED(qv_load_memory(engine, NULL, 1));
  OK(engine, load_text(engine, "pool.define('dot', {})"));
  REFUSED(load_text(engine, ""));
  OK(engine, qv_finish(engine));
  assert_int_equal(count_accepted_in_play(engine, history, 1), 0);
  assert_true(use_the_rest(engine));
  qv_history_destroy(history);
  qv_destroy(engine);
}

enum { FROM_LOG = 1, FROM_RECORD = 2, FROM_CLOCK = 4, FROM_FUNCTION_OR_EVENT = 8 };
enum { FROM_READ = 16, FROM_WRITE = 32, FROM_ERASE = 64, FROM_LIST = 128, FROM_ALL = 255 };

typedef struct meddler {
  qv_engine *engine; // NULL to behave
  qv_history *history;
  qv_snapshot *snapshot;
  int accepted, callbacks;
} meddler;

static void meddle(meddler *m, int from) {
  if (!m->engine) return;
  qv_object dot = 0;
  qv_object_list(m->engine, "dot", &dot, 1, &(size_t){0});
  qv_object_read(m->engine, dot, "tag", &(qv_value){0});
  double x;
  OK(m->engine,
     qv_object_read_all(m->engine, "dot", (const char *[]){"x"}, 1, &x, &dot, 1, &(size_t){0}));
  use_the_rest(m->engine);
  inspect(m->engine, dot);
  m->callbacks |= from;
  m->accepted += count_accepted_in_play(m->engine, m->history, dot) +
                 count_accepted_when_idle(m->engine, m->history, m->snapshot) +
                 (qv_destroy(m->engine) != QV_ERROR_USAGE) +
                 !strstr(qv_error(m->engine), "from a callback");
}

static void from_log(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind, (void)text, (void)length;
  meddle(user, FROM_LOG);
}

static bool from_record(void *user, uint64_t at, const void *bytes, size_t size, uint64_t total) {
  (void)at, (void)bytes, (void)size, (void)total;
  meddle(user, FROM_RECORD);
  return true;
}

static uint64_t from_clock(void *user) {
  meddle(user, FROM_CLOCK);
  return 0;
}

static void from_script(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)engine, (void)args, (void)count;
  meddle(user, FROM_FUNCTION_OR_EVENT);
}

static bool from_read(void *user, const char *game, const char *name, const void **bytes,
                      size_t *size) {
  (void)game, (void)name, (void)bytes;
  *size = 0;
  meddle(user, FROM_READ);
  return true;
}

static bool from_write(void *user, const char *game, const char *name, const void *bytes,
                       size_t size) {
  (void)game, (void)name, (void)bytes, (void)size;
  meddle(user, FROM_WRITE);
  return true;
}

static bool from_erase(void *user, const char *game, const char *name) {
  (void)game, (void)name;
  meddle(user, FROM_ERASE);
  return true;
}

static const char *from_list(void *user, const char *game, size_t index) {
  (void)game, (void)index;
  meddle(user, FROM_LIST);
  return NULL;
}

static uint64_t play_meddled(bool meddles) {
  meddler m = {0};
  qv_saves saves = {from_read, from_write, from_erase, from_list, .user = &m};
  qv_engine *engine = qv_create(&(qv_desc){.log = from_log,
                                           .clock = from_clock,
                                           .user = &m,
                                           .record = from_record,
                                           .record_user = &m,
                                           .saves = &saves});
  OK(engine, qv_define(engine, "call", from_script, &m));
  OK(engine, qv_listen(engine, "heard", from_script, &m));
  OK(engine, load_text(engine, GAME));
  m = (meddler){meddles ? engine : NULL, qv_history_create(engine, 0), qv_snapshot_save(engine), 0,
                0};
  OK(engine, qv_history_push(m.history));
  for (int i = 0; i < 3; i++) OK(engine, qv_tick(engine));
  OK(engine, qv_draw(engine, NULL));
  assert_int_equal(qv_get_draw_list(engine)->quad_count, 3);
  uint64_t hash = qv_hash(engine);

  // The recorder is told of a failure, and must not overwrite its message.
  OK(engine, qv_define(engine, "call", NULL, NULL));
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:1: attempt to call");
  assert_int_equal(m.accepted, 0);
  assert_int_equal(m.callbacks, meddles ? FROM_ALL : 0);
  qv_history_destroy(m.history);
  qv_snapshot_free(m.snapshot);
  OK(engine, qv_destroy(engine));
  return hash;
}

static void no_callback_can_reenter_or_destroy(void **state) {
  (void)state;
  assert_int_equal(play_meddled(true), play_meddled(false));
}

static void return_value(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)args, (void)count;
  qv_return(engine, *(qv_value *)user);
}

static void a_value_over_the_memory_limit_gives_a_status(void **state) {
  (void)state;
  enum { SIZE = 16 << 20 };
  char *bytes = calloc(1, SIZE);
  qv_value huge = {QV_STRING, {{bytes, SIZE}}};
  qv_engine *engine = playing("game.config { memory_limit = 8 << 20 }"
                              "pool.define('dot', { fields = { tag = '' } })"
                              "event.on('fetch', function() host.huge() end)");
  qv_object dot;
  OK(engine, qv_object_get(engine, "dot", NULL, 0, &dot));
  assert_int_equal(qv_object_write(engine, dot, "tag", huge), QV_ERROR_MEMORY);
  assert_int_equal(qv_emit(engine, "any", &huge, 1), QV_ERROR_MEMORY);
  OK(engine, qv_tick(engine));
  OK(engine, qv_define(engine, "huge", return_value, &huge));
  assert_int_equal(qv_emit(engine, "fetch", NULL, 0), QV_ERROR_MEMORY);
  qv_destroy(engine);
  free(bytes);
}

static void each_system_allocation_may_fail(void **state) {
  (void)state;
  qv_status status = QV_ERROR_MEMORY;
  uint64_t nth = 0;
  while (status != QV_OK) {
    qv_engine *engine =
        qv_create(&(qv_desc){.log = from_log, .user = &(meddler){0}, .saves = &(qv_saves){0}});
    engine->services.system.fail_at = engine->services.system.allocations + ++nth;
    qv_object dot;
    status = qv_define(engine, "call", echo, NULL);
    if (status == QV_OK) status = qv_listen(engine, "heard", echo, NULL);
    if (status == QV_OK) status = load_text(engine, GAME);
    if (status == QV_OK) status = qv_object_get(engine, "dot", NULL, 0, &dot);
    if (status == QV_OK) status = qv_object_read(engine, dot, "tag", &(qv_value){0});
    if (status == QV_OK) status = qv_tick(engine);
    if (status == QV_OK) status = qv_draw(engine, NULL);
    if (status == QV_OK) status = qv_reset(engine, 1);
    if (status != QV_OK) assert_int_equal(status, QV_ERROR_MEMORY);
    use_the_rest(engine);
    qv_destroy(engine);
  }
  assert_true(nth > 6);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(null_is_refused_everywhere),
                                     cmocka_unit_test(the_mixer_refuses_null),
                                     cmocka_unit_test(wrong_arguments_leave_the_game_as_it_was),
                                     cmocka_unit_test(the_wrong_stage_is_refused),
                                     cmocka_unit_test(no_callback_can_reenter_or_destroy),
                                     cmocka_unit_test(a_value_over_the_memory_limit_gives_a_status),
                                     cmocka_unit_test(each_system_allocation_may_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
