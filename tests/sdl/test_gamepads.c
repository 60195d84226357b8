// Virtual controllers, through SDL's event queue and the engine to what a script sees.
#include "sdl/events.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

// Each tick prints the two sticks, the state of "fire" and whatever was pressed.
static const char game[] = "input.bind('fire', 'pad:a', 'pad:righttrigger')\n"
                           "function game.on_update()\n"
                           "  local x, y = input.move()\n"
                           "  local fire = input.down('fire') and 'down' or input.released('fire') "
                           "and 'released' or 'up'\n"
                           "  local sticks = ('%.2f,%.2f %.2f,%.2f'):format(x, y, input.aim())\n"
                           "  print(('%s %s %s'):format(sticks, fire, input.any_pressed()))\n"
                           "end\n";

#define AT_REST "0.00,0.00 0.00,0.00 "

typedef struct rig {
  qv_engine *engine;
  window win;
  events input;
  char line[128];
} rig;

static void keep_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind;
  rig *r = user;
  snprintf(r->line, sizeof r->line, "%.*s", (int)length, text);
}

static int set_up(void **state) {
  rig *r = *state = calloc(1, sizeof *r);
  r->engine = qv_create(&(qv_desc){.log = keep_line, .user = r});
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000"); // no real pads
  r->win.video_started = SDL_VideoInit("dummy") == 0;
  r->win.handle = SDL_CreateWindow("", 0, 0, 64, 64, 0);
  gamepads_open(&r->input.pads);
  return (int)qv_load_memory(r->engine, &(qv_file){"main.lua", game, sizeof game - 1}, 1);
}

static int tear_down(void **state) {
  rig *r = *state;
  gamepads_close(&r->input.pads);
  window_close(&r->win);
  SDL_Quit();
  qv_destroy(r->engine);
  free(r);
  return 0;
}

static void poll_events(rig *r) { assert_true(events_poll(&r->input, &r->win, r->engine)); }

static const char *tick(rig *r) {
  poll_events(r);
  assert_int_equal(qv_tick(r->engine), QV_OK);
  return r->line;
}

static void tilt(SDL_Joystick *pad, SDL_GameControllerAxis axis, double value) {
  assert_int_equal(SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(value * INT16_MAX)), 0);
}

static void pull(SDL_Joystick *pad, SDL_GameControllerAxis trigger, double part) {
  tilt(pad, trigger, 2 * part - 1);
}

static void hold(SDL_Joystick *pad, int button, bool down) {
  assert_int_equal(SDL_JoystickSetVirtualButton(pad, button, down), 0);
}

static SDL_Joystick *plug_in(rig *r) {
  SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
  assert_non_null(pad);
  pull(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
  pull(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
  poll_events(r);
  return pad;
}

static void unplug(SDL_Joystick *pad) {
  for (int device = SDL_NumJoysticks() - 1; device >= 0; device--)
    if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
      assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
  SDL_JoystickClose(pad);
}

static void every_button_has_its_name(void **state) {
  static const char *const names[] = {"a",
                                      "b",
                                      "x",
                                      "y",
                                      "back",
                                      "guide",
                                      "start",
                                      "leftstick",
                                      "rightstick",
                                      "leftshoulder",
                                      "rightshoulder",
                                      "up",
                                      "down",
                                      "left",
                                      "right"};
  SDL_Joystick *pad = plug_in(*state);
  for (int button = 0; button < (int)SDL_arraysize(names); button++) {
    hold(pad, button, true);
    const char *name = SDL_strstr(tick(*state), "pad:");
    assert_non_null(name);
    assert_string_equal(name + 4, names[button]);
  }
}

static void a_tap_between_ticks_is_seen_once(void **state) {
  SDL_Joystick *pad = plug_in(*state);
  hold(pad, SDL_CONTROLLER_BUTTON_A, true);
  poll_events(*state);
  hold(pad, SDL_CONTROLLER_BUTTON_A, false);
  assert_string_equal(tick(*state), AT_REST "down pad:a");
  assert_string_equal(tick(*state), AT_REST "released nil");
}

static void sticks_have_a_round_dead_zone_and_a_length_of_one(void **state) {
  SDL_Joystick *pad = plug_in(*state);
  tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.13);
  tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, 0.13);
  assert_string_equal(tick(*state), AT_REST "up nil");
  tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.99);
  tilt(pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.6);
  assert_string_equal(tick(*state), "0.99,0.13 0.00,-0.50 up nil");
  tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, 0.99);
  assert_string_equal(tick(*state), "0.71,0.71 0.00,-0.50 up nil");
  hold(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true);
  assert_string_equal(tick(*state), "0.92,0.38 0.00,-0.50 up pad:right");
}

static void a_trigger_does_not_chatter(void **state) {
  SDL_Joystick *pad = plug_in(*state);
  static const double pulls[] = {0.45, 0.55, 0.45, 0.55, 0.1};
  static const char *const seen[] = {AT_REST "up nil", AT_REST "down pad:righttrigger",
                                     AT_REST "down nil", AT_REST "down nil",
                                     AT_REST "released nil"};
  for (size_t i = 0; i < SDL_arraysize(pulls); i++) {
    pull(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, pulls[i]);
    assert_string_equal(tick(*state), seen[i]);
  }
}

static void unplugging_lets_go_of_everything(void **state) {
  for (int round = 0; round < 2 * QV_MAX_PADS; round++) {
    SDL_Joystick *pad = plug_in(*state);
    hold(pad, SDL_CONTROLLER_BUTTON_A, true);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, -1);
    assert_string_equal(tick(*state), "-1.00,0.00 0.00,0.00 down pad:a");
    unplug(pad);
    assert_string_equal(tick(*state), AT_REST "released nil");
  }
}

static void a_button_is_down_while_any_pad_holds_it(void **state) {
  SDL_Joystick *first = plug_in(*state), *second = plug_in(*state);
  hold(first, SDL_CONTROLLER_BUTTON_A, true);
  hold(second, SDL_CONTROLLER_BUTTON_A, true);
  assert_string_equal(tick(*state), AT_REST "down pad:a");
  unplug(first);
  assert_string_equal(tick(*state), AT_REST "down nil");
  hold(second, SDL_CONTROLLER_BUTTON_A, false);
  assert_string_equal(tick(*state), AT_REST "released nil");
}

static void load_instead(rig *r, const char *source) {
  qv_destroy(r->engine);
  r->engine = qv_create(&(qv_desc){.log = keep_line, .user = r});
  assert_int_equal(qv_load_memory(r->engine, &(qv_file){"main.lua", source, strlen(source)}, 1), 0);
}

static void each_pad_has_the_lowest_free_number(void **state) {
  load_instead(*state, "function game.on_update() print(('%.0f %.0f %.0f %s %s'):format("
                       "input.move(1), input.move(2), (input.move('keys')), "
                       "input.down('pad1:a'), input.down('pad2:leftstickleft'))) end");
  SDL_Joystick *first = plug_in(*state), *second = plug_in(*state);
  hold(first, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true);
  hold(second, SDL_CONTROLLER_BUTTON_A, true);
  tilt(second, SDL_CONTROLLER_AXIS_LEFTX, -1);
  assert_string_equal(tick(*state), "1 -1 0 false true");
  unplug(first);
  assert_string_equal(tick(*state), "0 -1 0 false true");
  hold(plug_in(*state), SDL_CONTROLLER_BUTTON_A, true);
  assert_string_equal(tick(*state), "0 -1 0 true true");
}

static void a_pad_goes_through_a_menu(void **state) {
  load_instead(*state,
               "local ui = require('quiver.ui')\n"
               "game.on_update = ui.menu { ui.button('First', error), ui.button('More', "
               "ui.menu { ui.choice('Ship', { 'a', 'b' }, { on_change = print }) }) }.update");
  SDL_Joystick *pad = plug_in(*state);
  tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, 0.9);
  tick(*state);
  hold(pad, SDL_CONTROLLER_BUTTON_A, true);
  tick(*state);
  hold(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true);
  assert_string_equal(tick(*state), "b");
}

#define PAD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      PAD_TEST(every_button_has_its_name),
      PAD_TEST(a_tap_between_ticks_is_seen_once),
      PAD_TEST(sticks_have_a_round_dead_zone_and_a_length_of_one),
      PAD_TEST(a_trigger_does_not_chatter),
      PAD_TEST(unplugging_lets_go_of_everything),
      PAD_TEST(a_button_is_down_while_any_pad_holds_it),
      PAD_TEST(each_pad_has_the_lowest_free_number),
      PAD_TEST(a_pad_goes_through_a_menu),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
