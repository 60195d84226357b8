// The system's heap, counted per engine. It holds whatever a snapshot leaves out: assets, draw
// lists and scratch space.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct heap {
  uint64_t allocations;
  uint64_t fail_at; // the allocation to refuse, counting from 1, to test running out of memory
} heap;

// Counts one request to the system and says whether it may go ahead.
bool heap_grant(heap *system);

// These return NULL when memory is short. Release their results with free().
void *heap_alloc(heap *system, size_t size); // zeroed
void *heap_resize(heap *system, void *block, size_t size);
char *heap_copy_string(heap *system, const char *text);

// Space that grows to its peak and stays, so that a steady game stops allocating.
typedef struct buffer {
  void *data;
  size_t capacity;
} buffer;

bool buffer_grow(heap *system, buffer *space, size_t size);
void buffer_free(buffer *space);

// Makes room for `size` bytes and keeps the contents, which may move.
static inline bool buffer_reserve(heap *system, buffer *space, size_t size) {
  return size <= space->capacity || buffer_grow(system, space, size);
}
