// Input on its way from the host to a tick.
#pragma once

#include "services/buttons.h"

enum {
  TICK_TEXT_BYTES = 128,
  WAITING_TEXT_BYTES = 4096,
  // No button: it is down while the host says that its window fills the screen.
  BUTTON_FULLSCREEN = QV_BUTTON_COUNT - 1,
};

typedef struct tilt {
  float x, y;
} tilt;

typedef enum text_kind { TEXT_TYPED, TEXT_COMPOSING, TEXT_KIND_COUNT } text_kind;

// All that one tick knows of the player: plain data with no padding.
typedef struct input_frame {
  button_set down, pressed;
  float mouse_x, mouse_y;
  tilt sticks[1 + QV_NAMED_PADS][2]; // by pad number and qv_stick, after the dead zone
  char texts[TEXT_KIND_COUNT][TICK_TEXT_BYTES];
} input_frame;

typedef struct pad_state {
  uint32_t held;  // a bit for each button, from QV_PAD_A
  tilt sticks[2]; // as they were reported
} pad_state;

// What the host has reported. Presses wait in line, so that each gets a tick of its own.
typedef struct input_queue {
  input_frame now; // `pressed` has the buttons with a press waiting
  uint8_t presses[QV_BUTTON_COUNT];
  pad_state pads[QV_MAX_PADS];
  char typed[WAITING_TEXT_BYTES]; // with a control character for each editing key among it
  size_t typed_size;
  button_set held_in_text;                           // editing keys whose press went there
  char labels[QV_KEY_COUNT][QV_MAX_LABEL_BYTES + 1]; // last, for input_let_go
} input_queue;

// `typing` is whether the game takes text. A pad counts from 0.
void input_report_button(input_queue *queue, int button, bool down, bool typing);
void input_report_pad_button(input_queue *queue, int pad, int button, bool down);
void input_report_stick(input_queue *queue, int pad, qv_stick stick, tilt raw);
void input_report_text(input_queue *queue, const char *text);
input_frame input_latch(input_queue *queue, bool typing);

// Forgets all but what the host has said of its keyboard and window.
void input_let_go(input_queue *queue);

// Copies the whole characters that fit, less control characters and broken ones, and a zero.
// Returns the length.
size_t input_copy_text(char *to, size_t room, const char *text);
