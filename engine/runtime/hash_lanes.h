// The parts of the state hash that run over whole columns. Each is a sum of one term per live
// object, so no order of adding, and no vector width, can change it.
#pragma once

#include "base/lanes.h"
#include "sim/pool.h"

// Which life is in each slot, and its age.
WIDE_DECLARE(uint32_t, hash_lives, const pool *p, uint32_t first_life, uint32_t salt);

// The values that differ from the field's built-in default.
WIDE_DECLARE(uint32_t, hash_column, const pool *p, field f, uint32_t salt);
