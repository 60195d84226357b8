#include "base/mirror.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { MB = 1 << 20, BLOCKS = 300 };

typedef struct block {
  unsigned char *bytes;
  size_t size;
  bool aligned;
} block;

static void assert_filled(const block *b, size_t size, int value) {
  if (!size) return;
  assert_int_equal(b->bytes[0], (unsigned char)value);
  assert_int_equal(memcmp(b->bytes, b->bytes + 1, size - 1), 0);
}

static void churn(arena *a, block *blocks, random_stream *random, int steps) {
  for (int step = 0; step < steps; step++) {
    int index = (int)random_up_to(random, BLOCKS - 1);
    block *b = &blocks[index];
    size_t size = 1 + random_up_to(random, 1U << random_up_to(random, 18));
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
  void *snapshot = malloc(arena_snapshot_size(a));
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

static void a_snapshot_leaves_out_free_space(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  void *large = arena_alloc(a, 8 * (size_t)MB);
  assert_non_null(arena_alloc(a, 1));
  assert_true(arena_snapshot_size(a) > 8 * (size_t)MB);
  arena_free(a, large);
  assert_true(arena_snapshot_size(a) < 16 << 10);
  arena_destroy(a);
}

static size_t resident_bytes(void *start, size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)start % page, bytes = 0;
  unsigned char pages[8 * MB / ARENA_PAGE];
  assert_int_equal(mincore((char *)start + skipped, size - page, pages), 0);
  for (size_t i = 0; i < size / page - 1; i++) bytes += (pages[i] & 1) * page;
  return bytes;
}

static void trimming_gives_free_space_back(void **state) {
  (void)state;
  enum { SIZE = 8 * MB };
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  void *below = arena_alloc_zeroed(a, SIZE);
  block kept = {memset(arena_alloc(a, 100), 7, 100), 100, false};
  void *above = arena_alloc_zeroed(a, SIZE);
  assert_true(resident_bytes(below, SIZE) + resident_bytes(above, SIZE) > SIZE);
  arena_free(a, below);
  arena_free(a, above);
  mirror_trim(a);
  // The system may make a huge page whole again at either end.
  assert_true(resident_bytes(below, SIZE) <= SIZE / 2 && resident_bytes(above, SIZE) <= SIZE / 4);
  assert_filled(&kept, 100, 7);
  arena_destroy(a);
}

enum { STATES = 60 };

typedef struct mirrored {
  mirror *copy;
  delta changes[STATES]; // from the state before
  int at;
} mirrored;

static void restore_state(mirrored *m, int state) {
  while (m->at > state) mirror_apply(m->copy, m->changes[m->at--]);
  while (m->at < state) mirror_apply(m->copy, m->changes[++m->at]);
  mirror_restore(m->copy);
}

// The first follows the arena's writes, and the second compares everything. Some states change
// little or nothing, so that pages are armed in between.
static void two_mirrors_each_bring_back_every_state(void **state) {
  (void)state;
  static block states[STATES][BLOCKS];
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  mirrored both[2] = {{.copy = mirror_create(&system, a)}, {.copy = mirror_create(&system, a)}};
  random_stream random = random_seeded(3);
  block blocks[BLOCKS] = {0};
  void *ballast = arena_alloc_zeroed(a, 3 * (size_t)MB);
  for (int i = 0; i < STATES; i++) {
    churn(a, blocks, &random, i % 10 ? (int)random_up_to(&random, 3) : 500);
    if (i == STATES / 2) arena_free(a, ballast);
    if (i % 7 == 0) mirror_trim(a);
    for (mirrored *m = both; m < both + 2; m++) {
      if (i % 4 == 1) { // memory is short at first
        system.fail_at = system.allocations + 1;
        assert_false(mirror_update(m->copy, &(delta){0}));
      }
      assert_true(mirror_update(m->copy, i ? &m->changes[m->at = i] : NULL));
    }
    memcpy(states[i], blocks, sizeof blocks);
  }
  for (int round = 0; round < 200; round++) {
    int wanted = (int)random_up_to(&random, STATES - 1);
    restore_state(&both[random_up_to(&random, 3) == 0], wanted);
    memcpy(blocks, states[wanted], sizeof blocks);
    for (int i = 0; i < BLOCKS; i++) assert_filled(&blocks[i], blocks[i].size, i);
    churn(a, blocks, &random, (int)random_up_to(&random, 20));
    if (round % 3 == 0) mirror_trim(a);
  }
  for (mirrored *m = both; m < both + 2; m++) {
    for (int i = 0; i < STATES; i++) free(m->changes[i].words);
    mirror_release(m->copy);
  }
  arena_destroy(a);
}

// Returns how many words the delta has.
static size_t update(mirror *m) {
  delta changes = {0};
  assert_true(mirror_update(m, &changes));
  free(changes.words);
  return changes.count;
}

static void a_mirror_goes_on_working_on_both_sides_of_a_fork(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  char *bytes = arena_alloc_zeroed(a, 4 * (size_t)MB);
  mirror *m = mirror_create(&system, a);
  for (int i = 0; i < 5; i++) update(m);
  pid_t child = fork();
  bytes[child ? MB : 2 * MB] = 1;
  if (!child) _exit((int)update(m));
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(WEXITSTATUS(status), 2); // a record of one word
  assert_int_equal(update(m), 2);
  mirror_release(m);
  arena_destroy(a);
}

static void a_mirror_keeps_no_copy_of_free_space(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  mirror *m = mirror_create(&system, a);
  update(m);
  void *large = memset(arena_alloc(a, MB), 1, MB);
  assert_non_null(arena_alloc(a, 1));
  arena_free(a, large);
  uint64_t before = system.allocations;
  assert_true(update(m) < 2 * ARENA_PAGE / 8 + 100);
  assert_true(system.allocations - before < 10);

  // Once no wanted state uses the pages, their copies go, and have to be made anew.
  for (int round = 0; round < 2; round++) {
    large = memset(arena_alloc(a, MB / 2), 1, MB / 2);
    before = system.allocations;
    update(m);
    assert_true(system.allocations - before > MB / 2 / ARENA_PAGE - 3);
    arena_free(a, large);
    update(m);
    mirror_forget_before(m, mirror_version(m));
    update(m);
  }
  mirror_release(m);
  arena_destroy(a);
}

static void small_free_blocks_stay_out_of_a_delta_after_a_trim(void **state) {
  (void)state;
  heap system = {0};
  arena *a = arena_create(&system, 64 * (size_t)MB);
  mirror *m = mirror_create(&system, a);
  void *garbage[BLOCKS], *known = arena_alloc_zeroed(a, MB);
  update(m);
  arena_free(a, known);
  for (int i = 0; i < BLOCKS; i++) {
    garbage[i] = memset(arena_alloc(a, 2000), 1, 2000);
    assert_non_null(arena_alloc(a, 1));
  }
  for (int i = 0; i < BLOCKS; i++) arena_free(a, garbage[i]);
  mirror_trim(a);
  assert_true(update(m) < 10 * (size_t)BLOCKS);
  mirror_release(m);
  arena_destroy(a);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_contents_and_merge_when_freed),
      cmocka_unit_test(a_restored_snapshot_allocates_as_before),
      cmocka_unit_test(the_limit_refuses_growth_but_never_shrinking),
      cmocka_unit_test(a_snapshot_leaves_out_free_space),
      cmocka_unit_test(trimming_gives_free_space_back),
      cmocka_unit_test(two_mirrors_each_bring_back_every_state),
      cmocka_unit_test(a_mirror_goes_on_working_on_both_sides_of_a_fork),
      cmocka_unit_test(a_mirror_keeps_no_copy_of_free_space),
      cmocka_unit_test(small_free_blocks_stay_out_of_a_delta_after_a_trim),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
