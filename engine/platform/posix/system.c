#include "platform/system.h"

#include <locale.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static uint64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t clock_steady(void) { return read_clock(CLOCK_MONOTONIC); }
uint64_t clock_calendar(void) { return read_clock(CLOCK_REALTIME); }
uint64_t clock_processor(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

local_time clock_local(void) {
  struct tm now = {0};
  localtime_r(&(time_t){time(NULL)}, &now);
  return (local_time){now.tm_year + 1900, now.tm_mon + 1, now.tm_mday,    now.tm_hour,
                      now.tm_min,         now.tm_sec,     now.tm_wday + 1};
}

uint64_t system_entropy(void) {
  uint64_t bits;
  return getentropy(&bits, sizeof bits) == 0 ? bits : clock_calendar();
}

size_t memory_address_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < SIZE_MAX ? limit.rlim_cur : SIZE_MAX;
}

void *memory_reserve(size_t size) {
  void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(start, size, MADV_HUGEPAGE);
#endif
  return start;
}

bool memory_commit(void *start, size_t size) {
  return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

void memory_release(void *start, size_t size) { munmap(start, size); }

void memory_discard(void *start, size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)start % page;
  if (size > skipped)
    madvise((char *)start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

void host_settings_suspend(host_settings *saved) {
  saved->standard_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); // built in: no allocation
  saved->locale = uselocale(saved->standard_locale);
  fegetenv(&saved->floats);
  fesetenv(FE_DFL_ENV);
}

void host_settings_restore(const host_settings *saved) {
  fesetenv(&saved->floats);
  uselocale(saved->locale);
  if (saved->standard_locale) freelocale(saved->standard_locale);
}
