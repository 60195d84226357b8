// A radix sort from the lowest digit up, with digits as wide as the count makes worthwhile. Often
// there is only one.
#include "base/key_sort.h"

#include "base/wide.h"

typedef struct digit {
  uint32_t least, mask;
  int shift;
} digit;

WIDE_INLINE uint32_t digit_of(uint32_t key, digit d) { return (key - d.least) >> d.shift & d.mask; }

typedef struct key_range {
  uint32_t least, most;
} key_range;

WIDE_INLINE key_range widened_to(key_range range, uint32_t key) {
  return (key_range){key < range.least ? key : range.least, key > range.most ? key : range.most};
}

// Compilers make vector code of a loop of fixed length even at -O2.
WIDE_INLINE key_range range_of(const uint32_t *keys, size_t count) {
  enum { CHUNK = 256 };
  key_range range = {UINT32_MAX, 0};
  for (; count >= CHUNK; count -= CHUNK, keys += CHUNK)
    for (size_t i = 0; i < CHUNK; i++) range = widened_to(range, keys[i]);
  for (size_t i = 0; i < count; i++) range = widened_to(range, keys[i]);
  return range;
}

// Each lane becomes the sum of those up to it.
WIDE_INLINE uints running_sums(uints values) {
#pragma GCC unroll 4
  for (uint32_t reach = 1; reach < LANES; reach *= 2) {
    uint32_t lanes[2 * LANES] = {0};
    store_uints(lanes, values);
    values += look_up(lanes, 2 * LANES, (lane_numbers() - reach) % (2 * LANES));
  }
  return values;
}

// Sets next[digit] to the place of the first key with that digit.
WIDE_INLINE void find_starts(uint32_t *next, uint32_t buckets, const uint32_t *keys, uint32_t count,
                             digit d) {
  memset(next, 0, (buckets + LANES) * sizeof *next);
#pragma GCC unroll 4
  for (uint32_t i = 0; i < count; i++) next[digit_of(keys[i], d)]++;
  for (uint32_t bucket = 0, start = 0; bucket < buckets; bucket += LANES) {
    uints tallies = load_uints(next + bucket), sums = running_sums(tallies);
    store_uints(next + bucket, sums - tallies + start);
    start += sums[LANES - 1];
  }
}

uint32_t *WIDE_NAME(key_sort)(const uint32_t *keys, uint32_t count, uint32_t *space) {
  key_range range = range_of(keys, count);
  uint32_t span = range.most - range.least;
  int bits = 32 - __builtin_clz(span | 1), widest = 35 - __builtin_clz(count | 8);
  int passes = (bits - 1) / (widest < WIDEST_KEY_DIGIT ? widest : WIDEST_KEY_DIGIT) + 1;
  int digit_bits = (bits - 1) / passes + 1;
  uint32_t *order = space, *spare = order + count, *next = spare + count;
  digit d = {range.least, (1U << digit_bits) - 1, 0};
  find_starts(next, passes == 1 ? span + 1 : d.mask + 1, keys, count, d);
#pragma GCC unroll 4
  for (uint32_t i = 0; i < count; i++) order[next[digit_of(keys[i], d)]++] = i;
  for (d.shift = digit_bits; d.shift < bits; d.shift += digit_bits) {
    find_starts(next, d.mask + 1, keys, count, d);
    for (uint32_t i = 0; i < count; i++) spare[next[digit_of(keys[order[i]], d)]++] = order[i];
    uint32_t *sorted = spare;
    spare = order;
    order = sorted;
  }
  return order;
}
