// A level follows its file, and is part of what snapshots and the hash cover.
#include "live_game.h"

static const char MAP[] =
    "{\"levels\": [{\"identifier\": \"A\", \"pxWid\": 64, \"pxHei\": 16, \"layerInstances\": [\n"
    "{\"__identifier\": \"Walls\", \"__type\": \"IntGrid\", \"__cWid\": 4, \"__cHei\": 1,\n"
    "\"__gridSize\": 16, \"intGridCsv\": [1,0,0,1]}]}]}";

#define GAME(top, start)                                                                           \
  "local map, hero = require('quiver.map')\n" top "\n"                                             \
  "pool.define('hero', { radius = 4, walls = 'slide' })\n"                                         \
  "function game.on_start() " start " hero = pool.get('hero', 30, 8) map.set('Walls', 3, 0, 0) "   \
  "end\n"                                                                                          \
  "function game.on_update() local row = ''\n"                                                     \
  "  for x = 0, 3 do row = row .. map.get('Walls', x, 0) end\n"                                    \
  "  print(row, ('%.0f'):format(hero.x), map.solid_at(8, 8)) end\n"

static const char LOADED_FIRST[] =
    GAME("local level = map.load('a.ldtk', { solid = 'Walls' })", "map.use(level)");
static const char LOADED_IN_PLAY[] = GAME("", "map.use(map.load('a.ldtk', { solid = 'Walls' }))");

static void start(live_game *g, const char *main) {
  write_script(g, "a.ldtk", MAP);
  start_with(g, main);
  assert_string_equal(next_output(g), "1000 30 true");
}

static void save_a_new_wall(live_game *g, const char *main) {
  start(g, main);
  edit(g, "a.ldtk", "1,0,0,1", "1,1,0,1");
  assert_string_equal(qv_reloaded_at(g->engine, 0), "a.ldtk");
  assert_string_equal(next_output(g), "1100 36 true");
  edit(g, "a.ldtk", "1,1,0,1", "1,1,0,2");
  assert_string_equal(next_output(g), "1102 36 true");
}

static void a_save_moves_objects_out_and_keeps_the_games_edits(void **state) {
  save_a_new_wall(*state, LOADED_FIRST);
}

static void so_it_does_for_a_level_loaded_in_play(void **state) {
  save_a_new_wall(*state, LOADED_IN_PLAY);
}

static void an_edited_option_takes_effect_and_a_comment_changes_nothing(void **state) {
  live_game *g = *state;
  start(g, LOADED_FIRST);
  uint64_t hash = qv_hash(g->engine);
  edit(g, "main.lua", "pool.define", "-- a note\npool.define");
  assert_int_equal(qv_hash(g->engine), hash);
  edit(g, "main.lua", "solid = 'Walls'", "");
  assert_string_equal(next_output(g), "1000 30 false");
}

static void a_damaged_save_leaves_the_last_level(void **state) {
  live_game *g = *state;
  start(g, LOADED_IN_PLAY);
  edit_script(g, "a.ldtk", "1,0,0,1", "1,0");
  assert_int_equal(qv_reload(g->engine), QV_ERROR_SCRIPT);
  assert_non_null(strstr(qv_error(g->engine), "a.ldtk:2: the layer 'Walls' is damaged"));
  assert_string_equal(next_output(g), "1000 30 true");
  edit(g, "a.ldtk", "[1,0]", "[0,0,0,1]");
  assert_string_equal(next_output(g), "0000 30 false");
}

static void a_rewind_keeps_the_newest_file(void **state) {
  live_game *g = *state;
  start(g, LOADED_FIRST);
  qv_snapshot *before = qv_snapshot_save(g->engine);
  edit(g, "a.ldtk", "1,0,0,1", "1,1,0,1");
  expect_ok(g, qv_snapshot_restore(g->engine, before));
  qv_snapshot_free(before);
  assert_string_equal(next_output(g), "1100 36 true");
}

static void a_snapshot_holds_tiles_and_a_half_spread_field(void **state) {
  live_game *g = *state;
  start_with(g, "local map, hero = require('quiver.map')\n"
                "pool.define('hero', { speed = 200, turn = 1 })\n"
                "pool.define('rat', { radius = 3, speed = 90, walls = 'slide',\n"
                "  homing = { target = 'hero', turn_rate = 9, around_walls = true } })\n"
                "function game.on_start()\n"
                "  map.use(map.new { width = 120, height = 120, tile_size = 8 })\n"
                "  hero = pool.get('hero', 480, 300)\n"
                "  spawn.ring('rat', { count = 90, x = 480, y = 480, radius = 400 })\n"
                "end\n"
                "function game.on_update()\n"
                "  for _ = 1, 20 do map.set('tiles', math.random(119), math.random(119), 1) end\n"
                "end\n");
  run_ticks(g, 25);
  qv_snapshot *middle = qv_snapshot_save(g->engine);
  run_ticks(g, 40);
  uint64_t hash = qv_hash(g->engine);
  expect_ok(g, qv_snapshot_restore(g->engine, middle));
  qv_snapshot_free(middle);
  run_ticks(g, 40);
  assert_int_equal(qv_hash(g->engine), hash);
}

static void only_the_tiles_in_view_are_drawn(void **state) {
  live_game *g = *state;
  start_with(g, "local map = require('quiver.map')\n"
                "function game.on_start()\n"
                "  map.use(map.new { width = 200, height = 200, tile_size = 40 })\n"
                "  for i = 0, 39999 do map.set('tiles', i % 200, i // 200, 1) end\n"
                "  camera.x, camera.y = 4010, 4010\n"
                "end\n");
  run_ticks(g, 1);
  expect_ok(g, qv_draw(g->engine, NULL));
  assert_int_equal(qv_get_draw_list(g->engine)->quad_count, 33 * 19);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_save_moves_objects_out_and_keeps_the_games_edits),
      LIVE_TEST(so_it_does_for_a_level_loaded_in_play),
      LIVE_TEST(an_edited_option_takes_effect_and_a_comment_changes_nothing),
      LIVE_TEST(a_damaged_save_leaves_the_last_level),
      LIVE_TEST(a_rewind_keeps_the_newest_file),
      LIVE_TEST(a_snapshot_holds_tiles_and_a_half_spread_field),
      LIVE_TEST(only_the_tiles_in_view_are_drawn),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
