#include "services/input.h"

#include <math.h>
#include <string.h>

#define DEAD_ZONE 0.2

void input_report_button(input_queue *queue, int button, bool down) {
  if (down && !button_in(&queue->now.down, button) && queue->presses[button] < UINT8_MAX) {
    queue->presses[button]++;
    button_put(&queue->now.pressed, button, true);
  }
  button_put(&queue->now.down, button, down);
}

// The dead zone is round, so that it bends no direction, and the tilt rises from 0 at its edge.
void input_report_stick(input_queue *queue, qv_stick stick, double x, double y) {
  double length = sqrt(x * x + y * y);
  double scale = length > DEAD_ZONE ? (fmin(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  queue->now.sticks[stick] = scale > 0 ? (tilt){(float)(x * scale), (float)(y * scale)} : (tilt){0};
}

input_frame input_latch(input_queue *queue) {
  input_frame frame = queue->now;
  for (int word = 0; word < BUTTON_WORDS; word++) {
    frame.down.words[word] |= frame.pressed.words[word];
    for (uint64_t bits = frame.pressed.words[word]; bits; bits &= bits - 1) {
      int button = word * 64 + __builtin_ctzll(bits);
      button_put(&queue->now.pressed, button, --queue->presses[button] > 0);
    }
  }
  return frame;
}

// Keys are named for what a US keyboard has at their position.
// clang-format off
static const char *const names[QV_BUTTON_COUNT] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "enter", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\",
    [51] = ";", "'", "`", ",", ".", "/", "capslock",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown",
    "right", "left", "down", "up", "numlock", "kp/", "kp*", "kp-", "kp+", "kpenter",
    "kp1", "kp2", "kp3", "kp4", "kp5", "kp6", "kp7", "kp8", "kp9", "kp0", "kp.",
    [224] = "lctrl", "lshift", "lalt", "lgui", "rctrl", "rshift", "ralt", "rgui",
    [QV_MOUSE_LEFT] = "mouse:left", "mouse:middle", "mouse:right",
    [QV_PAD_A] = "pad:a", "pad:b", "pad:x", "pad:y", "pad:back", "pad:guide", "pad:start",
    "pad:leftstick", "pad:rightstick", "pad:leftshoulder", "pad:rightshoulder",
    "pad:up", "pad:down", "pad:left", "pad:right", "pad:lefttrigger", "pad:righttrigger",
};
// clang-format on

const char *button_name(int button) { return names[button]; }

int button_named(const char *name) {
  if (strcmp(name, "return") == 0) name = "enter"; // as LÖVE and SDL call it
  for (int button = 0; button < QV_BUTTON_COUNT; button++)
    if (names[button] && strcmp(names[button], name) == 0) return button;
  return QV_BUTTON_NONE;
}
