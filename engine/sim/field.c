#include "sim/field.h"

#include <float.h>
#include <math.h>

const field_info field_infos[WRITABLE_FIELD_COUNT] = {
    [FIELD_X] = {"x", KIND_NUMBER, 0},
    [FIELD_Y] = {"y", KIND_NUMBER, 0},
    [FIELD_VX] = {"vx", KIND_NUMBER, 0},
    [FIELD_VY] = {"vy", KIND_NUMBER, 0},
    [FIELD_ANGLE] = {"angle", KIND_NUMBER, 0},
    [FIELD_SPEED] = {"speed", KIND_NUMBER, 0},
    [FIELD_LIFETIME] = {"lifetime", KIND_LIMIT, INFINITY},
    [FIELD_ROTATION] = {"rotation", KIND_NUMBER, 0},
    [FIELD_SCALE] = {"scale", KIND_SIZE, 1},
    [FIELD_SPRITE] = {"sprite", KIND_SPRITE, 0},
    [FIELD_FRAME] = {"frame", KIND_FRAME, 1},
    [FIELD_FLIP_X] = {"flip_x", KIND_FLAG, 0},
    [FIELD_COLOR] = {"color", KIND_COLOR, 0xFFFFFF},
    [FIELD_ALPHA] = {"alpha", KIND_NUMBER, 1},
    [FIELD_Z] = {"z", KIND_NUMBER, 0},
    [FIELD_VISIBLE] = {"visible", KIND_FLAG, 1},
    [FIELD_COLLIDES] = {"collides", KIND_FLAG, 1},
    [FIELD_RADIUS] = {"radius", KIND_SIZE, 0},
    [FIELD_LENGTH] = {"length", KIND_SIZE, 0},
    [FIELD_WIDTH] = {"width", KIND_SIZE, 0},
    [FIELD_HEIGHT] = {"height", KIND_SIZE, 0},
    [FIELD_ACCEL] = {"accel", KIND_NUMBER, 0},
    [FIELD_DRAG] = {"drag", KIND_SIZE, 0},
    [FIELD_MIN_SPEED] = {"min_speed", KIND_NUMBER, 0},
    [FIELD_MAX_SPEED] = {"max_speed", KIND_LIMIT, INFINITY},
    [FIELD_TURN] = {"turn", KIND_NUMBER, 0},
    [FIELD_GRAVITY] = {"gravity", KIND_NUMBER, 0},
    [FIELD_SPIN] = {"spin", KIND_NUMBER, 0},
};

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
  };
  return expectations[kind];
}
