// A stable sort of many keys, which gives their order and leaves them where they are.
#pragma once

#include "base/lanes.h"

#include <stddef.h>
#include <stdint.h>

enum { WIDEST_KEY_DIGIT = 16 };

static inline size_t key_sort_space(size_t count) {
  return 2 * count + (1 << WIDEST_KEY_DIGIT) + MAX_LANES;
}

// Returns the keys' indexes in order, somewhere in `space`, which holds key_sort_space(count)
// numbers. It is quickest where the keys span no more than a few times their count.
WIDE_DECLARE(uint32_t *, key_sort, const uint32_t *keys, uint32_t count, uint32_t *space);
