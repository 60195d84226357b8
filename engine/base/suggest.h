// Finding the name that a misspelt one was meant to be.
#pragma once

#include <stddef.h>

typedef struct suggestion {
  const char *typed;
  const char *best; // NULL while nothing is near enough
  size_t distance;
} suggestion;

// The result does not depend on the order in which names are offered.
void suggestion_offer(suggestion *s, const char *name);
