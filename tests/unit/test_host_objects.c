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

static double read_as_number(qv_engine *engine, qv_object id, const char *name) {
  qv_value value;
  if (qv_object_read(engine, id, name, &value) != QV_OK) return NAN;
  if (value.kind == QV_BOOLEAN) return value.boolean;
  for (uint32_t i = 0; strcmp(name, "type") == 0; i++)
    if (strcmp(qv_pool_stats_at(engine, i)->name, value.string.bytes) == 0) return i;
  return value.kind == QV_INTEGER || value.kind == QV_NUMBER ? qv_to_number(value) : NAN;
}

static void reading_all_gives_what_reading_each_does(void **state) {
  (void)state;
  qv_engine *engine = playing(
      "pool.define('plain', { group = 'some', speed = 9, radius = 2, fields = { hp = 0.1 } })"
      "pool.define('unused', { group = 'some' })"
      "pool.define('odd', { group = 'some', sprite = 'player.png', frames = 4, fps = 30,"
      "  fields = { flash = 'its own', hp = 'default' } })"
      "pool.define('child', { turn = 1 })"
      "local values = { 1, 2.5, true, false, 'text', {}, 1 << 60, 0 / 0, -math.huge }"
      "function game.on_late_update()"
      "  for i = 1, 150 do"
      "    local plain = pool.get('plain', math.random(99), math.random(99), math.random())"
      "    local odd = pool.get('odd', { alpha = math.random(), visible = i % 2 == 0, color = i })"
      "    odd.vx = i"
      "    if i % 11 > 0 then odd.hp = values[i % 11] end"
      "    pool.get('child', { x = i, parent = i % 2 == 0 and plain or nil })"
      "  end"
      "  for o in pool.each() do if math.random() < 0.1 then pool.release(o) end end "
      "end");
  static const char *const names[] = {
      "x",     "y",      "vx",    "angle",   "speed",   "age",         "lifetime", "frame", "alpha",
      "color", "radius", "flash", "world_x", "world_y", "world_angle", "visible",  "type",  "hp"};
  enum { FIELDS = sizeof names / sizeof *names, MOST = 2000 };
  static double values[MOST][FIELDS];
  static qv_object objects[MOST], listed[MOST];
  for (int tick = 0; tick < 4; tick++) OK(engine, qv_tick(engine));
  const char *const selections[] = {"plain", "some", NULL};
  for (int which = 0; which < 3; which++) {
    size_t count, expected;
    OK(engine, qv_object_list(engine, selections[which], listed, MOST, &expected));
    OK(engine, qv_object_read_all(engine, selections[which], names, FIELDS, *values, objects, MOST,
                                  &count));
    assert_true(count == expected && count > 400 && count < MOST);
    assert_memory_equal(objects, listed, count * sizeof *objects);
    for (size_t i = 0; i < count; i++)
      for (int f = 0; f < FIELDS; f++) {
        double one = read_as_number(engine, objects[i], names[f]);
        if (values[i][f] != one && !(isnan(values[i][f]) && isnan(one)))
          fail_msg("%s of object %zu is %g, not %g", names[f], i, values[i][f], one);
      }
  }
  qv_destroy(engine);
}

static void reading_all_stays_within_its_room(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME);
  const char *const names[] = {"hp", "scale"};
  double values[5] = {0};
  qv_object objects[3] = {0};
  size_t count = 9;
  OK(engine, qv_object_read_all(engine, "all", names, 2, values, objects, 2, &count));
  assert_true(count == 0 && values[0] == 0 && !objects[0]);
  get(engine, "box"), get(engine, "box"), get(engine, "dot");
  OK(engine, qv_object_read_all(engine, "all", names, 2, values, objects, 2, &count));
  assert_true(count == 3 && values[0] == 3 && values[1] == 1 && isnan(values[2]) && values[3] == 1);
  assert_true(values[4] == 0 && objects[1] && !objects[2]);
  OK(engine, qv_object_read_all(engine, "all", names, 2, NULL, NULL, 0, &count));
  assert_int_equal(count, 3);
  OK(engine, qv_object_read_all(engine, "all", NULL, 0, NULL, objects, 3, &count));
  assert_true(qv_object_alive(engine, objects[2]));
  qv_destroy(engine);
}

static void reading_all_refuses_wrong_names(void **state) {
  (void)state;
  qv_engine *engine = playing(GAME);
  get(engine, "dot");
  static const char *const mistakes[][3] = {
      {"dots", "x", "did you mean 'dot'"},
      {"dot", "raduis", "did you mean 'radius'"},
      {"box", "hp", "'hp'"},
      {"all", "sprite", "field 'sprite' of type 'dot' is not"},
      {"all", "owner", "is not a number"},
      {"all", "data", "is not a number"},
      {"all", NULL, "a field's name is NULL"}};
  static double values[QV_MAX_READ_FIELDS + 1];
  size_t count = 9;
  for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
    const char *const names[] = {"scale", mistakes[i][1]};
    REFUSED(qv_object_read_all(engine, mistakes[i][0], names, 2, values, NULL, 1, &count));
    ERROR_HAS(engine, mistakes[i][2]);
    assert_true(count == 0 && values[0] == 0);
  }
  const char *many[QV_MAX_READ_FIELDS + 1];
  for (int i = 0; i <= QV_MAX_READ_FIELDS; i++) many[i] = "hp";
  REFUSED(qv_object_read_all(engine, "dot", NULL, 1, values, NULL, 1, &count));
  REFUSED(qv_object_read_all(engine, "dot", many, 1, NULL, NULL, 1, &count));
  REFUSED(qv_object_read_all(engine, "dot", many, 1, values, NULL, 1, NULL));
  REFUSED(qv_object_read_all(engine, "dot", many, QV_MAX_READ_FIELDS + 1, values, NULL, 1, &count));
  ERROR_HAS(engine, "at most 256 fields");
  OK(engine, qv_object_read_all(engine, "dot", many, QV_MAX_READ_FIELDS, values, NULL, 1, &count));
  assert_true(values[QV_MAX_READ_FIELDS - 1] == 3);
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
                                     cmocka_unit_test(reading_all_gives_what_reading_each_does),
                                     cmocka_unit_test(reading_all_stays_within_its_room),
                                     cmocka_unit_test(reading_all_refuses_wrong_names),
                                     cmocka_unit_test(a_listener_reads_the_object_being_released),
                                     cmocka_unit_test(stale_forged_and_foreign_handles_are_refused),
                                     cmocka_unit_test(only_the_games_own_mistake_ends_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
