// Giving the game its input. Report changes as they come; the next tick latches them.
#ifndef QUIVER_INPUT_H
#define QUIVER_INPUT_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

// A key is its USB HID usage, which names a position and equals SDL's scancode.
enum {
  QV_BUTTON_NONE = 0,
  QV_KEY_COUNT = 256,
  QV_MOUSE_LEFT = QV_KEY_COUNT,
  QV_MOUSE_MIDDLE,
  QV_MOUSE_RIGHT,
  QV_BUTTON_COUNT = 320,
};

// The button that input.bind calls `name`, such as "space" or "mouse:left", or QV_BUTTON_NONE.
QV_API int qv_button_named(const char *name);

// Each press is seen by exactly one tick, however short it is. Unknown buttons are ignored.
QV_API void qv_set_button(qv_engine *engine, int button, bool down);

// In the game's screen pixels. Values that are not finite are ignored.
QV_API void qv_set_mouse(qv_engine *engine, float x, float y);

#ifdef __cplusplus
}
#endif
#endif
