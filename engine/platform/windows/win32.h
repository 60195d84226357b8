// Windows.h, and turning its text and times into ours. Its narrow calls would garble UTF-8.
#pragma once

#include <errno.h>
#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// `room` counts the closing zero.
static inline bool to_wide(const char *text, wchar_t *wide, int room) {
  errno = ENAMETOOLONG;
  return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room) != 0;
}

static inline bool from_wide(const wchar_t *wide, char *text, int room) {
  errno = ENAMETOOLONG;
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL) != 0;
}

// FILETIME counts 100 ns from 1601.
static inline unsigned long long nanoseconds_since_1970(unsigned long long file_time) {
  return (file_time - 116444736000000000) * 100;
}

static inline unsigned long long join_halves(DWORD high, DWORD low) {
  return (unsigned long long)high << 32 | low;
}
