// An SDL window with a current OpenGL context.
#pragma once

#include <quiver/engine.h>

#include <SDL.h>

typedef struct window {
  SDL_Window *handle;
  SDL_GLContext context;
  int game_width, game_height; // that it was last sized for
  bool video_started, opengl_es, vsync;
} window;

// On failure the reason is in SDL_GetError. Close the window either way.
bool window_open(window *win, const qv_game_info *game, bool offscreen);
void window_close(window *win);

void window_follow_game(window *win, const qv_game_info *game);

// Where the game's screen lies, in device pixels.
SDL_Rect window_game_area(const window *win, const qv_game_info *game);

// The most frames a second that are worth drawing.
double window_frame_rate(const window *win);

void window_toggle_fullscreen(const window *win);

// The largest rectangle of the game's shape, centred. It is never empty.
static inline SDL_Rect letterbox(int game_width, int game_height, int width, int height) {
  double scale = SDL_min((double)width / game_width, (double)height / game_height);
  int fitted_width = SDL_max((int)(game_width * scale + 0.5), 1);
  int fitted_height = SDL_max((int)(game_height * scale + 0.5), 1);
  return (SDL_Rect){(width - fitted_width) / 2, (height - fitted_height) / 2, fitted_width,
                    fitted_height};
}
