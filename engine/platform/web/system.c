#include "platform/system.h"

#include <emscripten.h>
#include <emscripten/stack.h>
#include <stdlib.h>
#include <time.h>

// clang-format off
EM_JS(size_t, page_game_memory, (void), { return Module["gameMemory"]; })
EM_JS(void, page_date, (local_time *to), {
  const now = new Date();
  HEAP32.set([now.getFullYear(), now.getMonth() + 1, now.getDate(), now.getHours(),
              now.getMinutes(), now.getSeconds(), now.getDay() + 1], to >>> 2);
})
// clang-format on

uint64_t clock_steady(void) { return (uint64_t)(emscripten_get_now() * 1e6); }
uint64_t clock_calendar(void) { return (uint64_t)time(NULL) * 1000000000; }
uint64_t clock_processor(void) { return clock_steady(); }

local_time clock_local(void) {
  local_time now;
  page_date(&now);
  return now;
}

uint64_t system_entropy(void) {
  return (uint64_t)(emscripten_random() * 0x1p24) << 40 ^ clock_steady();
}

// WebAssembly cannot reserve addresses, so the arena is one block, of the size that the page asks.
size_t memory_address_limit(void) { return 2 * page_game_memory(); }
void *memory_reserve(size_t size) { return malloc(size); }

bool memory_commit(void *start, size_t size) {
  (void)start, (void)size;
  return true;
}

void memory_release(void *start, size_t size) {
  (void)size;
  free(start);
}

void memory_discard(void *start, size_t size) { (void)start, (void)size; }

size_t thread_stack_left(uintptr_t position) { return position - emscripten_stack_get_end(); }

// There is one locale, and one way of rounding.
void host_settings_suspend(host_settings *saved) { (void)saved; }
void host_settings_restore(const host_settings *saved) { (void)saved; }
