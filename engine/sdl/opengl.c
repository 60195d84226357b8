#include "sdl/opengl.h"

#include <SDL.h>

static void *find(const char *name, bool *complete) {
  void *function = SDL_GL_GetProcAddress(name);
  if (!function) {
    SDL_SetError("the graphics driver lacks %s", name);
    *complete = false;
  }
  return function;
}

bool opengl_load(opengl *gl) {
  bool complete = true;
#define LOAD(name) gl->name = (__typeof__(gl->name))find("gl" #name, &complete);
  OPENGL_FUNCTIONS(LOAD)
#undef LOAD
  return complete;
}
