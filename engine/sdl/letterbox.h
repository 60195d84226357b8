// Where the game's screen lies in a window.
#pragma once

#include <SDL.h>

// The largest rectangle of the game's shape, centred. It is never empty.
static inline SDL_Rect letterbox(int game_width, int game_height, int width, int height) {
  double scale = SDL_min((double)width / game_width, (double)height / game_height);
  int fitted_width = SDL_max((int)(game_width * scale + 0.5), 1);
  int fitted_height = SDL_max((int)(game_height * scale + 0.5), 1);
  return (SDL_Rect){(width - fitted_width) / 2, (height - fitted_height) / 2, fitted_width,
                    fitted_height};
}
