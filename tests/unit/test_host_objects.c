// A host's access to objects.
#include "hosting.h"

#include <math.h>

static const char GAME[] =
    "pool.define('dot', { max = 2, group = 'all', fields = { hp = 3, tag = 'plain', bag = false },"
    "  on_spawn = function(o) o.bag = {} assert(o.hp ~= 13, 'unlucky') end,"
    "  on_release = function(o, reason) event.emit('gone', o, reason) end })"
    "pool.define('box', { group = 'all' }) pool.get, pool.release = nil, nil";

static qv_object get(qv_engine *engine, const char *type) {
  qv_object made;
  OK(engine, qv_object_get(engine, type, NULL, 0, &made));
  return made;
}

static qv_value field(qv_engine *engine, qv_object id, const char *name) {
  qv_value value;
  OK(engine, qv_object_read(engine, id, name, &value));
  return value;
}

static void objects_are_got_read_and_written(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME);
  qv_object box = get(engine, "box"), dot;
  qv_field fields[] = {{"x", qv_number(1.5)}, {"vx", qv_integer(60)}, {"owner", qv_handle(box)}};
  OK(engine, qv_object_get(engine, "dot", fields, 3, &dot));
  OK(engine, qv_tick(engine));
  assert_float_equal(field(engine, dot, "x").number, 2.5, 1e-6);
  assert_int_equal(field(engine, dot, "hp").integer, 3);
  assert_int_equal(field(engine, dot, "owner").object, box);
  assert_int_equal(field(engine, dot, "target").kind, QV_NIL);
  assert_true(field(engine, dot, "visible").boolean);
  OK(engine, qv_object_write(engine, dot, "tag", field(engine, box, "type")));
  assert_string_equal(field(engine, dot, "tag").string.bytes, "box");
  qv_destroy(engine);
}

static void lists_give_the_whole_count(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME);
  qv_object box = get(engine, "box"), first = get(engine, "dot"), second = get(engine, "dot");
  assert_int_equal(get(engine, "dot"), 0);
  qv_object listed[3] = {0};
  size_t count;
  OK(engine, qv_object_list(engine, "all", listed, 2, &count));
  assert_true(count == 3 && listed[0] == first && listed[1] == second && !listed[2]);
  OK(engine, qv_object_list(engine, "box", listed, 3, &count));
  assert_true(count == 1 && listed[0] == box);
  OK(engine, qv_object_list(engine, NULL, NULL, 0, &count));
  assert_int_equal(count, 3);
  qv_destroy(engine);
}

static void note_last_words(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  qv_value tag;
  qv_object_read(engine, args[0].object, "tag", &tag);
  snprintf(user, 64, "%zu %s %s %d", count, tag.string.bytes, args[1].string.bytes,
           qv_object_alive(engine, args[0].object));
}

static void a_listener_reads_the_object_being_released(void **state) {
  (void)state;
  char heard[64] = "";
  qv_engine *engine = playing(GAME);
  OK(engine, qv_listen(engine, "gone", note_last_words, heard));
  OK(engine, qv_object_release(engine, get(engine, "dot"), "eaten"));
  assert_string_equal(heard, "2 plain eaten 0");
  qv_destroy(engine);
}

static void check_means_nothing(qv_engine *engine, qv_object wrong, qv_object live) {
  qv_value value = {.kind = QV_OBJECT, .object = wrong};
  assert_false(qv_object_alive(engine, wrong));
  REFUSED(qv_object_write(engine, live, "tag", value));
  REFUSED(qv_emit(engine, "any", &value, 1));
  REFUSED(qv_object_get(engine, "dot", &(qv_field){"parent", value}, 1, NULL));
  REFUSED(qv_object_read(engine, wrong, "x", &value));
  REFUSED(qv_object_write(engine, wrong, "x", qv_number(1)));
  REFUSED(qv_object_release(engine, wrong, NULL));
}

static void stale_forged_and_foreign_handles_are_refused(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME), *twin = playing(GAME);
  qv_object stale = get(engine, "dot");
  OK(engine, qv_object_release(engine, stale, NULL));
  OK(twin, qv_object_release(twin, get(twin, "dot"), NULL));
  qv_object live = get(engine, "dot");
  check_means_nothing(engine, stale, live);
  check_means_nothing(engine, get(twin, "dot"), live);
  check_means_nothing(engine, 0, live);
  for (int bit = 0; bit < 64; bit++) check_means_nothing(engine, live ^ 1ULL << bit, live);
  assert_int_equal(qv_hash(engine), qv_hash(twin));
  OK(engine, qv_tick(engine));
  qv_destroy(engine);
  qv_destroy(twin);
}

static void only_the_games_own_mistake_ends_it(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME);
  qv_object dot = get(engine, "dot"), made;
  uint64_t hash = qv_hash(engine);
  qv_value value;
  REFUSED(qv_object_read(engine, dot, "tagg", &value));
  ERROR_HAS(engine, "did you mean 'tag'");
  REFUSED(qv_object_read(engine, dot, "bag", &value));
  REFUSED(qv_object_read(engine, dot, NULL, &value));
  REFUSED(qv_object_read(engine, dot, "x", NULL));
  REFUSED(qv_object_write(engine, dot, "x", qv_number(NAN)));
  REFUSED(qv_object_write(engine, dot, "age", qv_number(1)));
  REFUSED(qv_object_write(engine, dot, "parent", qv_handle(dot)));
  REFUSED(qv_object_write(engine, dot, "sprite", qv_string("missing.png")));
  REFUSED(qv_object_write(engine, dot, "tag", (qv_value){.kind = 99}));
  REFUSED(qv_object_write(engine, dot, "tag", (qv_value){QV_STRING, {{NULL, 4}}}));
  REFUSED(qv_object_get(engine, "all", NULL, 0, &made));
  REFUSED(qv_object_get(engine, NULL, NULL, 0, &made));
  REFUSED(qv_object_get(engine, "dot", NULL, 1, &made));
  REFUSED(qv_object_get(engine, "dot", &(qv_field){"x", qv_string("far")}, 1, &made));
  REFUSED(qv_object_get(engine, "dot", &(qv_field){NULL, qv_nil()}, 1, &made));
  REFUSED(qv_object_list(engine, "dots", NULL, 0, &(size_t){0}));
  REFUSED(qv_object_list(engine, "dot", NULL, 1, &(size_t){0}));
  REFUSED(qv_emit(engine, NULL, NULL, 0));
  REFUSED(qv_emit(engine, "any", NULL, 1));
  REFUSED(qv_define(engine, NULL, echo, NULL));
  REFUSED(qv_define(engine, "", echo, NULL));
  REFUSED(qv_define(engine, "host.echo", echo, NULL));
  ERROR_HAS(engine, "the NAME of host.NAME, not 'host.echo'");
  REFUSED(qv_return(engine, qv_nil()));
  assert_int_equal(qv_hash(engine), hash);
  OK(engine, qv_tick(engine));

  qv_field unlucky = {"hp", qv_integer(13)};
  assert_int_equal(qv_object_get(engine, "dot", &unlucky, 1, &made), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:1: unlucky");
  assert_int_equal(made, 0);
  assert_int_equal(field(engine, dot, "hp").integer, 3);
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(objects_are_got_read_and_written),
                                     cmocka_unit_test(lists_give_the_whole_count),
                                     cmocka_unit_test(a_listener_reads_the_object_being_released),
                                     cmocka_unit_test(stale_forged_and_foreign_handles_are_refused),
                                     cmocka_unit_test(only_the_games_own_mistake_ends_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
