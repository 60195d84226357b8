#include "player/histogram.h"

// A value's bucket is its leading bits, placed after the buckets of all shorter values.
static int bucket_of(uint64_t value) {
  int shift = 63 - HISTOGRAM_BITS - __builtin_clzll(value | 1 << HISTOGRAM_BITS);
  return (shift << HISTOGRAM_BITS) + (int)(value >> shift);
}

static uint64_t middle_of(int bucket) {
  int shift = (bucket >> HISTOGRAM_BITS) - 1;
  if (shift <= 0) return (uint64_t)bucket;
  uint64_t leading = (uint64_t)bucket - ((uint64_t)shift << HISTOGRAM_BITS);
  return (leading * 2 + 1) << (shift - 1);
}

void histogram_add(histogram *samples, uint64_t value) {
  samples->buckets[bucket_of(value)]++;
  samples->count++;
  if (value > samples->max) samples->max = value;
}

uint64_t histogram_percentile(const histogram *samples, int percent) {
  uint64_t rank = (samples->count * percent + 99) / 100, seen = 0;
  for (int bucket = 0; bucket < bucket_of(samples->max); bucket++) {
    seen += samples->buckets[bucket];
    if (seen >= rank) return middle_of(bucket);
  }
  uint64_t top = middle_of(bucket_of(samples->max));
  return top < samples->max ? top : samples->max;
}
