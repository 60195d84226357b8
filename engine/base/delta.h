// How two states of an arena differ: the XOR of each word that does. The same delta leads either
// way. It is a row of records in order of place, one for each chunk that has a difference: a word
// with the chunk's number and a mask, and then a word for each bit of the mask.
#pragma once

#include "base/heap.h"

enum { CHUNK_WORDS = 32, MOST_RECORD_WORDS = 1 + CHUNK_WORDS };

typedef struct delta {
  uint64_t *words; // release them with free()
  size_t count;
} delta;

// Which chunk the record that starts here is for.
static inline uint32_t delta_chunk(const uint64_t *head) { return (uint32_t)(*head >> 32); }

// Writes how a chunk's two states differ, if they do, and returns the end of that. There must be
// room for MOST_RECORD_WORDS.
uint64_t *delta_write(uint64_t *record, uint32_t chunk, const uint64_t *one, const uint64_t *other);

// Turns a chunk from one state into the other, and returns the next record.
const uint64_t *delta_apply(const uint64_t *record, uint64_t *words);

// Makes the delta that does what both do. False if memory is short.
bool delta_join(heap *system, delta a, delta b, delta *both);
