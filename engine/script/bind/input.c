// The `input` module. An action is stored as a string that holds its button_set.
#include "script/check.h"
#include "script/module.h"

#include <math.h>
#include <string.h>

// USB HID usages.
enum { KEY_A = 4, KEY_D = 7, KEY_S = 22, KEY_W = 26, KEY_RIGHT = 79, KEY_LEFT, KEY_DOWN, KEY_UP };

static int check_button(lua_State *L, int index) {
  int button = button_named(check_name(L, index, "input.bind: a button"));
  if (button != QV_BUTTON_NONE) return button;
  const char *known[QV_BUTTON_COUNT] = {0};
  for (int i = 0, count = 0; i < QV_BUTTON_COUNT; i++)
    if (button_name(i)) known[count++] = button_name(i);
  fail_unknown(L, index, "input.bind", "button", known);
}

static int input_bind(lua_State *L) {
  check_not_drawing(L, "input.bind");
  check_name(L, 1, "input.bind: the action");
  button_set buttons = {0};
  for (int i = 2; i <= lua_gettop(L); i++) button_put(&buttons, check_button(L, i), true);
  script_push(L, REF_ACTIONS);
  lua_pushvalue(L, 1);
  lua_pushlstring(L, (const char *)&buttons, sizeof buttons);
  lua_rawset(L, -3);
  return 0;
}

// A button's own name serves as an action until it is bound as one.
static button_set check_action(lua_State *L, const char *function) {
  button_set buttons = {0};
  lua_settop(L, 1);
  script_push(L, REF_ACTIONS);
  lua_pushvalue(L, 1);
  if (lua_rawget(L, 2) == LUA_TSTRING) {
    memcpy(&buttons, lua_tostring(L, -1), sizeof buttons);
    return buttons;
  }
  int button = lua_type(L, 1) == LUA_TSTRING ? button_named(lua_tostring(L, 1)) : QV_BUTTON_NONE;
  if (button == QV_BUTTON_NONE) fail_unknown_key(L, 1, function, "action", 2);
  button_put(&buttons, button, true);
  return buttons;
}

static bool any_in(const button_set *buttons, const button_set *state) {
  uint64_t shared = 0;
  for (int i = 0; i < BUTTON_WORDS; i++) shared |= buttons->words[i] & state->words[i];
  return shared != 0;
}

static int input_down(lua_State *L) {
  button_set buttons = check_action(L, "input.down");
  lua_pushboolean(L, any_in(&buttons, &script_of(L)->game->input.down));
  return 1;
}

static int input_pressed(lua_State *L) {
  button_set buttons = check_action(L, "input.pressed");
  lua_pushboolean(L, any_in(&buttons, &script_of(L)->game->input.pressed));
  return 1;
}

// A button that was down and is pressed again has been let go in between.
static int input_released(lua_State *L) {
  const game_state *state = script_of(L)->game;
  button_set buttons = check_action(L, "input.released"), held_on;
  for (int i = 0; i < BUTTON_WORDS; i++)
    held_on.words[i] = state->input.down.words[i] & ~state->input.pressed.words[i];
  lua_pushboolean(L, any_in(&buttons, &state->was_down) && !any_in(&buttons, &held_on));
  return 1;
}

static int input_bindings(lua_State *L) {
  button_set buttons = check_action(L, "input.bindings");
  lua_newtable(L);
  for (int button = 0, count = 0; button < QV_BUTTON_COUNT; button++) {
    if (!button_in(&buttons, button)) continue;
    lua_pushstring(L, button_name(button));
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int input_any_pressed(lua_State *L) {
  const button_set *pressed = &script_of(L)->game->input.pressed;
  const char *name = NULL;
  for (int button = 0; button < QV_BUTTON_COUNT && !name; button++)
    if (button_in(pressed, button)) name = button_name(button);
  lua_pushstring(L, name); // NULL gives nil
  return 1;
}

static int push_direction(lua_State *L, double x, double y) {
  double length = fmax(sqrt(x * x + y * y), 1);
  lua_pushnumber(L, x / length);
  lua_pushnumber(L, y / length);
  return 2;
}

static int any_down(const input_frame *input, int letter, int arrow, int pad) {
  const button_set *down = &input->down;
  return button_in(down, letter) || button_in(down, arrow) || button_in(down, pad);
}

static int input_move(lua_State *L) {
  const input_frame *input = &script_of(L)->game->input;
  double x = any_down(input, KEY_D, KEY_RIGHT, QV_PAD_RIGHT) -
             any_down(input, KEY_A, KEY_LEFT, QV_PAD_LEFT);
  double y =
      any_down(input, KEY_S, KEY_DOWN, QV_PAD_DOWN) - any_down(input, KEY_W, KEY_UP, QV_PAD_UP);
  tilt stick = input->sticks[QV_STICK_LEFT];
  return push_direction(L, x + stick.x, y + stick.y);
}

static int input_aim(lua_State *L) {
  tilt stick = script_of(L)->game->input.sticks[QV_STICK_RIGHT];
  return push_direction(L, stick.x, stick.y);
}

static int input_mouse(lua_State *L) {
  const input_frame *input = &script_of(L)->game->input;
  lua_pushnumber(L, input->mouse_x);
  lua_pushnumber(L, input->mouse_y);
  return 2;
}

static const luaL_Reg functions[] = {
    {"bind", input_bind},         {"down", input_down},
    {"pressed", input_pressed},   {"released", input_released},
    {"bindings", input_bindings}, {"any_pressed", input_any_pressed},
    {"move", input_move},         {"aim", input_aim},
    {"mouse", input_mouse},       {NULL, NULL}};

const module input_module = {"input", .functions = functions};
