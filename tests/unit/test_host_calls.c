// A host's functions and events.
#include "hosting.h"

#include <unistd.h>

static void complain(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)args, (void)count;
  char message[] = "100%s wrong";
  qv_return(engine, qv_integer(1));
  qv_raise(engine, message);
  memset(message, 0, sizeof message);
  *(bool *)user = true;
}

static void every_kind_of_value_goes_both_ways(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  OK(engine, qv_define(engine, "echo", echo, NULL));
  OK(engine, load_text(engine, "pool.define('dot', {})"
                               "assert(host.echo == host.echo and host.other == nil)"
                               "assert(select('#', host.echo()) == 0 and not host['echo\\0'])"
                               "function game.on_start()"
                               "  local sent = table.pack(nil, true, false, math.mininteger, 2.0,"
                               "                          '', 'a\\0b', pool.get('dot'))"
                               "  local got = table.pack(host.echo(table.unpack(sent, 1, 8)))"
                               "  for i = 1, 8 do assert(got[i] == sent[i]) end "
                               "  assert(got.n == 8 and math.type(got[5]) == 'float')"
                               "  local long = ('xyz'):rep(200)"
                               "  assert(string.char(host.echo(long:byte(1, -1))) == long)"
                               "end"));
  qv_destroy(engine);
}

static void an_error_comes_after_the_function_returns(void **state) {
  (void)state;
  bool returned = false;
  qv_engine *engine = playing("function game.on_update()\n"
                              "  local _, why = pcall(host.echo, 1, {})\n"
                              "  assert(why:find('host.echo: argument 2 must be'), why)\n"
                              "  assert(not pcall(host.complain))\n"
                              "  host.complain()\n"
                              "end");
  OK(engine, qv_define(engine, "echo", echo, NULL));
  OK(engine, qv_define(engine, "complain", complain, &returned));
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:5: host.complain: 100%s wrong");
  assert_true(returned);
  qv_destroy(engine);
}

static void a_function_can_be_taken_away(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  OK(engine, qv_define(engine, "echo", echo, NULL));
  OK(engine, load_text(engine, "local f = host.echo "
                               "function game.on_update() assert(not host.echo) f() end"));
  OK(engine, qv_define(engine, "echo", NULL, NULL));
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "taken host.echo away");
  qv_destroy(engine);
}

static void interrupt(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)args, (void)count;
  qv_interrupt(engine);
  *(qv_status *)user = qv_return(engine, qv_string("unread"));
}

static void a_function_can_interrupt_its_caller(void **state) {
  (void)state;
  qv_status returned = QV_QUIT;
  qv_engine *engine = playing("event.on('spin', function() host.stop() while true do end end)");
  OK(engine, qv_define(engine, "stop", interrupt, &returned));
  assert_int_equal(qv_emit(engine, "spin", NULL, 0), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:1: interrupted");
  assert_int_equal(returned, QV_OK);
  qv_destroy(engine);
}

static void write_game(const char *path, int amount) {
  FILE *file = fopen(path, "w");
  fprintf(file,
          "local add = host.add function game.on_update()"
          "  add(%d) host.late(%d) event.emit('tick', %d) end",
          amount, amount, amount);
  fclose(file);
}

static void callbacks_outlast_restore_restart_and_reload(void **state) {
  (void)state;
  char path[] = "/tmp/quiver-XXXXXX.lua";
  close(mkstemps(path, 4));
  write_game(path, 1);
  double replaced = 0, sum = 0;
  qv_engine *engine = qv_create(NULL);
  OK(engine, qv_define(engine, "add", add_up, &replaced));
  OK(engine, qv_load(engine, path));
  qv_snapshot *early = qv_snapshot_save(engine);
  OK(engine, qv_define(engine, "add", add_up, &sum));
  OK(engine, qv_define(engine, "late", add_up, &sum));
  OK(engine, qv_listen(engine, "tick", add_up, &sum));
  OK(engine, qv_snapshot_restore(engine, early));
  OK(engine, qv_tick(engine));
  OK(engine, qv_restart(engine));
  OK(engine, qv_tick(engine));
  write_game(path, 100);
  OK(engine, qv_reload(engine));
  OK(engine, qv_tick(engine));
  OK(engine, qv_snapshot_restore(engine, early));
  OK(engine, qv_tick(engine));
  assert_int_equal(sum, 606);
  assert_int_equal(replaced, 0);
  unlink(path);
  qv_snapshot_free(early);
  qv_destroy(engine);
}

// Both branches make one change, so the count of changes cannot tell them apart.
static void queries_forget_what_a_restore_undid(void **state) {
  (void)state;
  qv_engine *engine = playing(
      "pool.define('dot', {}) local dots = {}"
      "function game.on_start() for i = 1, 500 do dots[i] = pool.get('dot', 10 * i, 0) end end "
      "event.on('move', function(which)"
      "  dots[which].y = 900"
      "  for _ = 1, 300 do assert(collide.nearest('dot', 0, 900, 100) == dots[which]) end "
      "end)");
  qv_snapshot *before = qv_snapshot_save(engine);
  for (int which = 1; which <= 2; which++) {
    OK(engine, qv_emit(engine, "move", (qv_value[]){qv_integer(which)}, 1));
    OK(engine, qv_snapshot_restore(engine, before));
  }
  qv_snapshot_free(before);
  qv_destroy(engine);
}

static void events_go_both_ways(void **state) {
  (void)state;
  double sum = 0;
  qv_engine *engine =
      playing("event.on('ask', function(n, s) event.emit('answer', n * 2, {}, #s) end)"
              "event.on('again', game.restart) event.on('bye', function() game.quit() end)"
              "event.on('bad', function() error('no') end)");
  OK(engine, qv_listen(engine, "answer", add_up, &sum));
  qv_value question[] = {qv_number(10.5), qv_string("four")};
  OK(engine, qv_emit(engine, "ask", question, 2));
  OK(engine, qv_emit(engine, "unheard", NULL, 0));
  OK(engine, qv_listen(engine, "answer", NULL, NULL));
  OK(engine, qv_emit(engine, "ask", question, 2));
  assert_int_equal(sum, 25);

  OK(engine, qv_tick(engine));
  OK(engine, qv_emit(engine, "again", NULL, 0));
  assert_int_equal(qv_game(engine)->tick, 0);
  qv_snapshot *before = qv_snapshot_save(engine);
  assert_int_equal(qv_emit(engine, "bad", NULL, 0), QV_ERROR_SCRIPT);
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:1: no");
  OK(engine, qv_snapshot_restore(engine, before));
  assert_int_equal(qv_emit(engine, "bye", NULL, 0), QV_QUIT);
  qv_snapshot_free(before);
  qv_destroy(engine);
}

static void count_warning(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)text, (void)length;
  *(int *)user += kind == QV_LOG_WARNING;
}

static void answer(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)args, (void)count;
  qv_return(engine, qv_integer(*(int *)user));
}

static qv_engine *asking_game(const qv_desc *desc, int *x) {
  qv_engine *engine = qv_create(desc);
  OK(engine, qv_define(engine, "x", answer, x));
  OK(engine, load_text(engine, "pool.define('dot', {})"
                               "function game.on_update() pool.get('dot', host.x()) end"));
  return engine;
}

static qv_status change(qv_engine *engine, int how, qv_object dot) {
  switch (how) {
  case 0: return qv_emit(engine, "any", NULL, 0);
  case 1: return qv_object_get(engine, "dot", NULL, 0, NULL);
  case 2: return qv_object_write(engine, dot, "x", qv_number(1));
  default: return qv_object_release(engine, dot, NULL);
  }
}

static void only_a_change_ends_a_recording(void **state) {
  (void)state;
  for (int how = 0, x = 5; how < 4; how++, x = 5) {
    recording kept = {0};
    int warnings = 0;
    qv_engine *engine = asking_game(&(qv_desc){.record = keep_recording,
                                               .record_user = &kept,
                                               .log = count_warning,
                                               .user = &warnings},
                                    &x);
    OK(engine, qv_tick(engine));
    qv_object dot;
    OK(engine, qv_object_list(engine, "dot", &dot, 1, &(size_t){0}));
    OK(engine, qv_object_read(engine, dot, "x", &(qv_value){0}));
    REFUSED(qv_object_write(engine, dot, "x", qv_nil()));
    OK(engine, qv_tick(engine));
    OK(engine, change(engine, how, dot));
    OK(engine, qv_tick(engine));
    OK(engine, qv_record_end(engine));
    assert_int_equal(warnings, 1);
    qv_destroy(engine);

    qv_replay *replay = qv_replay_open(kept.bytes, kept.size, NULL, 0);
    assert_int_equal(qv_get_replay_info(replay)->ticks, 2);
    engine = asking_game(&(qv_desc){.replay = replay}, &x);
    OK(engine, qv_tick(engine));
    x++;
    assert_int_equal(qv_tick(engine), QV_ERROR_REPLAY);
    qv_destroy(engine);
    qv_replay_free(replay);
  }
}

// As docs/embedding.md tells a host to.
static void copying_the_changed_rows_keeps_a_texture_whole(void **state) {
  (void)state;
  qv_engine *engine =
      playing("function game.on_draw()"
              "  draw.text(string.char(64 + game.tick), 9, 9, { size = 9 * game.tick })"
              "end");
  uint8_t *copy = NULL;
  qv_texture held = {0};
  int partial_copies = 0;
  for (int frame = 0; frame < 12; frame++) {
    OK(engine, frame == 6 ? qv_reset(engine, 1) : QV_OK);
    OK(engine, qv_tick(engine));
    OK(engine, qv_draw(engine, NULL));
    const qv_texture *now = qv_texture_at(engine, qv_batch_at(engine, 0)->texture);
    bool resized = !copy || now->width != held.width || now->height != held.height;
    size_t row = (size_t)now->width * 4;
    if (resized) copy = test_realloc(copy, row * now->height);
    int rows = 0;
    for (int y = 0; y < now->height; y++) {
      if (!resized && now->row_revisions[y] <= held.revision) continue;
      memcpy(copy + y * row, now->pixels + y * row, row);
      rows++;
    }
    assert_int_equal(memcmp(copy, now->pixels, row * now->height), 0);
    partial_copies += rows > 0 && rows < now->height / 4;
    held = *now;
  }
  assert_true(partial_copies >= 4);
  test_free(copy);
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kind_of_value_goes_both_ways),
      cmocka_unit_test(an_error_comes_after_the_function_returns),
      cmocka_unit_test(a_function_can_be_taken_away),
      cmocka_unit_test(callbacks_outlast_restore_restart_and_reload),
      cmocka_unit_test(a_function_can_interrupt_its_caller),
      cmocka_unit_test(queries_forget_what_a_restore_undid),
      cmocka_unit_test(events_go_both_ways),
      cmocka_unit_test(only_a_change_ends_a_recording),
      cmocka_unit_test(copying_the_changed_rows_keeps_a_texture_whole)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
