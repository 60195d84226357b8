// A window, a renderer, input and sound for one engine. Link quiver::sdl; a host needs no SDL
// header.
//
//   qv_sdl *sdl = qv_sdl_create(engine);
//   if (!qv_sdl_open(sdl, NULL)) puts(qv_sdl_error(sdl));
//   qv_sdl_play(sdl);
//   for (int due = qv_sdl_wait(sdl); qv_sdl_poll(sdl); due = qv_sdl_wait(sdl)) {
//     while (due--) {
//       qv_tick(engine);
//       qv_sdl_play(sdl);
//     }
//     qv_draw(engine, qv_sdl_draw_desc(sdl));
//     qv_sdl_present(sdl);
//   }
//   qv_sdl_destroy(sdl);
//
// SDL has one video driver and one event queue, so open one at a time, on the main thread.
// A function that returns false leaves the reason in qv_sdl_error. Given NULL, each one fails.
#ifndef QUIVER_SDL_H
#define QUIVER_SDL_H

#include <quiver/draw.h>
#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qv_sdl qv_sdl;

// Zeroed members mean the default.
typedef struct qv_sdl_desc {
  bool offscreen;         // no window, sound or need for a display, for qv_sdl_screenshot
  uint64_t function_keys; // bit N keeps the key FN from the game, for qv_sdl_function_key
  uint64_t reserved[14];
} qv_sdl_desc;

// Returns NULL if memory is short. `engine` must outlive the result.
QV_API qv_sdl *qv_sdl_create(qv_engine *engine);

// Closes the window and frees everything. Accepts NULL.
QV_API void qv_sdl_destroy(qv_sdl *sdl);

// Opens a window with the title and size of the game, so load that first. `desc` may be NULL.
// Fails if there is no display, or neither OpenGL 3.3 nor OpenGL ES 3.0; it may be tried again.
QV_API bool qv_sdl_open(qv_sdl *sdl, const qv_sdl_desc *desc);

// Why the last call that failed did. Never NULL; valid until the next call on `sdl`.
QV_API const char *qv_sdl_error(const qv_sdl *sdl);

// Sleeps until the next frame, unless vsync did, and returns how many ticks are due: perhaps none,
// and only a few however long the host stalled.
QV_API int qv_sdl_wait(qv_sdl *sdl);

// Gives the keyboard, mouse and gamepads to the engine, but for the keys that the host has kept
// and F11, which switches fullscreen. Returns false if the user closed the window or it is not
// open.
QV_API bool qv_sdl_poll(qv_sdl *sdl);

// How a key that the host has kept stood in the last poll. A tap may be pressed and not down.
enum { QV_SDL_KEY_DOWN = 1, QV_SDL_KEY_PRESSED = 2, QV_SDL_KEY_REPEATED = 4 };
QV_API unsigned qv_sdl_function_key(const qv_sdl *sdl, int number);

// Keeps the keyboard or the mouse's buttons and wheel from the game, from the next poll on, as for
// a console. `devices` is a sum of these, or 0 to give both back. Once this has been called, a poll
// ends at a kept function key, so that the host can answer that before the keys that follow.
enum { QV_SDL_KEYBOARD = 1, QV_SDL_MOUSE = 2 };
QV_API void qv_sdl_keep(qv_sdl *sdl, unsigned devices);

typedef enum qv_sdl_event_kind {
  QV_SDL_TEXT,  // typed or pasted
  QV_SDL_KEY,   // pressed or repeated
  QV_SDL_CLICK, // of the left button
  QV_SDL_WHEEL,
} qv_sdl_event_kind;

typedef struct qv_sdl_event {
  qv_sdl_event_kind kind;
  const char *text;    // UTF-8, or SDL's name for the key, such as "Return", "Left" or "A"
  bool control, shift; // Command counts as Control
  float x, y;          // of the mouse, in the game's screen pixels
  int notches;         // of the wheel; up is positive
} qv_sdl_event;

// What the kept devices did in the last poll, in order; NULL past the last. Valid until the next.
QV_API const qv_sdl_event *qv_sdl_event_at(const qv_sdl *sdl, uint32_t index);

// Gives the window the game's title and icon, and its size if that has changed, as after a reload.
QV_API void qv_sdl_follow_game(qv_sdl *sdl);

// Plays the engine's sound list, so call it after opening and after each tick. Where there is no
// sound device it does nothing. It fails once for a file that it cannot decode; the rest plays on.
QV_API bool qv_sdl_play(qv_sdl *sdl);

// What to give qv_draw for this frame. Valid until this function is called again. It has a large
// frame built in the graphics driver's memory; to read the quads yourself, clear `place_quads` in
// a copy.
QV_API const qv_draw_desc *qv_sdl_draw_desc(qv_sdl *sdl);

// Shows the engine's draw list, as large as fits the window, between black bars. This and the
// next fail for a frame that some other `place_quads` has placed.
QV_API bool qv_sdl_present(qv_sdl *sdl);

// Writes the engine's draw list to a PNG file of the game's size.
QV_API bool qv_sdl_screenshot(qv_sdl *sdl, const char *path);

// Shows an error in a message box, and waits for the user to close it. It needs no qv_sdl, and
// fails where there is no display.
QV_API bool qv_sdl_alert(const char *title, const char *text);

#ifdef __cplusplus
}
#endif
#endif
