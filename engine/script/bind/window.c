// game.window.
#include "script/check.h"
#include "script/module.h"

enum { LARGEST_SCALE = 16 };

// What the files' top levels last asked for. A reload asks again only if that was edited, or each
// save would undo the user's F11.
typedef struct declared_window {
  int fullscreen; // 0 if not asked, and otherwise 1 more than the flag
  double scale;
} declared_window;

extern const module window_module;

static void change_window(lua_State *L) {
  static const char *const keys[] = {"fullscreen", "scale", "cursor", NULL};
  check_not_drawing(L, "game.window");
  check_keys(L, 1, "game.window", keys);
  declared_window wanted = {0}, in_play = {0};
  script *s = script_of(L);
  if (push_option(L, 1, "fullscreen"))
    wanted.fullscreen = 1 + check_flag(L, -1, "game.window: fullscreen");
  if (push_option(L, 1, "scale")) {
    wanted.scale = check_number(L, -1, "game.window: scale");
    if (wanted.scale < 0.25 || wanted.scale > LARGEST_SCALE)
      fail_expected(L, -1, "game.window: scale", "from 0.25 to 16");
  }
  window_state *window = &s->game->window;
  if (push_option(L, 1, "cursor")) window->hides_cursor = !check_flag(L, -1, "game.window: cursor");

  declared_window *before = s->now.declaring ? module_state(L, &window_module) : &in_play;
  if (wanted.fullscreen && wanted.fullscreen != before->fullscreen) {
    before->fullscreen = wanted.fullscreen;
    window->fullscreen = wanted.fullscreen - 1;
    s->services->fullscreen_requests++;
  }
  if (wanted.scale != 0 && wanted.scale != before->scale) {
    window->scale = before->scale = wanted.scale;
    s->services->scale_requests++;
  }
}

static int game_window(lua_State *L) {
  if (!lua_isnoneornil(L, 1)) change_window(L);
  const window_state *window = &script_of(L)->game->window;
  lua_createtable(L, 0, 3);
  lua_pushboolean(L, window->fullscreen);
  lua_setfield(L, -2, "fullscreen");
  lua_pushboolean(L, !window->hides_cursor);
  lua_setfield(L, -2, "cursor");
  if (window->scale == 0) return 1;
  lua_pushnumber(L, window->scale);
  lua_setfield(L, -2, "scale");
  return 1;
}

static const luaL_Reg core[] = {{"window", game_window}, {NULL, NULL}};

const module window_module = {.core = core, .state_size = sizeof(declared_window)};
