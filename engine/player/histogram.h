// Quantiles of any number of samples in fixed memory, to within 0.4%.
#pragma once

#include <stdint.h>

// Each doubling of the value is split into 2^HISTOGRAM_BITS buckets.
enum { HISTOGRAM_BITS = 7, HISTOGRAM_BUCKETS = (65 - HISTOGRAM_BITS) << HISTOGRAM_BITS };

// Zeroed, it is empty.
typedef struct histogram {
  uint64_t count, max;
  uint64_t buckets[HISTOGRAM_BUCKETS];
} histogram;

void histogram_add(histogram *samples, uint64_t value);

// The least sample that `percent` of them do not exceed, or 0 if there are none.
uint64_t histogram_percentile(const histogram *samples, int percent);
