#include "base/lanes.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <stdbool.h>

static bool has(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// __builtin_cpu_supports would need GCC's runtime, which the shipping player does not link.
static int widest(void) {
  enum { KEEPS_YMM = 0x06, KEEPS_ZMM = 0xE6 }; // registers that the system saves for a thread
  unsigned a, b, c, d, kept;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return 4;
  __asm__("xgetbv" : "=a"(kept), "=d"(d) : "c"(0));
  if (!has(kept, KEEPS_YMM) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
      !has(b, bit_AVX2 | bit_BMI | bit_BMI2))
    return 4;
  unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL;
  return has(kept, KEEPS_ZMM) && has(b, avx512) ? 16 : 8;
}
#else
static int widest(void) { return 4; }
#endif

int lanes_supported(int limit) {
  int lanes = widest();
#ifdef WITHOUT_AVX512
  if (lanes > 8) lanes = 8;
#endif
  while (limit && lanes > limit && lanes > 4) lanes /= 2;
  return lanes;
}

#if defined(__x86_64__)
#define PLACED(bits, k)                                                                            \
  ((uint64_t)((bits) >> (k)&1) * (k) << 8 * __builtin_popcount((bits) % (1 << (k))))
#define ORDER(b)                                                                                   \
  (PLACED(b, 1) | PLACED(b, 2) | PLACED(b, 3) | PLACED(b, 4) | PLACED(b, 5) | PLACED(b, 6) |       \
   PLACED(b, 7))
#define ORDERS_4(b) ORDER(b), ORDER((b) + 1), ORDER((b) + 2), ORDER((b) + 3)
#define ORDERS_16(b) ORDERS_4(b), ORDERS_4((b) + 4), ORDERS_4((b) + 8), ORDERS_4((b) + 12)
#define ORDERS_64(b) ORDERS_16(b), ORDERS_16((b) + 16), ORDERS_16((b) + 32), ORDERS_16((b) + 48)
const uint64_t LANE_ORDERS[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};
#endif
