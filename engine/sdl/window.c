#include "sdl/window.h"

#include <quiver/pack.h>

#include <string.h>

// Where SDL's offscreen driver has no OpenGL, a window that stays hidden does instead.
#if defined(_WIN32) || defined(__APPLE__)
#define OFFSCREEN_DRIVER NULL
#else
#define OFFSCREEN_DRIVER "offscreen"
#endif

static bool start_video(window *win, bool offscreen) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // or Windows would stretch a blurred picture
  SDL_SetHint("SDL_IME_SHOW_UI", "1");         // an input method's list of candidates
  win->video_started = SDL_VideoInit(offscreen ? OFFSCREEN_DRIVER : NULL) == 0;
  if (!win->video_started) return false;

  // Without a display SDL falls back on a driver whose windows nobody can see.
  const char *driver = SDL_GetCurrentVideoDriver();
  if (!offscreen && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)) {
    SDL_SetError("there is no display");
    return false;
  }
  return true;
}

// The game's size times its scale, or less on a desktop too small for that. A pixel game with no
// scale is enlarged to fill most of the desktop.
static rectangle fitting_size(const qv_game_info *game) {
  double scale = game->window_scale > 0 ? game->window_scale : 1;
  rectangle wanted = {.w = (int)ceil(game->width * scale), .h = (int)ceil(game->height * scale)};
  SDL_Rect desktop;
  if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) return wanted;
  rectangle enlarged = letterbox(game, desktop.w * 4 / 5, desktop.h * 4 / 5);
  if (game->pixels && game->window_scale == 0 && enlarged.w > game->width) return enlarged;
  if (wanted.w <= desktop.w && wanted.h <= desktop.h) return wanted;
  return letterbox(game, desktop.w * 9 / 10, desktop.h * 9 / 10);
}

static bool create_with_context(window *win, const qv_game_info *game, bool opengl_es) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      opengl_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, opengl_es ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  rectangle size = fitting_size(game);
  Uint32 flags =
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
  win->opengl_es = opengl_es;
  win->game_width = game->width;
  win->game_height = game->height;
  win->pixels = game->pixels;
  win->handle = SDL_CreateWindow(game->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 size.w, size.h, flags);
  if (!win->handle) return false;
  win->context = SDL_GL_CreateContext(win->handle);
  if (win->context) return true;
  SDL_DestroyWindow(win->handle);
  win->handle = NULL;
  return false;
}

static void *find_function(const char *name, bool *complete) {
  void *function = SDL_GL_GetProcAddress(name);
  if (!function) {
    SDL_SetError("the graphics driver lacks %s", name);
    *complete = false;
  }
  return function;
}

static bool load_opengl(opengl *gl) {
  bool complete = true;
#define LOAD(name) gl->name = (__typeof__(gl->name))find_function("gl" #name, &complete);
  OPENGL_FUNCTIONS(LOAD)
  OPENGL_MAPPING_FUNCTIONS(LOAD)
#undef LOAD
  return complete;
}

static void set_icon(const window *win, qv_engine *engine) {
  enum { SIDE = 128 };
  SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32);
  if (icon && qv_game_icon(engine, SIDE, icon->pixels)) SDL_SetWindowIcon(win->handle, icon);
  SDL_FreeSurface(icon);
}

bool window_open(window *win, qv_engine *engine, bool offscreen) {
  const qv_game_info *game = qv_game(engine);
  if (!start_video(win, offscreen)) return false;
  if (!create_with_context(win, game, false) && !create_with_context(win, game, true)) {
    char reason[256];
    SDL_strlcpy(reason, SDL_GetError(), sizeof reason);
    SDL_SetError("OpenGL 3.3 or OpenGL ES 3.0 is needed (%s)", reason);
    return false;
  }
  if (!load_opengl(&win->gl)) return false;
  win->offscreen = offscreen;
  if (offscreen) return true;
  win->scale_requests = game->scale_requests;
  set_icon(win, engine);
  SDL_ShowWindow(win->handle);
  win->vsync = SDL_GL_SetSwapInterval(1) == 0;
  SDL_StopTextInput(); // or an input method may swallow the keys
  return true;
}

void window_close(window *win) {
  if (win->context) SDL_GL_DeleteContext(win->context);
  if (win->handle) SDL_DestroyWindow(win->handle);
  if (win->video_started) SDL_VideoQuit();
  *win = (window){0};
}

static void resize(const window *win, const qv_game_info *game) {
  rectangle size = fitting_size(game);
  SDL_SetWindowSize(win->handle, size.w, size.h);
}

void window_follow_game(window *win, qv_engine *engine) {
  set_icon(win, engine);
  const qv_game_info *game = qv_game(engine);
  SDL_SetWindowTitle(win->handle, game->title);
  if (game->width == win->game_width && game->height == win->game_height &&
      game->pixels == win->pixels)
    return;
  win->game_width = game->width;
  win->game_height = game->height;
  win->pixels = game->pixels;
  resize(win, game);
}

void window_grant_requests(window *win, const qv_game_info *game) {
  if (win->fullscreen_requests != game->fullscreen_requests)
    window_set_fullscreen(win, game->fullscreen);
  if (win->scale_requests != game->scale_requests) resize(win, game);
  if (win->hides_cursor != game->hides_cursor) SDL_ShowCursor(!game->hides_cursor);
  if (win->typing != game->typing) (game->typing ? SDL_StartTextInput : SDL_StopTextInput)();
  win->fullscreen_requests = game->fullscreen_requests;
  win->scale_requests = game->scale_requests;
  win->hides_cursor = game->hides_cursor;
  win->typing = game->typing;
}

rectangle window_game_area(const window *win, const qv_game_info *game) {
  int width, height;
  SDL_GL_GetDrawableSize(win->handle, &width, &height);
  return letterbox(game, width, height);
}

// The mouse is in the window's units, which on a high-DPI display are not its pixels.
point window_game_point(const window *win, const qv_game_info *game, int x, int y) {
  int width, height, device_width, device_height;
  SDL_GetWindowSize(win->handle, &width, &height);
  SDL_GL_GetDrawableSize(win->handle, &device_width, &device_height);
  return game_point(game, (float)x * device_width / width, (float)y * device_height / height,
                    device_width, device_height);
}

double window_frame_rate(const window *win) {
  SDL_DisplayMode mode;
  if (!win->vsync || SDL_GetWindowFlags(win->handle) & SDL_WINDOW_MINIMIZED ||
      SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(win->handle), &mode) != 0)
    return QV_TICK_RATE;
  // Some drivers accept vsync and ignore it. A limit just above the display's rate, which SDL
  // rounds, holds those back and is never reached by the others.
  return (mode.refresh_rate > 0 ? mode.refresh_rate : QV_TICK_RATE) + 1;
}

bool window_is_fullscreen(const window *win) {
  return SDL_GetWindowFlags(win->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_set_fullscreen(const window *win, bool fullscreen) {
  SDL_SetWindowFullscreen(win->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
