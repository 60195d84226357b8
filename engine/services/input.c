#include "services/input.h"

#include "base/text.h"

#include <math.h>

#define DEAD_ZONE 0.2

// Two thresholds, so that a stick held halfway does not chatter.
#define STICK_PRESSED 0.5f
#define STICK_RELEASED 0.35f

// Enter, Escape, Backspace, Tab and the keypad's Enter. Each is 1 more than its place, in `typed`.
static const int editing_keys[] = {40, 41, 42, 43, 88};
enum { EDITING_KEY_COUNT = sizeof editing_keys / sizeof *editing_keys };

static void set_button(input_queue *queue, int button, bool down) {
  if (down && !button_in(&queue->now.down, button) && queue->presses[button] < UINT8_MAX) {
    queue->presses[button]++;
    button_put(&queue->now.pressed, button, true);
  }
  button_put(&queue->now.down, button, down);
}

// An editing key must keep its place among the letters, however many come between two ticks.
static bool joins_text(input_queue *queue, int button) {
  if (button_in(&queue->held_in_text, button)) return true;
  for (int i = 0; i < EDITING_KEY_COUNT && queue->typed_size < sizeof queue->typed; i++) {
    if (editing_keys[i] != button || button_in(&queue->now.down, button)) continue;
    queue->typed[queue->typed_size++] = (char)(i + 1);
    button_put(&queue->held_in_text, button, true);
    return true;
  }
  return false;
}

void input_report_button(input_queue *queue, int button, bool down, bool typing) {
  int pad = pad_number_of(button), shared = shared_button_of(button);
  if (shared >= QV_PAD_A) {
    input_report_pad_button(queue, pad ? pad - 1 : 0, shared, down);
    return;
  }
  if (!down) button_put(&queue->held_in_text, button, false);
  if (down && (typing || button_in(&queue->held_in_text, button)) && joins_text(queue, button))
    return;
  set_button(queue, button, down);
}

// A shared button is down while any pad holds it.
void input_report_pad_button(input_queue *queue, int pad, int button, bool down) {
  if (button < QV_PAD_A || button >= QV_PAD_A + PAD_BUTTON_COUNT) return;
  uint32_t bit = 1U << (button - QV_PAD_A), *own = &queue->pads[pad].held, any = 0;
  *own = down ? *own | bit : *own & ~bit;
  for (int i = 0; i < QV_MAX_PADS; i++) any |= queue->pads[i].held;
  set_button(queue, button, any & bit);
  if (pad < QV_NAMED_PADS) set_button(queue, pad_button(pad + 1, button), down);
}

static double length_of(tilt t) { return sqrt((double)t.x * t.x + (double)t.y * t.y); }

// The dead zone is round, so that it bends no direction, and the tilt rises from 0 at its edge.
static tilt past_dead_zone(tilt raw) {
  double length = length_of(raw);
  double scale = length > DEAD_ZONE ? (fmin(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
  return scale > 0 ? (tilt){(float)(raw.x * scale), (float)(raw.y * scale)} : (tilt){0};
}

// In the shared stick, the pad that is tilted furthest wins, so an idle one's drift adds nothing.
void input_report_stick(input_queue *queue, int pad, qv_stick stick, tilt raw) {
  tilt furthest = queue->pads[pad].sticks[stick] = raw;
  for (const pad_state *other = queue->pads; other < queue->pads + QV_MAX_PADS; other++)
    if (length_of(other->sticks[stick]) > length_of(furthest)) furthest = other->sticks[stick];
  queue->now.sticks[0][stick] = past_dead_zone(furthest);
  if (pad < QV_NAMED_PADS) queue->now.sticks[pad + 1][stick] = past_dead_zone(raw);

  const float toward[] = {-raw.y, raw.y, -raw.x, raw.x};
  for (int i = 0; i < 4; i++)
    if (toward[i] > STICK_PRESSED || toward[i] < STICK_RELEASED)
      input_report_pad_button(queue, pad, QV_PAD_LEFT_STICK_UP + 4 * (int)stick + i,
                              toward[i] > STICK_PRESSED);
}

size_t input_copy_text(char *to, size_t room, const char *text) {
  size_t length = 0;
  for (const char *end = text + strlen(text), *next = text; text < end; text = next) {
    int32_t code = utf8_take(&next, end);
    size_t size = (size_t)(next - text);
    if (code < ' ' || (code >= 0x7F && code < 0xA0)) continue;
    if (length + size >= room) break;
    memcpy(to + length, text, size);
    length += size;
  }
  if (room) to[length] = '\0';
  return length;
}

void input_report_text(input_queue *queue, const char *text) {
  queue->typed_size += input_copy_text(queue->typed + queue->typed_size,
                                       sizeof queue->typed - queue->typed_size, text);
}

// A tick gets the text up to the first editing key, and then that key.
static void latch_text(input_queue *queue, input_frame *frame, bool typing) {
  const unsigned char *waiting = (const unsigned char *)queue->typed;
  size_t taken = 0;
  while (taken < queue->typed_size && taken < TICK_TEXT_BYTES - 1 && waiting[taken] >= ' ') taken++;
  while (taken < queue->typed_size && (waiting[taken] & 0xC0) == 0x80) taken--;
  if (typing) memcpy(frame->texts[TEXT_TYPED], waiting, taken);
  if (taken < queue->typed_size && waiting[taken] < ' ') {
    int key = editing_keys[waiting[taken++] - 1];
    button_put(&frame->pressed, key, true);
    button_put(&frame->down, key, true);
  }
  memmove(queue->typed, queue->typed + taken, queue->typed_size -= taken);
}

input_frame input_latch(input_queue *queue, bool typing) {
  if (!typing) queue->now.texts[TEXT_COMPOSING][0] = '\0';
  input_frame frame = queue->now;
  for (int word = 0; word < BUTTON_WORDS; word++) {
    frame.down.words[word] |= frame.pressed.words[word];
    for (uint64_t bits = frame.pressed.words[word]; bits; bits &= bits - 1) {
      int button = word * 64 + __builtin_ctzll(bits);
      button_put(&queue->now.pressed, button, --queue->presses[button] > 0);
    }
  }
  if (queue->typed_size) latch_text(queue, &frame, typing);
  return frame;
}

void input_let_go(input_queue *queue) {
  bool fullscreen = button_in(&queue->now.down, BUTTON_FULLSCREEN);
  memset(queue, 0, offsetof(input_queue, labels));
  button_put(&queue->now.down, BUTTON_FULLSCREEN, fullscreen);
}
