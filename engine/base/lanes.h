// Choosing a vector width at run time.
//
// A file named *_wide.c is compiled once per width and defines its kernels as WIDE_NAME(name).
// A header declares them with WIDE_DECLARE, and ordinary code calls them through WIDE_CALL.
#pragma once

// The most floats that any kernel takes at once. Arrays that kernels read are padded to this.
enum { MAX_LANES = 16 };

// A record of four floats.
typedef float four __attribute__((vector_size(16), aligned(4)));

#if defined(__x86_64__)
#include <stdint.h>

// For eight bits, the numbers of the lanes that they name, a byte each. pext could work these out,
// but is very slow on Zen 1 and 2.
extern const uint64_t LANE_ORDERS[256];

#define WIDE_DECLARE(result, name, ...)                                                            \
  result name##_x4(__VA_ARGS__);                                                                   \
  result name##_x8(__VA_ARGS__);                                                                   \
  result name##_x16(__VA_ARGS__)
#ifdef WITHOUT_AVX512
#define WIDE_CALL(lanes, name, ...) ((lanes) == 8 ? name##_x8 : name##_x4)(__VA_ARGS__)
#else
#define WIDE_CALL(lanes, name, ...)                                                                \
  ((lanes) == 16 ? name##_x16 : (lanes) == 8 ? name##_x8 : name##_x4)(__VA_ARGS__)
#endif
#else
#define WIDE_DECLARE(result, name, ...) result name##_x4(__VA_ARGS__)
#define WIDE_CALL(lanes, name, ...) ((void)(lanes), name##_x4(__VA_ARGS__))
#endif

// The widest form that this CPU runs, and no wider than `limit` unless that is 0.
int lanes_supported(int limit);
