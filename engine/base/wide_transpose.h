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

// Where a lane's record goes among LANES of them, so that transposing keeps their order.
WIDE_INLINE uint32_t record_of(uint32_t lane) { return lane % 4 * (LANES / 4) + lane / 4; }

WIDE_INLINE void load_records(floats columns[4], const four *records) {
  const float *from = (const float *)records;
  transpose(columns, load(from), load(from + LANES), load(from + 2 * LANES),
            load(from + 3 * LANES));
}

WIDE_INLINE void store_records(four *records, floats a, floats b, floats c, floats d) {
  floats rows[4];
  transpose(rows, a, b, c, d);
  for (size_t k = 0; k < 4; k++) store((float *)records + k * LANES, rows[k]);
}

// Group g gets table[index[4 * g]].
WIDE_INLINE floats join_records(const four *table, const uint32_t *index) {
#if LANES == 16
  return _mm512_insertf32x8(
      _mm512_castps256_ps512(_mm256_set_m128(table[index[4]], table[index[0]])),
      _mm256_set_m128(table[index[12]], table[index[8]]), 1);
#elif LANES == 8
  return _mm256_set_m128(table[index[4]], table[index[0]]);
#else
  return table[index[0]];
#endif
}

// Each lane gets table[index[lane]]. It is several times as quick as four gathers.
WIDE_INLINE void gather_records(floats columns[4], const four *table, const uint32_t *index) {
  transpose(columns, join_records(table, index), join_records(table, index + 1),
            join_records(table, index + 2), join_records(table, index + 3));
}
