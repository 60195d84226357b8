#include "runtime/replay/format.h"

#include <math.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const struct layout {
  int number_bytes;
  bool has_name, has_data;
} layouts[RECORD_KIND_END] = {
    [RECORD_START] = {8, true, false},   [RECORD_ARGUMENT] = {0, true, false},
    [RECORD_SCRIPT] = {8, true, false},  [RECORD_BUTTON] = {2, false, false},
    [RECORD_AXIS] = {5, false, false},   [RECORD_READ] = {1, true, true},
    [RECORD_WRITE] = {1, true, true},    [RECORD_HASH] = {4, false, false},
    [RECORD_FAILURE] = {1, true, false}, [RECORD_TEXT] = {1, true, false},
    [RECORD_ANSWER] = {0, true, true},
};

enum { TEXT_OVERHEAD = 5 }; // the size before it, and a zero after

uint64_t little_endian_get(const uint8_t *from, int bytes) {
  uint64_t value = 0;
  for (int i = 0; i < bytes; i++) value |= (uint64_t)from[i] << 8 * i;
  return value;
}

void little_endian_put(uint8_t *to, int bytes, uint64_t value) {
  for (int i = 0; i < bytes; i++) to[i] = (uint8_t)(value >> 8 * i);
}

uint64_t script_digest(const qv_file *file) { return XXH3_64bits(file->data, file->size); }

float *input_axis(input_frame *input, int axis) {
  if (axis < 2) return axis ? &input->mouse_y : &input->mouse_x;
  tilt *stick = &input->sticks[(axis - 2) / 4][(axis - 2) / 2 % 2];
  return axis % 2 ? &stick->y : &stick->x;
}

size_t record_size(const record *r) {
  const struct layout *layout = &layouts[r->kind];
  return 1 + (size_t)layout->number_bytes +
         (layout->has_name ? TEXT_OVERHEAD + strlen(r->name) : 0) +
         (layout->has_data ? TEXT_OVERHEAD + r->data_size : 0);
}

static uint8_t *encode_text(uint8_t *to, const char *text, size_t size) {
  little_endian_put(to, 4, size);
  if (size) memcpy(to + 4, text, size);
  to[4 + size] = 0;
  return to + TEXT_OVERHEAD + size;
}

void record_encode(const record *r, uint8_t *to) {
  const struct layout *layout = &layouts[r->kind];
  *to++ = (uint8_t)r->kind;
  little_endian_put(to, layout->number_bytes, r->number);
  to += layout->number_bytes;
  if (layout->has_name) to = encode_text(to, r->name, strlen(r->name));
  if (layout->has_data) encode_text(to, r->data, r->data_size);
}

static const char *decode_text(const uint8_t *bytes, size_t size, size_t *at, size_t *length) {
  if (size - *at < TEXT_OVERHEAD) return NULL;
  *length = little_endian_get(bytes + *at, 4);
  const char *text = (const char *)bytes + *at + 4;
  if (*length > size - *at - TEXT_OVERHEAD || text[*length]) return NULL;
  *at += TEXT_OVERHEAD + *length;
  return text;
}

// The simulation trusts its input to be what a host could have given.
static bool is_valid_axis(uint64_t number) {
  uint32_t axis = (uint32_t)(number >> 32), bits = (uint32_t)number;
  float value;
  memcpy(&value, &bits, sizeof value);
  return axis < INPUT_AXIS_COUNT && isfinite(value) && (axis < 2 || fabsf(value) <= 1);
}

static bool is_in_range(const record *r) {
  switch (r->kind) {
  case RECORD_BUTTON: return flipped_button(r->number) < QV_BUTTON_COUNT;
  case RECORD_TEXT: return r->number < TEXT_KIND_COUNT;
  case RECORD_AXIS: return is_valid_axis(r->number);
  case RECORD_READ:
  case RECORD_WRITE: return r->number <= SAVE_NO_MEMORY;
  case RECORD_FAILURE: return r->number <= RUN_FINISH;
  default: return true;
  }
}

bool record_decode(const uint8_t *bytes, size_t size, size_t *at, record *r) {
  if (*at >= size || bytes[*at] < RECORD_START || bytes[*at] >= RECORD_KIND_END) return false;
  *r = (record){.kind = bytes[*at], .name = "", .data = ""};
  const struct layout *layout = &layouts[r->kind];
  size_t next = *at + 1 + (size_t)layout->number_bytes, name_size;
  if (next > size) return false;
  r->number = little_endian_get(bytes + *at + 1, layout->number_bytes);
  if (layout->has_name) r->name = decode_text(bytes, size, &next, &name_size);
  if (layout->has_data) r->data = decode_text(bytes, size, &next, &r->data_size);
  if (!r->name || !r->data || !is_in_range(r)) return false;
  *at = next;
  return true;
}
