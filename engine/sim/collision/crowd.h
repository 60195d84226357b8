// What crowd.c and its kernel share.
#pragma once

#include "sim/collision/broad.h"

// Pushes are summed as integers, so that the order in which pairs are found does not matter.
#define PUSH_UNITS 65536.0f

typedef struct push {
  int64_t x, y; // in PUSH_UNITS of the pushed body's extent
  uint32_t neighbours;
  float blocked; // the part of its step that it loses
} push;

static inline bool is_child(object o) {
  return o.pool->links[LINK_PARENT] && o.pool->links[LINK_PARENT][o.slot];
}

// Adds to each target's push what the scanned body of its pair does to it.
WIDE_DECLARE(void, add_pushes, pair_sink *sink, push *pushes);
