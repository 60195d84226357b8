#include "base/key_sort.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void keys_of_any_span_come_in_order_with_ties_kept(void **state) {
  (void)state;
  enum { MOST = 20000 };
  static uint32_t keys[MOST];
  random_stream stream = random_seeded(3);
  for (int round = 0; round < 396; round++) {
    uint32_t count = 1 + (uint32_t)random_up_to(&stream, round % 7 ? 70 : MOST - 1);
    uint64_t span = (1ULL << round % 33) - 1, least = random_up_to(&stream, UINT32_MAX - span);
    for (uint32_t i = 0; i < count; i++) keys[i] = (uint32_t)(least + random_up_to(&stream, span));
    uint32_t *space = malloc(key_sort_space(count) * sizeof *space);
    const uint32_t *order =
        WIDE_CALL(lanes_supported(4 << round / 33 % 3), key_sort, keys, count, space);
    assert_in_range(order[0], 0, count - 1);
    for (uint32_t i = 1; i < count; i++) {
      uint32_t a = order[i - 1], b = order[i];
      assert_true(b < count && (keys[a] < keys[b] || (keys[a] == keys[b] && a < b)));
    }
    free(space);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keys_of_any_span_come_in_order_with_ties_kept)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
