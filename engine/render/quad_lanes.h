// Storing quads that are held in vectors, as two halves of four floats each.
#pragma once

#include "base/wide_transpose.h"

#include <quiver/draw.h>

_Static_assert(sizeof(qv_quad) == 8 * sizeof(float), "a quad is two groups of four lanes");

// Writes the quad whose halves are group `group` of `front` and of `back`.
WIDE_INLINE void store_quad(qv_quad *to, floats front, floats back, int group) {
#if LANES == 16
  ints halves = (ints){0, 1, 2, 3, 16, 17, 18, 19} + 4 * group;
  floats joined = _mm512_permutex2var_ps(front, (__m512i)halves, back);
  _mm256_storeu_ps((float *)to, _mm512_castps512_ps256(joined));
#elif LANES == 8
  store((float *)to, group ? _mm256_permute2f128_ps(front, back, 0x31)
                           : _mm256_permute2f128_ps(front, back, 0x20));
#else
  (void)group;
  store((float *)to, front);
  store((float *)to + LANES, back);
#endif
}

// A lane that is not shown is written too, and overwritten by the next, to spare a branch.
WIDE_INLINE qv_quad *store_quads(qv_quad *out, const floats front[4], const floats back[4],
                                 uint32_t shown) {
#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++) {
    store_quad(out, front[lane % 4], back[lane % 4], lane / 4);
    out += shown >> lane & 1;
  }
  return out;
}

WIDE_INLINE bool can_stream(const qv_quad *out, bool placed) {
  return placed && (uintptr_t)out % sizeof *out == 0;
}

// Streaming stores do not read the memory that they replace, nor keep it in the cache.
WIDE_INLINE void stream_quad(qv_quad *to, const qv_quad *from) {
#if LANES >= 8
  _mm256_stream_ps((float *)to, _mm256_loadu_ps((const float *)from));
#elif defined(X86)
  _mm_stream_ps((float *)to, load((const float *)from));
  _mm_stream_ps((float *)to + LANES, load((const float *)from + LANES));
#else
  *to = *from;
#endif
}

WIDE_INLINE void end_streaming(void) {
#ifdef X86
  _mm_sfence();
#endif
}

WIDE_INLINE qv_quad *write_quads(qv_quad *out, const floats front[4], const floats back[4],
                                 uint32_t shown, bool streams) {
  if (!streams) return store_quads(out, front, back, shown);
  qv_quad made[LANES + 1];
  size_t count = (size_t)(store_quads(made, front, back, shown) - made);
#pragma GCC unroll 16
  for (size_t i = 0; i < LANES; i++)
    if (i < count) stream_quad(out + i, made + i);
  return out + count;
}
