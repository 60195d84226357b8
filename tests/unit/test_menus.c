// Menus, through the input that a host gives: keys, the mouse, gamepads and text.
#include "live_game.h"

// The title's rows lie at y = 353, 397 and 441, and the options' from 287 on, 44 apart.
static const char game[] =
    "game.config { id = 'menus' }\n"
    "local scene, ui = require('quiver.scene'), require('quiver.ui')\n"
    "local tween, box = require('quiver.tween'), { x = 0 }\n"
    "input.bind('fire', 'space', 'pad:a')\n"
    "input.bind('pause', 'p', 'escape', 'pad:start')\n"
    "local name = ui.field('Name', { key = 'name', max = 10 })\n"
    "local options = ui.button('Options', ui.options { name })\n"
    "scene.define('title', ui.menu { title = 'Title',\n"
    "  ui.button('Play', function() scene.go('play') end), options,\n"
    "  ui.button('Hello', function() print('hello') end) })\n"
    "scene.define('play', { enter = function() tween.to(box, 1, { x = 60 }) end,\n"
    "  update = function() if input.pressed('pause') then scene.push('pause') end end })\n"
    "scene.define('pause', ui.menu { on_back = scene.pop, close = 'pause',\n"
    "  ui.button('Go on', scene.pop), options })\n"
    "scene.go('title')\n"
    "local questions = {\n"
    "  f1 = scene.current, f2 = function() return audio.volume(nil, 'music') end,\n"
    "  f3 = function() return name.value end, f4 = function() return box.x end,\n"
    "  f5 = function() return table.concat(input.bindings('move:up'), ' ') end,\n"
    "  f6 = function() return table.concat(input.bindings('move:down'), ' ') end }\n"
    "function game.on_update()\n"
    "  for key, ask in pairs(questions) do if input.pressed(key) then print(ask()) end end\n"
    "end\n";

// Each gets a tick and a frame, or with `ticks` false they all come at once.
static void tap_all(live_game *g, const char *names, bool ticks) {
  char name[32];
  for (int length; sscanf(names, "%31s%n", name, &length) == 1; names += length) {
    assert_int_not_equal(qv_button_named(name), QV_BUTTON_NONE);
    qv_set_button(g->engine, qv_button_named(name), true);
    qv_set_button(g->engine, qv_button_named(name), false);
    if (!ticks) continue;
    run_ticks(g, 1);
    expect_ok(g, qv_draw(g->engine, NULL));
  }
}

// Returns what that printed.
static const char *tap(live_game *g, const char *names) {
  g->output[0] = '\0';
  tap_all(g, names, true);
  return g->output;
}

static const char *click(live_game *g, float x, float y) {
  qv_set_mouse(g->engine, x, y);
  return tap(g, "mouse:left");
}

// Returns the warnings.
static const char *start_again(live_game *g) {
  run_ticks(g, 1);
  qv_destroy(g->engine);
  g->output[0] = '\0';
  g->engine = qv_create(&(qv_desc){.log = keep_line, .user = g, .save_folder = g->folder});
  expect_ok(g, qv_load(g->engine, g->folder));
  return g->output;
}

static void keys_and_pads_reach_every_row(void **state) {
  live_game *g = *state;
  start_with(g, game);
  assert_string_equal(tap(g, "up enter down down down pad:a"), "hello|hello");
  assert_string_equal(tap(g, "w space s left pad:left right f2"), "0.95");
  assert_string_equal(tap(g, "pad:b pad:up pad:a f1 pad:start f1 pad:b f1"), "play|pause|play");
  assert_string_equal(tap(g, "p f1 p f1"), "pause|play");
}

static void a_held_stick_steps_once_and_then_repeats(void **state) {
  live_game *g = *state;
  start_with(g, game);
  tap(g, "down enter down");
  qv_set_pad_stick(g->engine, 2, QV_STICK_LEFT, -1, 0);
  run_ticks(g, 15);
  assert_string_equal(tap(g, "f2"), "0.95");
  run_ticks(g, 200);
  assert_string_equal(tap(g, "f2"), "0.0");
}

static void the_mouse_clicks_and_drags(void **state) {
  live_game *g = *state;
  start_with(g, game);
  assert_string_equal(click(g, 100, 441), "");
  assert_string_equal(click(g, 640, 441), "hello");
  click(g, 640, 397);
  qv_set_mouse(g->engine, 880, 310);
  qv_set_button(g->engine, QV_MOUSE_LEFT, true);
  run_ticks(g, 1);
  qv_set_mouse(g->engine, 766, 700);
  run_ticks(g, 1);
  qv_set_button(g->engine, QV_MOUSE_LEFT, false);
  assert_string_equal(tap(g, "f2"), "0.5");
  uint32_t requests = qv_game(g->engine)->fullscreen_requests;
  click(g, 400, 397);
  assert_true(qv_game(g->engine)->fullscreen && qv_game(g->engine)->fullscreen_requests > requests);
  tap(g, "mouse:right");
  start_again(g);
  assert_true(qv_game(g->engine)->fullscreen);
  assert_string_equal(tap(g, "f2"), "0.5");
}

static void quick_typing_arrives_whole_and_in_order(void **state) {
  live_game *g = *state;
  start_with(g, game);
  qv_type_text(g->engine, "unasked");
  tap(g, "down enter down down down down enter");
  assert_true(qv_game(g->engine)->typing);
  qv_type_text(g->engine, "Zoë Kxy");
  tap_all(g, "backspace backspace s w", false);
  qv_type_text(g->engine, "-9\n\xFF 민 and more");
  tap_all(g, "backspace enter", false);
  qv_type_text(g->engine, "late");
  run_ticks(g, 5);
  assert_false(qv_game(g->engine)->typing);
  start_again(g);
  assert_string_equal(tap(g, "f3"), "Zoë K-9 민");
}

static void a_pad_spells(void **state) {
  live_game *g = *state;
  start_with(g, game);
  tap(g, "down enter up up up pad:a");
  assert_string_equal(tap(g, "pad:up pad:up pad:right pad:right pad:left pad:a f3"), "BA");
}

#define TO_CONTROLS "down enter up up enter "

static void a_key_is_rebound_swapped_kept_and_reset(void **state) {
  live_game *g = *state;
  start_with(g, game);
  assert_string_equal(tap(g, TO_CONTROLS "enter i f5 enter escape f5"), "i|i");
  assert_string_equal(tap(g, "enter pad:rightstickup f5"), "i pad:rightstickup");
  assert_string_equal(tap(g, "down enter k enter i f5 f6"), "k pad:rightstickup|i");
  assert_string_equal(start_again(g), "");
  assert_string_equal(tap(g, "f5 f6"), "k pad:rightstickup|i");
  assert_string_equal(tap(g, TO_CONTROLS "up up enter f5"), "w up");
  start_again(g);
  assert_string_equal(tap(g, "f5 f6"), "w up|s down");
}

static void no_rebinding_locks_the_player_out(void **state) {
  static const char *const keys[] = {"enter",     "space",    "up",         "down",
                                     "p",         "escape",   "pad:a",      "pad:b",
                                     "pad:start", "pad:down", "mouse:right"};
  live_game *g = *state;
  start_with(g, game);
  unsigned short seed[3] = {1, 2, 3};
  for (int round = 0; round < 8; round++) {
    tap(g, TO_CONTROLS);
    for (int row = 0; row < 6; row++) {
      tap(g, "enter");
      tap(g, keys[nrand48(seed) % (sizeof keys / sizeof *keys)]);
      tap(g, "down");
    }
    start_again(g);
    assert_string_equal(tap(g, "enter escape f1 down enter escape up enter f1"), "pause|play");
    assert_string_equal(tap(g, "pad:start pad:down pad:a pad:b f1 pad:b f1"), "pause|play");
    start_again(g);
  }
}

static void damaged_settings_warn_and_fall_back(void **state) {
  static const char *const bodies[] = {
      "{ values = {",
      "{}",
      "{ values = 1, bindings = {}, }",
      "{ values = { music = 7, }, bindings = {}, }",
      "{ values = { name = \"\\xFF\", fullscreen = 0, }, bindings = {}, }",
      "{ values = {}, bindings = { [\"move:up\"] = { \"i\", \"nonsense\", }, }, }",
      "{ values = {}, bindings = { [\"move:up\"] = {}, }, }",
      "{ values = {}, bindings = { [\"ui:down\"] = { \"x\", }, }, }"};
  live_game *g = *state;
  start_with(g, game);
  tap(g, "down enter left");
  for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
    char text[256];
    run_ticks(g, 1);
    snprintf(text, sizeof text, "quiver save 1\n%s\nchecksum none\n", bodies[i]);
    write_script(g, "menus/ui-options.save", text);
    const char *warnings = start_again(g);
    assert_true((strstr(warnings, "cannot read save") != NULL) == (i == 0));
    assert_true(i == 0 || strstr(warnings, "warning: the saved"));
    assert_string_equal(tap(g, "f2 f3 f5 down down enter"), "1.0||w up|hello");
  }
}

static void scenes_menus_and_tweens_survive_a_reload(void **state) {
  live_game *g = *state;
  start_with(g, game);
  tap(g, TO_CONTROLS "enter i escape down down down left escape down");
  edit(g, "main.lua", "print('hello')", "print('edited')");
  assert_string_equal(tap(g, "enter f2 f5"), "edited|0.95|i");
  tap(g, "down enter");
  run_ticks(g, 14);
  tap(g, "p down enter down");
  edit(g, "main.lua", "ui.button('Go on', scene.pop),",
       "ui.button('Go on', scene.pop), ui.label('New'),");
  assert_string_equal(tap(g, "left f2 f4 escape f1 escape f1"), "0.9|15.0|pause|play");
  edit(g, "main.lua", "game.config", "-- A comment.\ngame.config");
  run_ticks(g, 60);
  assert_string_equal(tap(g, "f4 f5"), "60|i");
}

static void and_a_rewind(void **state) {
  live_game *g = *state;
  start_with(g, game);
  qv_history *history = qv_history_create(g->engine, 1 << 26);
  tap(g, "enter");
  run_ticks(g, 14);
  tap(g, "p down enter down");
  uint64_t then = qv_get_stats(g->engine)->ticks;
  expect_ok(g, qv_history_push(history));
  for (int round = 0; round < 3; round++) {
    assert_string_equal(tap(g, "left f2 escape escape f4 f1"), "0.95|15.0|play");
    if (round == 1) edit(g, "main.lua", "'Title'", "'Edited'");
    expect_ok(g, qv_history_push(history));
    expect_ok(g, qv_history_seek(history, then));
  }
  qv_history_destroy(history);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(keys_and_pads_reach_every_row),
      LIVE_TEST(a_held_stick_steps_once_and_then_repeats),
      LIVE_TEST(the_mouse_clicks_and_drags),
      LIVE_TEST(quick_typing_arrives_whole_and_in_order),
      LIVE_TEST(a_pad_spells),
      LIVE_TEST(a_key_is_rebound_swapped_kept_and_reset),
      LIVE_TEST(no_rebinding_locks_the_player_out),
      LIVE_TEST(damaged_settings_warn_and_fall_back),
      LIVE_TEST(scenes_menus_and_tweens_survive_a_reload),
      LIVE_TEST(and_a_rewind),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
