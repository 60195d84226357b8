#include "render/pool_quads.h"

#include "base/wide_transpose.h"
#include "sim/velocity.h"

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

// A child's is in its parent's frame, since the world rotation holds the parent's already.
WIDE_INLINE directions own_headings(const pool *p, uint32_t row, uint32_t shown) {
  floats vx = load(p->columns[FIELD_VX] + row), vy = load(p->columns[FIELD_VY] + row);
  floats speed = load(p->columns[FIELD_SPEED] + row);
  if (p->heading_lags) speed = choose(speed == SPEED_LAGS, square_root(vx * vx + vy * vy), speed);
  floats pace = magnitude(speed), inverse = 1 / speed;
  directions moving = {vx * inverse, vy * inverse};
  // A velocity too small or too large to divide by says nothing of the heading.
  uint32_t telling = bits_at_most(splat(1e-12f), pace) & bits_at_most(pace, splat(1e18f));
  if (!(shown & ~telling)) return moving;
  directions stored = directions_of(velocity_headings(p, row).angle);
  ints moves = bits_to_mask(telling);
  return (directions){choose(moves, moving.x, stored.x), choose(moves, moving.y, stored.y)};
}

WIDE_INLINE directions turned(directions a, directions by) {
  return (directions){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

// Quads hold bytes and 16-bit numbers, which these pack as a little-endian CPU would read them.
WIDE_INLINE floats packed_colors(const pool *p, uint32_t row) {
  uints rgb = (uints)to_ints(pool_values(p, FIELD_COLOR, row));
  floats alpha = clamp(pool_world_values(p, FIELD_ALPHA, row), splat(0), splat(1));
  uints opacity = (uints)to_ints(alpha * UINT8_MAX + 0.5f);
  return (floats)(rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16 | opacity << 24);
}

WIDE_INLINE floats packed_corners(floats u, floats v) {
  return (floats)((uints)to_ints(u + 0.5f) | (uints)to_ints(v + 0.5f) << 16);
}

WIDE_INLINE floats frames_shown(const pool *p, uint32_t row, uint32_t shown) {
  float frames[LANES] = {0};
  for (; shown; shown &= shown - 1) {
    uint32_t lane = (uint32_t)__builtin_ctz(shown);
    frames[lane] = (float)pool_frame(p, row + lane);
  }
  return load(frames);
}

// The second half of each quad: its aspect, colour and place in the texture.
WIDE_INLINE void looks(floats back[4], const pool *p, const pool_picture *picture, uint32_t row,
                       uint32_t shown) {
  const strip *cut = &picture->strip;
  bool animated = picture->is_sprite && p->traits.frames > 1;
  floats shift = animated ? frames_shown(p, row, shown) * cut->u_step : splat(0);
  floats left = cut->u0 + shift, right = cut->u1 + shift;
  floats top = splat(cut->v0), bottom = splat(cut->v1);
  ints flip_x = picture->is_sprite ? pool_values(p, FIELD_FLIP_X, row) != 0 : (ints){0};
  ints flip_y = picture->is_sprite ? pool_values(p, FIELD_FLIP_Y, row) != 0 : (ints){0};
  transpose(back, splat(cut->half_height / cut->half_width), packed_colors(p, row),
            packed_corners(choose(flip_x, right, left), choose(flip_y, bottom, top)),
            packed_corners(choose(flip_x, left, right), choose(flip_y, top, bottom)));
}

WIDE_INLINE const float *world_column(const pool *p, field local) {
  return p->columns[pool_world_field(p, local)];
}

WIDE_INLINE bool looks_differ(const pool *p) {
  bool frames_differ = p->traits.frames > 1 && (p->traits.fps != 0 || p->columns[FIELD_FRAME]);
  return frames_differ || p->columns[FIELD_FLIP_X] || p->columns[FIELD_FLIP_Y] ||
         p->columns[FIELD_COLOR] || world_column(p, FIELD_ALPHA);
}

uint32_t WIDE_NAME(pool_quads)(const pool *p, const pool_picture *picture, qv_quad *out,
                               bool placed) {
  const float *xs = world_column(p, FIELD_X), *ys = world_column(p, FIELD_Y);
  const float *scales = world_column(p, FIELD_SCALE), *visible = world_column(p, FIELD_VISIBLE);
  const float *rotations = picture->is_sprite ? world_column(p, FIELD_ROTATION) : NULL;
  if (!p->active || (!visible && p->defaults[FIELD_VISIBLE] == 0)) return 0;

  const bool faces = picture->is_sprite && p->traits.face, varied = looks_differ(p);
  const float lag = picture->lag, half_width = picture->strip.half_width;
  const floats usual_scale = splat(p->defaults[FIELD_SCALE]);
  const directions usual_turn =
      directions_of(splat(picture->is_sprite ? p->defaults[FIELD_ROTATION] : 0));
  floats front[4], back[4];
  looks(back, p, picture, 0, ALL_LANES * !varied);

  const bool streams = placed && (uintptr_t)out % sizeof *out == 0;
  qv_quad *next = out;
  FOR_LANES (row, p, MASK_ALIVE) {
    uint32_t shown = pool_mask_bits(p, MASK_ALIVE, row);
    if (visible) shown &= mask_to_bits(load(visible + row) != 0);
    if (!shown) continue;
    floats x = load(xs + row), y = load(ys + row);
    if (lag != 0) {
      x += (load(p->columns[FIELD_START_X] + row) - x) * lag;
      y += (load(p->columns[FIELD_START_Y] + row) - y) * lag;
    }
    directions along = rotations ? directions_of(load(rotations + row)) : usual_turn;
    if (faces) along = turned(along, own_headings(p, row, shown));
    floats reach = (scales ? load(scales + row) : usual_scale) * half_width;
    transpose(front, x, y, along.x * reach, along.y * reach);
    if (varied) looks(back, p, picture, row, shown);
    // The constant lets a full vector be stored at fixed offsets.
    next = shown == ALL_LANES ? write_quads(next, front, back, ALL_LANES, streams)
                              : write_quads(next, front, back, shown, streams);
  }
  if (streams) end_streaming();
  return (uint32_t)(next - out);
}
