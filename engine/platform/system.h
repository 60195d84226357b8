// Clocks, entropy, address space and the calling thread.
#pragma once

#include <fenv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In nanoseconds. The processor's time is the calling thread's, and costs a system call.
uint64_t clock_steady(void);
uint64_t clock_calendar(void);
uint64_t clock_processor(void);
static inline double clock_seconds(void) { return (double)clock_steady() / 1e9; }

// In the user's time zone. The month and the day count from 1, as does the weekday, from Sunday.
typedef struct local_time {
  int year, month, day, hour, minute, second, weekday;
} local_time;

local_time clock_local(void);

uint64_t system_entropy(void);

// Reserved addresses cost no memory until they are committed. NULL or false on failure.
size_t memory_address_limit(void); // of the whole process
void *memory_reserve(size_t size);
bool memory_commit(void *start, size_t size);
void memory_release(void *start, size_t size);
// Lets the system take back these pages. They stay usable, but may have lost their contents.
void memory_discard(void *start, size_t size);

// Tells which pages of a reservation have been written, where the system can without a signal.
typedef struct page_watch {
  char *start;
  size_t size;
  int process, faults, page_map;
} page_watch;

// All places are in bytes from the watch's start.
typedef void written_pages_fn(void *user, size_t start, size_t end);

bool page_watch_open(page_watch *watch, void *start, size_t size);
void page_watch_close(const page_watch *watch);
// Arms the pages that hold these bytes. The next write to each may cost a fault.
bool page_watch_arm(const page_watch *watch, size_t start, size_t end);
// Reports at least the pages below `end` that were written after they were armed. False on failure.
bool page_watch_scan(const page_watch *watch, size_t end, written_pages_fn *report, void *user);

// The bytes of stack left below `position`, or 0 if that is not on this thread's own stack. Slow.
size_t thread_stack_left(uintptr_t position);

// A host may have set its thread's locale, rounding mode or flush-to-zero, and each would change
// what a game computes.
typedef struct host_settings {
  void *locale, *standard_locale;
  fenv_t floats;
} host_settings;

// Switches the calling thread to the C locale and default arithmetic, until the matching restore.
void host_settings_suspend(host_settings *saved);
void host_settings_restore(const host_settings *saved);
