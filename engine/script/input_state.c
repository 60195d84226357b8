#include "script/input_state.h"

#include <math.h>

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
