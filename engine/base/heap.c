#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// Large enough that a small game's scratch space never grows after its first use.
enum { SMALLEST_BUFFER = 16 * 1024 };

bool heap_grant(heap *system) { return ++system->allocations != system->fail_at; }

void *heap_alloc(heap *system, size_t size) {
  return heap_grant(system) ? calloc(1, size ? size : 1) : NULL;
}

void *heap_resize(heap *system, void *block, size_t size) {
  return heap_grant(system) ? realloc(block, size ? size : 1) : NULL;
}

char *heap_copy_string(heap *system, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = heap_alloc(system, size);
  return copy ? memcpy(copy, text, size) : NULL;
}

bool buffer_grow(heap *system, buffer *space, size_t size) {
  if (size > SIZE_MAX / 2) return false;
  size_t capacity = size + size / 2;
  if (capacity < SMALLEST_BUFFER) capacity = SMALLEST_BUFFER;
  void *data = heap_resize(system, space->data, capacity);
  if (!data) return false;
  *space = (buffer){data, capacity};
  return true;
}

void buffer_free(buffer *space) {
  free(space->data);
  *space = (buffer){0};
}
