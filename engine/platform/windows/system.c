#include "platform/system.h"

#include "platform/windows/win32.h"

#include <bcrypt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

uint64_t clock_steady(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (uint64_t)(count.QuadPart / rate.QuadPart * 1000000000 +
                    count.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

static uint64_t count_of(FILETIME time) {
  return join_halves(time.dwHighDateTime, time.dwLowDateTime);
}

uint64_t clock_calendar(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return nanoseconds_since_1970(count_of(now));
}

uint64_t clock_processor(void) {
  FILETIME started, ended, kernel, user;
  GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
  return (count_of(kernel) + count_of(user)) * 100;
}

local_time clock_local(void) {
  SYSTEMTIME now;
  GetLocalTime(&now);
  return (local_time){now.wYear,   now.wMonth,  now.wDay,          now.wHour,
                      now.wMinute, now.wSecond, now.wDayOfWeek + 1};
}

uint64_t system_entropy(void) {
  uint64_t bits;
  NTSTATUS status =
      BCryptGenRandom(NULL, (PUCHAR)&bits, sizeof bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
  return status >= 0 ? bits : clock_calendar();
}

size_t memory_address_limit(void) { return SIZE_MAX; }

void *memory_reserve(size_t size) {
  return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_WRITE_WATCH, PAGE_NOACCESS);
}

bool memory_commit(void *start, size_t size) {
  return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void memory_release(void *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}

// Unlocking pages that are not locked takes them out of the working set.
void memory_discard(void *start, size_t size) { VirtualUnlock(start, size); }

size_t thread_stack_left(uintptr_t position) {
  ULONG_PTR lowest, highest;
  GetCurrentThreadStackLimits(&lowest, &highest);
  return position >= lowest && position < highest ? position - lowest : 0;
}

// The system's C library has one locale for the process. A host that links another has its own.
void host_settings_suspend(host_settings *saved) {
  const char *locale = setlocale(LC_ALL, NULL);
  saved->locale = strcmp(locale, "C") == 0 ? NULL : _strdup(locale);
  if (saved->locale) setlocale(LC_ALL, "C");
  fegetenv(&saved->floats);
  fesetenv(FE_DFL_ENV);
}

void host_settings_restore(const host_settings *saved) {
  fesetenv(&saved->floats);
  if (saved->locale) setlocale(LC_ALL, saved->locale);
  free(saved->locale);
}
