// An SDL window with a current OpenGL context.
#pragma once

#include "front/letterbox.h"
#include "front/opengl.h"

#include <SDL.h>

typedef struct window {
  SDL_Window *handle;
  SDL_GLContext context;
  opengl gl;
  int game_width, game_height; // that it was last sized for
  bool pixels;
  bool video_started, offscreen, opengl_es, vsync;
  uint32_t fullscreen_requests, scale_requests; // that it has granted
  bool typing, hides_cursor;
} window;

// On failure the reason is in SDL_GetError. Close the window either way.
bool window_open(window *win, qv_engine *engine, bool offscreen);
void window_close(window *win);

void window_follow_game(window *win, qv_engine *engine);

// Does what game.window and input.typing have asked for.
void window_grant_requests(window *win, const qv_game_info *game);

// Where the game's screen lies, in device pixels.
rectangle window_game_area(const window *win, const qv_game_info *game);

// Where a point that SDL gives for the mouse lies on the game's screen.
point window_game_point(const window *win, const qv_game_info *game, int x, int y);

// The most frames a second that are worth drawing.
double window_frame_rate(const window *win);

bool window_is_fullscreen(const window *win);
void window_set_fullscreen(const window *win, bool fullscreen);
