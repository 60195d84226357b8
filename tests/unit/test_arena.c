#include "base/arena.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MB = 1 << 20, BLOCKS = 300 };

typedef struct block {
  unsigned char *bytes;
  size_t size;
  bool aligned;
} block;

static void assert_filled(const block *b, size_t size, int value) {
  size_t same = 0;
  while (same < size && b->bytes[same] == (unsigned char)value) same++;
  assert_int_equal(same, size);
}

static void churn(arena *a, block *blocks, random_stream *random, int steps) {
  for (int step = 0; step < steps; step++) {
    int index = (int)random_up_to(random, BLOCKS - 1);
    block *b = &blocks[index];
    size_t size = 1 + random_up_to(random, 1U << random_up_to(random, 14));
    assert_filled(b, b->size, index);
    if (random_up_to(random, 2) == 0) {
      arena_free(a, b->bytes);
      *b = (block){.aligned = random_up_to(random, 1)};
      continue;
    }
    b->bytes = (b->aligned ? arena_resize_aligned : arena_resize)(a, b->bytes, size);
    assert_non_null(b->bytes);
    assert_int_equal((uintptr_t)b->bytes % (b->aligned ? 64 : 16), 0);
    assert_filled(b, size < b->size ? size : b->size, index);
    b->size = size;
    memset(b->bytes, index, size);
  }
}

static void blocks_keep_their_contents_and_merge_when_freed(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  size_t empty = arena_extent(a);
  block blocks[BLOCKS] = {0};
  random_stream random = random_seeded(1);
  churn(a, blocks, &random, 20000);
  for (int i = 0; i < BLOCKS; i++) arena_free(a, blocks[i].bytes);
  assert_int_equal(arena_used(a), 0);
  assert_int_equal(arena_extent(a), empty);
  arena_destroy(a);
}

static void a_restored_snapshot_allocates_as_before(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  block saved[BLOCKS] = {0}, first[BLOCKS], second[BLOCKS];
  random_stream random = random_seeded(2);
  churn(a, saved, &random, 2000);
  void *snapshot = malloc(arena_extent(a));
  arena_save(a, snapshot);
  random_stream again = random;
  memcpy(first, saved, sizeof saved);
  churn(a, first, &random, 2000);
  arena_restore(a, snapshot);
  memcpy(second, saved, sizeof saved);
  churn(a, second, &again, 2000);
  for (int i = 0; i < BLOCKS; i++) assert_ptr_equal(first[i].bytes, second[i].bytes);
  free(snapshot);
  arena_destroy(a);
}

static void the_limit_refuses_growth_but_never_shrinking(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, MB);
  assert_null(arena_alloc(a, SIZE_MAX));
  void *half = arena_alloc(a, MB / 2);
  assert_null(arena_alloc(a, MB / 2));
  assert_null(arena_resize(a, half, 2 * (size_t)MB));
  arena_set_limit(a, 1);
  assert_ptr_equal(arena_resize(a, half, 100), half);
  arena_destroy(a);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_contents_and_merge_when_freed),
      cmocka_unit_test(a_restored_snapshot_allocates_as_before),
      cmocka_unit_test(the_limit_refuses_growth_but_never_shrinking),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
