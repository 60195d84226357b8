// Between columns of floats and records of four.
#pragma once

#include "base/wide.h"

// These four work within each group of four lanes.
#ifdef X86
#define ZIP_LOW(a, b) X86(unpacklo_ps)(a, b)
#define ZIP_HIGH(a, b) X86(unpackhi_ps)(a, b)
#define LOW_PAIRS(a, b) X86(shuffle_ps)(a, b, 0x44)
#define HIGH_PAIRS(a, b) X86(shuffle_ps)(a, b, 0xEE)
#else
#define ZIP_LOW(a, b) ((floats){(a)[0], (b)[0], (a)[1], (b)[1]})
#define ZIP_HIGH(a, b) ((floats){(a)[2], (b)[2], (a)[3], (b)[3]})
#define LOW_PAIRS(a, b) ((floats){(a)[0], (a)[1], (b)[0], (b)[1]})
#define HIGH_PAIRS(a, b) ((floats){(a)[2], (a)[3], (b)[2], (b)[3]})
#endif

// Group g of rows[k] gets lane 4 * g + k of a, b, c and d.
WIDE_INLINE void transpose(floats rows[4], floats a, floats b, floats c, floats d) {
  floats ab_low = ZIP_LOW(a, b), ab_high = ZIP_HIGH(a, b);
  floats cd_low = ZIP_LOW(c, d), cd_high = ZIP_HIGH(c, d);
  rows[0] = LOW_PAIRS(ab_low, cd_low);
  rows[1] = HIGH_PAIRS(ab_low, cd_low);
  rows[2] = LOW_PAIRS(ab_high, cd_high);
  rows[3] = HIGH_PAIRS(ab_high, cd_high);
}
