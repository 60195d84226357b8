#include "sim/field.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

#define FIELD_INFO(constant, ...) {__VA_ARGS__},
const field_info field_infos[FIELD_COUNT] = {FIELDS(FIELD_INFO)};

static bool is_whole_between(double value, double low, double high) {
  return value >= low && value <= high && value == (int)value;
}

bool field_accepts(field_kind kind, double value) {
  switch (kind) {
  case KIND_NUMBER: return fabs(value) <= FLT_MAX;
  case KIND_SIZE: return value >= 0 && value <= FLT_MAX;
  case KIND_LIMIT: return value >= 0;
  case KIND_COLOR: return is_whole_between(value, 0, 0xFFFFFF);
  case KIND_FRAME: return is_whole_between(value, 1, 0xFFFFFF);
  default: return false;
  }
}

const char *field_expectation(field_kind kind) {
  static const char *const expectations[] = {
      [KIND_NUMBER] = "a finite number",
      [KIND_SIZE] = "a finite number, 0 or more",
      [KIND_LIMIT] = "a number, 0 or more",
      [KIND_FLAG] = "true or false",
      [KIND_COLOR] = "a colour from 0x000000 to 0xFFFFFF",
      [KIND_FRAME] = "a whole number, 1 or more",
      [KIND_SPRITE] = "an image's name, or nil for none",
      [KIND_ANIMATION] = "an animation's name, or nil for none",
      [KIND_BLEND] = "'alpha' or 'add'",
  };
  return expectations[kind];
}
