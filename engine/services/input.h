// Input on its way from the host to a tick.
#pragma once

#include <quiver/input.h>

enum { BUTTON_WORDS = QV_BUTTON_COUNT / 64 };

typedef struct button_set {
  uint64_t words[BUTTON_WORDS];
} button_set;

static inline bool button_in(const button_set *set, int button) {
  return set->words[button / 64] >> button % 64 & 1;
}

static inline void button_put(button_set *set, int button, bool in) {
  set->words[button / 64] = (set->words[button / 64] & ~(1ULL << button % 64)) | (uint64_t)in
                                                                                     << button % 64;
}

typedef struct tilt {
  float x, y;
} tilt;

// All that one tick knows of the player: plain data with no padding.
typedef struct input_frame {
  button_set down, pressed;
  float mouse_x, mouse_y;
  tilt sticks[2]; // by qv_stick, after the dead zone
} input_frame;

// What the host has reported. Presses wait in line, so that each gets a tick of its own.
typedef struct input_queue {
  input_frame now; // `pressed` has the buttons with a press waiting
  uint8_t presses[QV_BUTTON_COUNT];
} input_queue;

void input_report_button(input_queue *queue, int button, bool down);
void input_report_stick(input_queue *queue, qv_stick stick, double x, double y);
input_frame input_latch(input_queue *queue);

// NULL for a number that has none.
const char *button_name(int button);
int button_named(const char *name);
