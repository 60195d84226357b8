// Picking an object, and reading its fields and tasks.
#include "live_game.h"

#include <math.h>

static void start_drawn(live_game *g, const char *main) {
  start_with(g, main);
  expect_ok(g, qv_draw(g->engine, NULL));
}

// The names of what lies at a point, in order.
static const char *names_at(live_game *g, float x, float y, float reach) {
  qv_object found[8];
  char name[32];
  g->output[0] = '\0';
  for (size_t i = 0, count = qv_objects_at(g->engine, x, y, reach, found, 8); i < count; i++) {
    assert_true(qv_object_name(g->engine, found[i], name, sizeof name));
    keep_line(g, QV_LOG_PRINT, name, strlen(name));
  }
  return g->output;
}

static qv_object first(live_game *g, const char *type) {
  qv_object id = 0;
  expect_ok(g, qv_object_list(g->engine, type, &id, 1, &(size_t){0}));
  return id;
}

static void picking_follows_the_camera_and_prefers_what_is_small(void **state) {
  live_game *g = *state;
  start_drawn(g, "game.config { width = 800, height = 600 }\n"
                 "pool.define('boss', { radius = 50 })\n"
                 "pool.define('shot', { radius = 1 })\n"
                 "pool.define('zone', { width = 9, height = 9, visible = false })\n"
                 "pool.define('beam', { radius = 1, length = 100 })\n"
                 "function game.on_start()\n"
                 "  camera.x, camera.y, camera.zoom = 1000, 2000, 2\n"
                 "  pool.get('boss', 1000, 2000)\n"
                 "  pool.get('shot', 1010, 2000)\n"
                 "  pool.get('zone', 1010, 2000)\n"
                 "  pool.get('beam', 1100, 2100, math.pi / 4)\n"
                 "end");
  assert_string_equal(names_at(g, 420, 307, 8), "shot#2|boss#1|zone#3");
  assert_string_equal(names_at(g, 380, 300, 8), "boss#1");
  assert_string_equal(names_at(g, 294, 300, 8), "boss#1");
  assert_string_equal(names_at(g, 290, 300, 8), "");
  assert_string_equal(names_at(g, 660, 560, 0), "beam#4");
  assert_string_equal(names_at(g, 660, 440, 8), "");
  assert_string_equal(names_at(g, NAN, 0, 8), "");
  qv_object best;
  assert_int_equal(qv_objects_at(g->engine, 420, 307, 8, &best, 1), 1);
  assert_int_equal(best, first(g, "shot"));
  qv_box box;
  assert_true(qv_object_box(g->engine, best, &box));
  assert_memory_equal(&box, &((qv_box){420, 300, 2, 2, 0}), sizeof box);
}

static void a_sprite_is_picked_where_it_is_drawn(void **state) {
  live_game *g = *state;
  start_drawn(g, "game.config { width = 320, height = 180, pixels = true }\n"
                 "pool.define('lamp', { sprite = 'glow.png', pivot_y = 1, scale = 0.5 })\n"
                 "function game.on_start() pool.get('lamp', 100.3, 100) end");
  qv_draw_list frame = *qv_get_draw_list(g->engine);
  qv_quad drawn = frame.quads[0];
  qv_box box;
  assert_true(qv_object_box(g->engine, first(g, "lamp"), &box));
  assert_memory_equal(&box, &((qv_box){100, drawn.y, drawn.axis_x, drawn.axis_x, 0}), sizeof box);
  assert_string_equal(names_at(g, 100, 101 - 2 * drawn.axis_x, 0), "lamp#1");
  assert_string_equal(names_at(g, 100, 102, 0), "");
  assert_int_equal(qv_get_draw_list(g->engine)->quad_count, frame.quad_count);
}

static const char FOE[] =
    "pool.define('foe', { color = 0xFF8000, blend = 'add', fields = { hp = 3, bag = false } })\n"
    "local function rest(seconds)\n"
    "  task.wait(seconds)\n"
    "end\n"
    "function game.on_start()\n"
    "  task.start(rest)\n"
    "  task.after(0.05, function()\n"
    "    local foe = pool.get('foe', { x = 0.1, y = 2, lifetime = 0.5 })\n"
    "    foe.bag = setmetatable({ gold = 5, foe }, { __tostring = error, __pairs = error })\n"
    "    local id = task.start(function() rest(1) end, foe)\n"
    "    task.every(0.25, function() end, foe)\n"
    "    task.start(function() task.wait(math.huge) end, id)\n"
    "  end)\n"
    "end";

static void fields_are_the_declared_ones_and_those_in_use(void **state) {
  live_game *g = *state;
  start_with(g, FOE);
  run_ticks(g, 3);
  qv_field_text fields[16];
  size_t count = qv_object_fields(g->engine, first(g, "foe"), fields, 16);
  for (size_t i = 0; i < count; i++) {
    char line[256];
    int length = snprintf(line, sizeof line, "%s%s %s", fields[i].declared ? "*" : "",
                          fields[i].name, fields[i].value);
    keep_line(g, QV_LOG_PRINT, line, (size_t)length);
  }
  assert_string_equal(g->output, "*bag { foe#1, gold = 5 }|*hp 3|x 0.1|y 2.0|lifetime 0.5|"
                                 "color 0xFF8000|blend \"add\"|age 0.01666667");
  assert_int_equal(qv_object_fields(g->engine, first(g, "foe"), NULL, 0), count);
}

static void tasks_tell_their_line_and_when_they_are_due(void **state) {
  live_game *g = *state;
  start_with(g, FOE);
  run_ticks(g, 3 + 10);
  qv_object foe = first(g, "foe");
  qv_task_info tasks[4];
  assert_int_equal(qv_object_tasks(g->engine, foe, tasks, 4), 3);
  assert_string_equal(tasks[0].file, "main.lua");
  assert_true(tasks[0].line == 3 && tasks[0].under_way && tasks[0].due == 50 && !tasks[0].frozen);
  assert_true(tasks[1].line == 11 && !tasks[1].under_way);
  assert_true(tasks[1].due == 5 && tasks[1].period == 15);
  assert_true(tasks[2].line == 12 && isinf(tasks[2].due) && tasks[2].parent == tasks[0].id);
  expect_ok(g, qv_eval(g->engine, "pool.freeze('foe', true)", NULL, NULL));
  assert_int_equal(qv_object_tasks(g->engine, foe, tasks + 3, 1), 3);
  assert_true(tasks[3].id == tasks[0].id && tasks[3].frozen);
}

static void an_object_is_followed_through_time_and_the_game_cannot_tell(void **state) {
  live_game *g = *state;
  start_with(g, FOE);
  qv_history *past = qv_history_create(g->engine, 1 << 24);
  for (int i = 0; i < 40; i++, run_ticks(g, 1)) expect_ok(g, qv_history_push(past));
  expect_ok(g, qv_history_seek(past, 10));
  qv_object foe = first(g, "foe");
  for (uint64_t tick = 0; tick < 40; tick++) {
    expect_ok(g, qv_history_seek(past, tick));
    uint64_t hash = qv_hash(g->engine), bytes = qv_get_stats(g->engine)->lua_bytes;
    bool alive = tick >= 3 && tick < 32;
    qv_field_text fields[16];
    qv_task_info tasks[4];
    assert_int_equal(qv_object_is_unborn(g->engine, foe), tick < 3);
    assert_int_equal(qv_object_box(g->engine, foe, &(qv_box){0}), alive);
    assert_int_equal(qv_object_fields(g->engine, foe, fields, 16) > 0, alive);
    assert_int_equal(qv_object_tasks(g->engine, foe, tasks, 4) > 0, alive);
    assert_string_equal(names_at(g, 0, 0, 5), alive ? "foe#1" : "");
    assert_int_equal(qv_hash(g->engine), hash);
    assert_int_equal(qv_get_stats(g->engine)->lua_bytes, bytes);
  }
  qv_history_destroy(past);
}

static void without_a_game_or_an_object_nothing_is_found(void **state) {
  live_game *g = *state;
  for (int round = 0; round < 3; round++) {
    qv_engine *engine = round ? g->engine : NULL;
    if (round == 2) start_with(g, FOE);
    assert_int_equal(qv_objects_at(engine, 0, 0, 9, &(qv_object){0}, 1), 0);
    assert_false(qv_object_box(engine, 12345, &(qv_box){0}));
    assert_false(qv_object_name(engine, 12345, g->output, sizeof g->output));
    assert_false(qv_object_is_unborn(engine, 0));
    assert_int_equal(qv_object_fields(engine, 12345, NULL, 0), 0);
    assert_int_equal(qv_object_tasks(engine, 0, NULL, 0), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(picking_follows_the_camera_and_prefers_what_is_small),
      LIVE_TEST(a_sprite_is_picked_where_it_is_drawn),
      LIVE_TEST(fields_are_the_declared_ones_and_those_in_use),
      LIVE_TEST(tasks_tell_their_line_and_when_they_are_due),
      LIVE_TEST(an_object_is_followed_through_time_and_the_game_cannot_tell),
      LIVE_TEST(without_a_game_or_an_object_nothing_is_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
