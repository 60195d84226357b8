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
  QV_MOUSE_BACK,
  QV_MOUSE_FORWARD,
  QV_MOUSE_WHEEL_UP, // a press and a release for each notch
  QV_MOUSE_WHEEL_DOWN,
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
  // The engine presses these itself, when a stick is tilted.
  QV_PAD_LEFT_STICK_UP,
  QV_PAD_LEFT_STICK_DOWN,
  QV_PAD_LEFT_STICK_LEFT,
  QV_PAD_LEFT_STICK_RIGHT,
  QV_PAD_RIGHT_STICK_UP,
  QV_PAD_RIGHT_STICK_DOWN,
  QV_PAD_RIGHT_STICK_LEFT,
  QV_PAD_RIGHT_STICK_RIGHT,
  // The same again for each pad that a game can tell apart: "pad1:a" and so on.
  QV_PAD1_A = 320,
  QV_PAD_STRIDE = 32,
  QV_NAMED_PADS = 4,
  QV_BUTTON_COUNT = QV_PAD1_A + QV_NAMED_PADS * QV_PAD_STRIDE,
};

enum { QV_MAX_PADS = 8, QV_MAX_LABEL_BYTES = 15 };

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

// The same for one of several gamepads, which count from 0; the functions above report pad 0. The
// engine joins them all into the game's "pad:" buttons. `button` is one from QV_PAD_A on.
QV_API void qv_set_pad_button(qv_engine *engine, int pad, int button, bool down);
QV_API void qv_set_pad_stick(qv_engine *engine, int pad, qv_stick stick, float x, float y);

// Text that the user has typed, and what an input method has not finished yet, in UTF-8. Both are
// ignored unless qv_game_info.typing is set. Keep the input method off until then, or it will take
// the game's keys. While Backspace is held, release and press it for each repeat.
QV_API void qv_type_text(qv_engine *engine, const char *text);
QV_API void qv_set_composing(qv_engine *engine, const char *text);

// What a key is called on the user's layout, for input.label. "" brings the US name back.
QV_API void qv_set_key_label(qv_engine *engine, int key, const char *label);

// Whether the host's window fills the screen, for game.window.
QV_API void qv_set_fullscreen(qv_engine *engine, bool fullscreen);

#ifdef __cplusplus
}
#endif
#endif
