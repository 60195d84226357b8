// The objects of one type, as columns. Rows never move, so draw order and handles are stable.
#pragma once

#include "base/arena.h"
#include "base/slicing.h"
#include "sim/field.h"
#include "sim/handle.h"

// Bit masks have one word for this many rows, and columns hold whole blocks.
enum { BLOCK_ROWS = 64 };

enum { CHANGE_LOG = 64 };

#define NO_SLOT UINT32_MAX

typedef enum pool_mask {
  MASK_ALIVE,
  MASK_MOVING,          // alive since before this tick's movement began
  MASK_MADE,            // the slots that count toward the capacity
  MASK_FORGET_CONTACTS, // last tick's contacts do not apply: a new life, or `collides` came back on
  MASK_RECHECK_CONTACTS, // it has jumped, or changed size or owner, since the last collision step
  MASK_ENDING,           // found out of bounds or expired in this tick
  MASK_JUMPED,           // in this tick; only a pixel game's is ever cleared
  MASK_WATCHED,          // a script must hear of this object's release
  MASK_SKIRTING,         // in this tick it steers past walls, and not straight at its target
  MASK_DETOURING,        // and walls hide the target
  MASK_FROZEN,           // by itself, and not with its whole pool
  MASK_HELD,             // it was frozen, either way, in this tick's movement
  MASK_COUNT
} pool_mask;

typedef enum pool_index {
  INDEX_LIFE,  // the number of the life in this slot, or 0 if it is dead
  INDEX_BIRTH, // world.step when it was spawned
  INDEX_FREE,  // not per slot: a ring of the free ones
  // The rest exist only where they are used.
  INDEX_OLDER, // a recycling pool's list of slots by age
  INDEX_NEWER,
  INDEX_FIRST_CHILD, // slot ids, or NO_SLOT
  INDEX_NEXT_SIBLING,
  INDEX_PREVIOUS_SIBLING,
  INDEX_COUNT
} pool_index;

typedef enum pool_link { LINK_TARGET, LINK_OWNER, LINK_PARENT, LINK_COUNT } pool_link;

typedef enum bounds_kind { BOUNDS_NONE, BOUNDS_CIRCLE, BOUNDS_BOX, BOUNDS_VIEW } bounds_kind;

typedef enum bounds_edge { EDGE_RELEASE, EDGE_STOP, EDGE_BOUNCE, EDGE_WRAP } bounds_edge;

// Points farther than `radius` from a box with these half sizes are outside.
typedef struct bounds {
  bounds_kind kind;
  float x, y, half_width, half_height, radius;
  float margin; // around the camera's view
  bounds_edge edge;
} bounds;

typedef struct homing {
  bool enabled, around_walls;
  uint32_t targets; // a selection, or NO_SELECTION to follow `target` alone
  float turn_rate;
  float ticks; // for which it steers; may be infinite
} homing;

typedef enum wall_response { WALLS_NONE, WALLS_SLIDE, WALLS_BOUNCE, WALLS_RELEASE } wall_response;

typedef enum draw_order { ORDER_BY_SLOT, ORDER_BY_Y, ORDER_BY_AGE } draw_order;

typedef struct trail_traits {
  uint32_t ticks; // that it covers; 0 for no trail
  bool collides;
  uint32_t sprite; // 0 for a plain ribbon
  float width;     // 0 for the body's
  float color;     // negative for the object's
} trail_traits;

// What holds for every object of a type.
typedef struct pool_traits {
  uint32_t prewarm, max;
  bool recycles;     // at the cap, the oldest object makes way
  bool reuses_queue; // the slot freed first is used first
  bool face;         // drawn turned to its heading
  bool stretch;      // the sprite is fitted to the body
  draw_order order;
  slicing slicing; // its `frames` is at least 1
  float fps;
  bounds bounds;
  homing homing;
  wall_response walls;
  bool reports_walls; // a script hears of each that an object meets
  trail_traits trail;
} pool_traits;

// See animation.h. Each array is by the value of FIELD_ANIMATION, but for `cells`.
typedef struct animations {
  struct animation_label *labels;
  uint32_t *speeds, *step_counts, *first_steps, *ticks;
  uint32_t *cells; // by step
  uint32_t count, step_total;
} animations;

typedef struct trail_point {
  float x, y;
} trail_point;

// A field of the game's own. See cell.h for what its doubles mean.
typedef struct declared_field {
  double *cells;
  double initial;
} declared_field;

typedef struct pool {
  // A column is NULL while every object has the default. The position, the velocity in both forms
  // and the path's start always have one. Dead rows hold leftovers.
  float *columns[FIELD_COUNT];
  float defaults[FIELD_COUNT];
  uint32_t *indexes[INDEX_COUNT];
  uint64_t *masks[MASK_COUNT];
  handle *links[LINK_COUNT];
  declared_field *declared;
  uint32_t declared_count;
  uint32_t optional_count;
  uint8_t optional[FIELD_COUNT]; // the further fields that have a column

  uint32_t type;
  uint32_t rows; // of storage
  uint32_t capacity, active, peak;
  uint64_t dropped;
  uint32_t free_head, free_count;
  uint32_t first_unmade;           // no slot below this one is left to make
  uint32_t oldest, newest;         // in a recycling pool
  uint32_t step;                   // the last world.step in which this pool moved
  float travel;                    // no path of this tick is longer
  float detour;                    // and none that walls have bent is further from the straight one
  uint32_t first_bend, bend_count; // see map/blocking.h
  bool is_solid;                   // see map/solids.h
  bool heading_lags;               // some object's does: see velocity.h
  bool holds;                      // MASK_HELD may have a bit set
  uint32_t frozen_by;              // the world.last_freeze that froze them all, or 0
  uint32_t frozen_count;           // in MASK_FROZEN
  uint64_t changes;                // see pool_note_change
  uint64_t changes_when_moved;
  uint32_t changed[CHANGE_LOG];
  pool_traits traits;
  animations animations;
  uint32_t cell_count; // of the type's own sprite, once it uses a grid, a sheet or an animation
  trail_point *trails; // a ring of `trail_room` points for each row
  uint32_t trail_room, trail_head;
  const char *name;
  arena *memory;
} pool;

static inline bool mask_has(const uint64_t *mask, uint32_t slot) {
  return mask[slot / BLOCK_ROWS] >> slot % BLOCK_ROWS & 1;
}

static inline void mask_add(uint64_t *mask, uint32_t slot) {
  mask[slot / BLOCK_ROWS] |= 1ULL << slot % BLOCK_ROWS;
}

static inline void mask_remove(uint64_t *mask, uint32_t slot) {
  mask[slot / BLOCK_ROWS] &= ~(1ULL << slot % BLOCK_ROWS);
}

// Over the positions of the bits that are set in a word.
#define FOR_BITS(bit, word)                                                                        \
  for (uint64_t bit##_left = (word), (bit) = 0;                                                    \
       bit##_left && ((bit) = (uint64_t)__builtin_ctzll(bit##_left), true);                        \
       bit##_left &= bit##_left - 1)

// Whatever changes what a query would find must call one of these: a birth, a death, or a new
// position, size or `collides`. The last few slots are kept, for collision/index.h to catch up by.
static inline void pool_note_change(pool *p, uint32_t slot) {
  p->changed[p->changes++ % CHANGE_LOG] = slot;
}

static inline void pool_note_all_changed(pool *p) { p->changes += CHANGE_LOG + 1; }

// The first slot from `from` on that is in the mask, or NO_SLOT.
static inline uint32_t pool_next(const pool *p, pool_mask which, uint32_t from) {
  for (; from < p->rows; from = (from | (BLOCK_ROWS - 1)) + 1) {
    uint64_t rest = p->masks[which][from / BLOCK_ROWS] >> from % BLOCK_ROWS;
    if (rest) return from + (uint32_t)__builtin_ctzll(rest);
  }
  return NO_SLOT;
}

// The body may get and release objects.
#define FOR_SLOTS(slot, p, which)                                                                  \
  for (uint32_t slot = pool_next(p, which, 0); (slot) != NO_SLOT;                                  \
       (slot) = pool_next(p, which, (slot) + 1))

static inline float pool_value(const pool *p, field f, uint32_t slot) {
  return p->columns[f] ? p->columns[f][slot] : p->defaults[f];
}

// Whether any object may have a value other than 0 in this field.
static inline bool pool_uses(const pool *p, field f) {
  return p->columns[f] || p->defaults[f] != 0;
}

// Whether any object may differ from the field's built-in default.
static inline bool pool_overrides(const pool *p, field f) {
  return p->columns[f] || p->defaults[f] != field_infos[f].initial;
}

static inline handle pool_handle(const pool *p, uint32_t slot) {
  return handle_of(slot_id_of(p->type, slot), p->indexes[INDEX_LIFE][slot]);
}

// Ticks lived. An object spawned during movement is born one step ahead of pools yet to move.
static inline uint32_t pool_age(const pool *p, uint32_t slot) {
  int32_t age = (int32_t)(p->step - p->indexes[INDEX_BIRTH][slot]);
  return age > 0 ? (uint32_t)age : 0;
}

// The field that holds the world's view of `local`, for every object of the pool.
static inline field pool_world_field(const pool *p, field local) {
  if (!p->links[LINK_PARENT]) return local;
  switch (local) {
  case FIELD_X: return FIELD_WORLD_X;
  case FIELD_Y: return FIELD_WORLD_Y;
  case FIELD_ANGLE: return FIELD_WORLD_ANGLE;
  case FIELD_ROTATION: return FIELD_WORLD_ROTATION;
  case FIELD_SCALE: return FIELD_WORLD_SCALE;
  case FIELD_ALPHA: return FIELD_WORLD_ALPHA;
  case FIELD_VISIBLE: return FIELD_WORLD_VISIBLE;
  default: return local;
  }
}

static inline float pool_world_value(const pool *p, field local, uint32_t slot) {
  return pool_value(p, pool_world_field(p, local), slot);
}

// Storage. Those that return a bool return false when the arena is full, and change no object.
bool pool_init(pool *p, arena *memory, uint32_t type, const char *name);
bool pool_resize(pool *p, uint32_t rows);
bool pool_add_column(pool *p, field f);
bool pool_add_index(pool *p, pool_index which);
bool pool_add_link(pool *p, pool_link which);
bool pool_add_declared(pool *p, double initial);
bool pool_set_trail_room(pool *p, uint32_t points); // a change of room empties every trail

// Gives back what objects have made a pool grow, beyond what its traits need. It must be empty.
void pool_forget_objects(pool *p);

// In bytes.
static inline size_t pool_mask_size(const pool *p) {
  return p->rows / BLOCK_ROWS * sizeof(uint64_t);
}
