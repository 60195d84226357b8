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
  // A gamepad's buttons go by position on an Xbox pad: A is the lowest of the four.
  QV_PAD_A = QV_KEY_COUNT + 16,
  QV_PAD_B,
  QV_PAD_X,
  QV_PAD_Y,
  QV_PAD_BACK,
  QV_PAD_GUIDE,
  QV_PAD_START,
  QV_PAD_LEFT_STICK,
  QV_PAD_RIGHT_STICK,
  QV_PAD_LEFT_SHOULDER,
  QV_PAD_RIGHT_SHOULDER,
  QV_PAD_UP,
  QV_PAD_DOWN,
  QV_PAD_LEFT,
  QV_PAD_RIGHT,
  QV_PAD_LEFT_TRIGGER,
  QV_PAD_RIGHT_TRIGGER,
  QV_BUTTON_COUNT = 320,
};

typedef enum qv_stick { QV_STICK_LEFT, QV_STICK_RIGHT } qv_stick;

// The button that input.bind calls `name`, such as "space" or "mouse:left", or QV_BUTTON_NONE.
QV_API int qv_button_named(const char *name);

// Each press is seen by exactly one tick, however short it is. Unknown buttons are ignored.
QV_API void qv_set_button(qv_engine *engine, int button, bool down);

// In the game's screen pixels. Values that are not finite are ignored.
QV_API void qv_set_mouse(qv_engine *engine, float x, float y);

// Each axis runs from -1 to 1, with y down. Give it raw: the engine applies the dead zone.
// Unknown sticks, and values that are not finite, are ignored.
QV_API void qv_set_stick(qv_engine *engine, qv_stick stick, float x, float y);

#ifdef __cplusplus
}
#endif
#endif
