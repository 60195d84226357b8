// The `input` module. An action is stored as a string that holds its button_set.
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"

#include <math.h>
#include <string.h>

// Movement is four ordinary actions, in the order of a d-pad's buttons.
static const char *const directions[] = {"up", "down", "left", "right", NULL};
static const char *const move_actions[] = {"move:up", "move:down", "move:left", "move:right"};

static void push_name(lua_State *L, int button) {
  lua_pushstring(L, button_name(button, (char[BUTTON_TEXT_BYTES]){0})); // NULL gives nil
}

static int check_button(lua_State *L, int index, const char *function) {
  index = lua_absindex(L, index);
  if (lua_type(L, index) != LUA_TSTRING)
    fail_expected(L, index, lua_pushfstring(L, "%s: a button", function), "a string");
  int button = button_named(check_name(L, index, function));
  if (button != QV_BUTTON_NONE) return button;
  lua_newtable(L);
  for (int i = 0; i < QV_BUTTON_COUNT; i++, lua_pop(L, 1)) {
    push_name(L, i);
    if (lua_isnil(L, -1)) continue;
    lua_pushboolean(L, true);
    lua_setfield(L, -3, lua_tostring(L, -2));
  }
  fail_unknown_key(L, index, function, "button", -1);
}

static void store_action(lua_State *L, const char *action, const button_set *buttons) {
  script_push(L, REF_ACTIONS);
  lua_pushlstring(L, (const char *)buttons, sizeof *buttons);
  lua_setfield(L, -2, action);
  lua_pop(L, 1);
}

static int input_bind(lua_State *L) {
  check_not_drawing(L, "input.bind");
  const char *action = check_name(L, 1, "input.bind: the action");
  button_set buttons = {0};
  for (int i = 2; i <= lua_gettop(L); i++)
    button_put(&buttons, check_button(L, i, "input.bind"), true);
  store_action(L, action, &buttons);
  return 0;
}

// The value is on top of the stack: one name, or a list of them.
static button_set check_move_buttons(lua_State *L) {
  button_set buttons = {0};
  if (!lua_istable(L, -1)) button_put(&buttons, check_button(L, -1, "input.bind_move"), true);
  for (lua_Unsigned i = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0; i; i--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, (lua_Integer)i);
    button_put(&buttons, check_button(L, -1, "input.bind_move"), true);
  }
  return buttons;
}

static int input_bind_move(lua_State *L) {
  check_not_drawing(L, "input.bind_move");
  check_keys(L, 1, "input.bind_move", directions);
  button_set buttons[4];
  bool given[4];
  for (int i = 0; i < 4; i++) {
    given[i] = push_option(L, 1, directions[i]);
    if (given[i]) buttons[i] = check_move_buttons(L);
  }
  for (int i = 0; i < 4; i++)
    if (given[i]) store_action(L, move_actions[i], &buttons[i]);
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
    push_name(L, button);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int input_actions(lua_State *L) {
  lua_settop(L, 0);
  lua_newtable(L);
  script_push(L, REF_ACTIONS);
  lua_pushnil(L);
  for (int count = 0; keys_next(L, 2); lua_rawseti(L, 1, ++count)) lua_copy(L, -2, -1);
  lua_settop(L, 1);
  return 1;
}

// A stick that is merely moved must not answer "press any key".
static int input_any_pressed(lua_State *L) {
  static const char *const keys[] = {"sticks", NULL};
  int end = QV_PAD_LEFT_STICK_UP;
  if (!lua_isnoneornil(L, 1)) {
    check_keys(L, 1, "input.any_pressed", keys);
    if (push_option(L, 1, "sticks") && check_flag(L, -1, "input.any_pressed: sticks"))
      end = QV_PAD1_A;
  }
  for (int button = 0; button < end; button++) {
    if (!button_in(&script_of(L)->game->input.pressed, button)) continue;
    push_name(L, button);
    if (!lua_isnil(L, -1)) return 1;
    lua_pop(L, 1);
  }
  lua_pushnil(L);
  return 1;
}

// The button's number is on top of the stack.
static int ask_label(lua_State *L) {
  int button = (int)lua_tointeger(L, -1);
  const char *given = button < QV_KEY_COUNT ? services_of(L)->input.labels[button] : "";
  lua_pushstring(L, *given ? given : button_label(button, (char[BUTTON_TEXT_BYTES]){0}));
  return 1;
}

// An action such as "left" may share its name with one of its buttons, which is then the one meant.
static int input_label(lua_State *L) {
  int button = button_named(check_name(L, 1, "input.label: the button"));
  button_set buttons = check_action(L, "input.label");
  if (button == QV_BUTTON_NONE || !button_in(&buttons, button))
    for (button = 0; button < QV_BUTTON_COUNT && !button_in(&buttons, button);) button++;
  if (button == QV_BUTTON_COUNT) {
    lua_pushliteral(L, "");
    return 1;
  }
  const char *question = lua_pushfstring(L, "label %d", button);
  lua_pushinteger(L, button);
  outside_ask(L, question, ask_label, NULL);
  return 1;
}

static int push_direction(lua_State *L, double x, double y) {
  double length = fmax(sqrt(x * x + y * y), 1);
  lua_pushnumber(L, x / length);
  lua_pushnumber(L, y / length);
  return 2;
}

// 0 for all of them.
static int check_pad_number(lua_State *L, const char *what) {
  return lua_isnoneornil(L, 1) ? 0 : (int)check_whole(L, 1, what, 1, QV_NAMED_PADS);
}

static int input_move(lua_State *L) {
  const input_frame *input = &script_of(L)->game->input;
  bool only_keys = lua_type(L, 1) == LUA_TSTRING && strcmp(lua_tostring(L, 1), "keys") == 0;
  int pad = only_keys ? 0 : check_pad_number(L, "input.move: the pad, unless it is 'keys',");
  bool held[4];
  script_push(L, REF_ACTIONS);
  for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
    button_set buttons = {0};
    if (lua_getfield(L, -1, move_actions[i]) == LUA_TSTRING && !pad)
      memcpy(&buttons, lua_tostring(L, -1), sizeof buttons);
    if (!only_keys) button_put(&buttons, pad_button(pad, QV_PAD_UP + i), true);
    held[i] = any_in(&buttons, &input->down);
  }
  tilt stick = only_keys ? (tilt){0} : input->sticks[pad][QV_STICK_LEFT];
  return push_direction(L, (double)(held[3] - held[2]) + stick.x,
                        (double)(held[1] - held[0]) + stick.y);
}

static int input_aim(lua_State *L) {
  tilt stick =
      script_of(L)->game->input.sticks[check_pad_number(L, "input.aim: the pad")][QV_STICK_RIGHT];
  return push_direction(L, stick.x, stick.y);
}

static int input_mouse(lua_State *L) {
  const input_frame *input = &script_of(L)->game->input;
  lua_pushnumber(L, input->mouse_x);
  lua_pushnumber(L, input->mouse_y);
  return 2;
}

static int input_typing(lua_State *L) {
  game_state *state = script_of(L)->game;
  if (!lua_isnoneornil(L, 1)) {
    check_not_drawing(L, "input.typing");
    state->typing = check_flag(L, 1, "input.typing: the argument");
  }
  lua_pushboolean(L, state->typing);
  return 1;
}

static int input_text(lua_State *L) {
  lua_pushstring(L, script_of(L)->game->input.texts[TEXT_TYPED]);
  return 1;
}

static int input_composing(lua_State *L) {
  lua_pushstring(L, script_of(L)->game->input.texts[TEXT_COMPOSING]);
  return 1;
}

static void open(lua_State *L) {
  static const int keys[][2] = {
      {KEY_W, KEY_UP}, {KEY_S, KEY_DOWN}, {KEY_A, KEY_LEFT}, {KEY_D, KEY_RIGHT}};
  for (int i = 0; i < 4; i++) {
    button_set buttons = {0};
    button_put(&buttons, keys[i][0], true);
    button_put(&buttons, keys[i][1], true);
    store_action(L, move_actions[i], &buttons);
  }
}

static int mark(lua_State *L) {
  mark_put(L, "typing", script_of(L)->game->typing);
  return 0;
}

static int end_since(lua_State *L) {
  script_of(L)->game->typing = mark_get(L, "typing");
  return 0;
}

static const luaL_Reg functions[] = {{"bind", input_bind},
                                     {"bind_move", input_bind_move},
                                     {"bindings", input_bindings},
                                     {"actions", input_actions},
                                     {"label", input_label},
                                     {"down", input_down},
                                     {"pressed", input_pressed},
                                     {"released", input_released},
                                     {"any_pressed", input_any_pressed},
                                     {"move", input_move},
                                     {"aim", input_aim},
                                     {"mouse", input_mouse},
                                     {"typing", input_typing},
                                     {"text", input_text},
                                     {"composing", input_composing},
                                     {NULL, NULL}};
static const luaL_Reg events[] = {{"mark", mark}, {"end_since", end_since}, {NULL, NULL}};

const module input_module = {"input", .functions = functions, .events = events, .open = open};
