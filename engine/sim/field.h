// The built-in fields. Each is one row of one table; docs/extending.md says how to add one.
#pragma once

#include <stdbool.h>

// Those before KIND_LINK are floats that a script can write and a type can give a default.
typedef enum field_kind {
  KIND_NUMBER,
  KIND_SIZE,      // not negative
  KIND_LIMIT,     // not negative, and infinite for none
  KIND_FLAG,      // 0 or 1
  KIND_COLOR,     // 0xRRGGBB, which a float holds exactly
  KIND_FRAME,     // the one shown at age 0, counting from 1
  KIND_SPRITE,    // a sprite's id, or 0 to draw the body's shape
  KIND_ANIMATION, // one of the pool's, or 0 for none
  KIND_BLEND,     // 0 for "alpha" and 1 for "add"
  KIND_LINK,      // another object
  KIND_DERIVED,   // the engine works it out; one with no name is hidden from scripts
} field_kind;

typedef enum field_flag {
  FLAG_DENSE = 1,     // it always has a column
  FLAG_POSE = 2,      // a write moves the object's children
  FLAG_BODY = 4,      // a write changes the body, so contacts are checked again
  FLAG_STEERS = 8,    // a pool is steered if any object departs from the initial value
  FLAG_WORLD = 16,    // it has a column in pools with children: see pool_world_field
  FLAG_UNHASHED = 32, // games could set it before it was a field, and keep their hashes
} field_flag;

// The id goes into the state hash, and so into replays: never change one, or use one again. The
// first six rows keep their order, as do the links. The angle and the speed may lag behind vx and
// vy: see velocity.h. START_ is where this tick's path began, in the world; a jump moves it too.
// animation.h and trail.h explain the other hidden ones.
// clang-format off
#define FIELDS(ROW) /* name             kind          initial   id  flags */            \
  ROW(X,              "x",           KIND_NUMBER,  0,         1, FLAG_DENSE | FLAG_POSE)\
  ROW(Y,              "y",           KIND_NUMBER,  0,         2, FLAG_DENSE | FLAG_POSE)\
  ROW(VX,             "vx",          KIND_NUMBER,  0,         3, FLAG_DENSE | FLAG_POSE)\
  ROW(VY,             "vy",          KIND_NUMBER,  0,         4, FLAG_DENSE | FLAG_POSE)\
  ROW(ANGLE,          "angle",       KIND_NUMBER,  0,         5, FLAG_DENSE | FLAG_POSE)\
  ROW(SPEED,          "speed",       KIND_NUMBER,  0,         6, FLAG_DENSE)            \
  ROW(LIFETIME,       "lifetime",    KIND_LIMIT,   INFINITY,  7, 0)                     \
  ROW(ROTATION,       "rotation",    KIND_NUMBER,  0,         8, FLAG_POSE)             \
  ROW(SCALE,          "scale",       KIND_SIZE,    1,         9, FLAG_POSE | FLAG_BODY) \
  ROW(SPRITE,         "sprite",      KIND_SPRITE,  0,        10, 0)                     \
  ROW(FRAME,          "frame",       KIND_FRAME,   1,        11, 0)                     \
  ROW(FLIP_X,         "flip_x",      KIND_FLAG,    0,        12, 0)                     \
  ROW(COLOR,          "color",       KIND_COLOR,   0xFFFFFF, 13, 0)                     \
  ROW(ALPHA,          "alpha",       KIND_NUMBER,  1,        14, FLAG_POSE)             \
  ROW(Z,              "z",           KIND_NUMBER,  0,        15, 0)                     \
  ROW(VISIBLE,        "visible",     KIND_FLAG,    1,        16, FLAG_POSE)             \
  ROW(COLLIDES,       "collides",    KIND_FLAG,    1,        17, 0)                     \
  ROW(RADIUS,         "radius",      KIND_SIZE,    0,        18, FLAG_BODY)             \
  ROW(LENGTH,         "length",      KIND_SIZE,    0,        19, FLAG_BODY)             \
  ROW(WIDTH,          "width",       KIND_SIZE,    0,        20, FLAG_BODY)             \
  ROW(HEIGHT,         "height",      KIND_SIZE,    0,        21, FLAG_BODY)             \
  ROW(ACCEL,          "accel",       KIND_NUMBER,  0,        22, FLAG_STEERS)           \
  ROW(DRAG,           "drag",        KIND_SIZE,    0,        23, FLAG_STEERS)           \
  ROW(MIN_SPEED,      "min_speed",   KIND_NUMBER,  0,        24, FLAG_STEERS)           \
  ROW(MAX_SPEED,      "max_speed",   KIND_LIMIT,   INFINITY, 25, FLAG_STEERS)           \
  ROW(TURN,           "turn",        KIND_NUMBER,  0,        26, FLAG_STEERS)           \
  ROW(GRAVITY,        "gravity",     KIND_NUMBER,  0,        27, FLAG_STEERS)           \
  ROW(SPIN,           "spin",        KIND_NUMBER,  0,        28, FLAG_STEERS)           \
  ROW(FLIP_Y,         "flip_y",      KIND_FLAG,    0,        38, 0)                     \
  ROW(ANIMATION,      "animation",   KIND_ANIMATION, 0,      39, 0)                     \
  ROW(SCALE_X,        "scale_x",     KIND_NUMBER,   1,      40, 0)                      \
  ROW(SCALE_Y,        "scale_y",     KIND_NUMBER,   1,      41, 0)                      \
  ROW(PIVOT_X,        "pivot_x",     KIND_NUMBER,   0.5f,   42, 0)                      \
  ROW(PIVOT_Y,        "pivot_y",     KIND_NUMBER,   0.5f,   43, 0)                      \
  ROW(FLASH,          "flash",       KIND_NUMBER,   0,      44, 0)                      \
  ROW(BLEND,          "blend",       KIND_BLEND,    0,      45, FLAG_UNHASHED)          \
  ROW(TARGET,         "target",      KIND_LINK,    0,        29, 0)                     \
  ROW(OWNER,          "owner",       KIND_LINK,    0,        30, 0)                     \
  ROW(PARENT,         "parent",      KIND_LINK,    0,        31, 0)                     \
  ROW(AGE,            "age",         KIND_DERIVED, 0,        32, 0)                     \
  ROW(TYPE,           "type",        KIND_DERIVED, 0,        33, 0)                     \
  ROW(DATA,           "data",        KIND_DERIVED, 0,        34, 0)                     \
  ROW(WORLD_X,        "world_x",     KIND_DERIVED, 0,        35, FLAG_WORLD)            \
  ROW(WORLD_Y,        "world_y",     KIND_DERIVED, 0,        36, FLAG_WORLD)            \
  ROW(WORLD_ANGLE,    "world_angle", KIND_DERIVED, 0,        37, FLAG_WORLD)            \
  ROW(WORLD_ROTATION, NULL,          KIND_DERIVED, 0,         0, FLAG_WORLD)            \
  ROW(WORLD_SCALE,    NULL,          KIND_DERIVED, 0,         0, FLAG_WORLD)            \
  ROW(WORLD_ALPHA,    NULL,          KIND_DERIVED, 0,         0, FLAG_WORLD)            \
  ROW(WORLD_VISIBLE,  NULL,          KIND_DERIVED, 0,         0, FLAG_WORLD)            \
  ROW(ANIMATION_AGE,  NULL,          KIND_DERIVED,  0,       0, 0)                      \
  ROW(ANIMATION_ENDED,NULL,          KIND_DERIVED,  0,       0, 0)                      \
  ROW(TRAIL_POINTS,   NULL,          KIND_DERIVED,  0,       0, 0)                      \
  ROW(TRAIL_REACH,    NULL,          KIND_DERIVED,  0,       0, 0)                      \
  ROW(START_X,        NULL,          KIND_DERIVED, 0,         0, FLAG_DENSE)            \
  ROW(START_Y,        NULL,          KIND_DERIVED, 0,         0, FLAG_DENSE)            \
  ROW(START_ANGLE,    NULL,          KIND_DERIVED, 0,         0, 0)
// clang-format on

// Games may have declared the name of any field with a later id, and then keep their own.
enum { LAST_RESERVED_ID = 37 };

#define FIELD_CONSTANT(constant, ...) FIELD_##constant,
typedef enum field { FIELDS(FIELD_CONSTANT) FIELD_COUNT } field;

typedef struct field_info {
  const char *name;
  field_kind kind;
  float initial;
  unsigned id, flags;
} field_info;

extern const field_info field_infos[FIELD_COUNT];

static inline bool field_has(field f, field_flag flag) { return field_infos[f].flags & flag; }
static inline bool field_is_settable(field f) { return field_infos[f].kind < KIND_LINK; }

// Whether a script sees it as a string.
static inline bool field_is_named(field f) {
  return field_infos[f].kind >= KIND_SPRITE && field_infos[f].kind <= KIND_BLEND;
}

#define FOR_SETTABLE_FIELDS(f)                                                                     \
  for (field f = 0; (f) < FIELD_COUNT; (f)++)                                                      \
    if (field_is_settable(f))

// Whether a field of this kind can hold the number.
bool field_accepts(field_kind kind, double value);

// What it can hold, to follow "must be".
const char *field_expectation(field_kind kind);
