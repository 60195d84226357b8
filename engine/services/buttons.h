// Sets of buttons, and what buttons are called.
#pragma once

#include <quiver/input.h>

enum {
  BUTTON_WORDS = QV_BUTTON_COUNT / 64,
  PAD_BUTTON_COUNT = QV_PAD_RIGHT_STICK_RIGHT - QV_PAD_A + 1,
  BUTTON_TEXT_BYTES = 32, // for a name or a label
};

// USB HID usages.
enum { KEY_A = 4, KEY_D = 7, KEY_S = 22, KEY_W = 26, KEY_RIGHT = 79, KEY_LEFT, KEY_DOWN, KEY_UP };

typedef struct button_set {
  uint64_t words[BUTTON_WORDS];
} button_set;

static inline bool button_in(const button_set *set, int button) {
  return set->words[button / 64] >> button % 64 & 1;
}

static inline void button_put(button_set *set, int button, bool in) {
  uint64_t bit = 1ULL << button % 64;
  set->words[button / 64] = in ? set->words[button / 64] | bit : set->words[button / 64] & ~bit;
}

// The button of the pad that scripts call `number`, for one from QV_PAD_A on. 0 is all of them.
static inline int pad_button(int number, int button) {
  return number ? QV_PAD1_A + (number - 1) * QV_PAD_STRIDE + button - QV_PAD_A : button;
}

// The other way round. Any other button stays as it is, with the number 0.
static inline int pad_number_of(int button) {
  return button < QV_PAD1_A ? 0 : (button - QV_PAD1_A) / QV_PAD_STRIDE + 1;
}

static inline int shared_button_of(int button) {
  return button < QV_PAD1_A ? button : QV_PAD_A + (button - QV_PAD1_A) % QV_PAD_STRIDE;
}

// These two write to `text`, and return it. A number that is no button gives NULL.
const char *button_name(int button, char text[BUTTON_TEXT_BYTES]);
const char *button_label(int button, char text[BUTTON_TEXT_BYTES]); // in English, on a US keyboard

int button_named(const char *name);
