// The built-in fields that are stored as columns of floats.
#pragma once

#include <stdbool.h>

// The state hash follows this order, so new fields go at the end of their part.
typedef enum field {
  FIELD_X,
  FIELD_Y,
  FIELD_VX,
  FIELD_VY,
  FIELD_ANGLE, // with the speed, may lag behind vx and vy: see velocity.h
  FIELD_SPEED,
  FIELD_LIFETIME,
  FIELD_ROTATION,
  FIELD_SCALE,
  FIELD_SPRITE, // an image id, or 0 to draw the body's shape
  FIELD_FRAME,  // the frame shown at age 0, counting from 1
  FIELD_FLIP_X, // flags are 0 or 1
  FIELD_COLOR,  // 0xRRGGBB, which a float holds exactly
  FIELD_ALPHA,
  FIELD_Z,
  FIELD_VISIBLE,
  FIELD_COLLIDES,
  FIELD_RADIUS,
  FIELD_LENGTH, // above 0: a capsule
  FIELD_WIDTH,  // either above 0: a box
  FIELD_HEIGHT,
  FIELD_ACCEL,
  FIELD_DRAG,
  FIELD_MIN_SPEED,
  FIELD_MAX_SPEED,
  FIELD_TURN,
  FIELD_GRAVITY,
  FIELD_SPIN,
  WRITABLE_FIELD_COUNT,

  // Where this tick's path began, in the world. A jump moves it too.
  FIELD_START_X = WRITABLE_FIELD_COUNT,
  FIELD_START_Y,
  FIELD_START_ANGLE, // only in pools with capsules
  // Only in pools with children: see pool_world_field.
  FIELD_WORLD_X,
  FIELD_WORLD_Y,
  FIELD_WORLD_ANGLE,
  FIELD_WORLD_ROTATION,
  FIELD_WORLD_SCALE,
  FIELD_WORLD_ALPHA,
  FIELD_WORLD_VISIBLE,
  FIELD_COUNT
} field;

static inline bool field_sizes_body(field f) {
  return f == FIELD_SCALE || (f >= FIELD_RADIUS && f <= FIELD_HEIGHT);
}

typedef enum field_kind {
  KIND_NUMBER,
  KIND_SIZE,  // not negative
  KIND_LIMIT, // not negative, and infinite for none
  KIND_FLAG,
  KIND_COLOR,
  KIND_FRAME,
  KIND_SPRITE,
} field_kind;

typedef struct field_info {
  const char *name;
  field_kind kind;
  float initial;
} field_info;

extern const field_info field_infos[WRITABLE_FIELD_COUNT];

// Whether a field of this kind can hold the number.
bool field_accepts(field_kind kind, double value);

// What it can hold, to follow "must be".
const char *field_expectation(field_kind kind);
