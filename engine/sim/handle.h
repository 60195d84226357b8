// A handle names one life of one slot. It is a plain 64-bit value, and 0 is no object.
#pragma once

#include <stdint.h>

enum { SLOT_BITS = 22, MAX_SLOTS = 1 << SLOT_BITS, MAX_TYPES = 1000 };

typedef uint64_t handle;

// A type and a slot, whichever life is in it.
typedef uint32_t slot_id;

static inline slot_id slot_id_of(uint32_t type, uint32_t slot) { return type << SLOT_BITS | slot; }
static inline uint32_t id_type(slot_id id) { return id >> SLOT_BITS; }
static inline uint32_t id_slot(slot_id id) { return id & (MAX_SLOTS - 1); }

// Lua hashes only the low word of a key. Mixing the life into it spreads both many objects and
// many lives of one slot over a table.
#define LIFE_MIXER 0x9E3779B1U

static inline handle handle_of(slot_id id, uint32_t life) {
  return (uint64_t)life << 32 | (uint32_t)(id + life * LIFE_MIXER);
}

static inline uint32_t handle_life(handle object) { return (uint32_t)(object >> 32); }

static inline slot_id handle_id(handle object) {
  return (uint32_t)object - handle_life(object) * LIFE_MIXER;
}
