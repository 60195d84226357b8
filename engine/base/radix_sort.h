#pragma once

#include <stddef.h>

// Sorts items by the uint32_t at `key_offset`, keeping ties in order. `item_size` is a multiple of
// four, and `spare` has room for all the items. Returns whichever array holds the result.
void *radix_sort(void *items, void *spare, size_t count, size_t item_size, size_t key_offset);
