#include "render/object_lanes.h"

#include "base/wide_transpose.h"
#include "sim/animation_lanes.h"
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
WIDE_INLINE floats packed_colors(const pool *p, uint32_t row, floats alpha) {
  uints rgb = (uints)to_ints(pool_values(p, FIELD_COLOR, row));
  uints opacity = (uints)to_ints(alpha * UINT8_MAX + 0.5f);
  return (floats)(rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16 | opacity << 24);
}

WIDE_INLINE floats alphas(const pool *p, uint32_t row) {
  return clamp(pool_world_values(p, FIELD_ALPHA, row), splat(0), splat(1));
}

WIDE_INLINE uints entries(const void *table, uint32_t count, uints index) {
  uint32_t only;
  memcpy(&only, table, sizeof only);
  return count == 1 ? (uints){0} + only : look_up(table, count, index);
}

// A reload may leave an object with a cell that its sprite has lost.
WIDE_INLINE uints cells_shown(const pool *p, const cut *cells, uint32_t row) {
  if (cells->count == 1) return (uints){0};
  uints shown = pool_uses(p, FIELD_ANIMATION) ? animated_cells(p, row)
                : p->cell_count               ? chosen_cells(p, row)
                                              : strip_cells(p, row);
  return shown & (uints)(shown < cells->count);
}

WIDE_INLINE ints flips(const pool *p, const pool_picture *picture, field axis, uint32_t row) {
  return picture->is_sprite ? pool_values(p, axis, row) != 0 : (ints){0};
}

// The second half of each quad: its aspect, colour and place in the texture.
WIDE_INLINE void looks(floats back[4], const pool *p, const pool_picture *picture, uint32_t row,
                       uints index, floats aspect, floats colors) {
  const cut *cells = &picture->cut;
  uints first = entries(cells->top_lefts, cells->count * cells->levels, index);
  uints last = entries(cells->bottom_rights, cells->count * cells->levels, index);
  if (pool_uses(p, FIELD_FLIP_X) || pool_uses(p, FIELD_FLIP_Y)) {
    uints swapped = (first ^ last) & (((uints)flips(p, picture, FIELD_FLIP_X, row) >> 16) |
                                      ((uints)flips(p, picture, FIELD_FLIP_Y, row) << 16));
    first ^= swapped;
    last ^= swapped;
  }
  transpose(back, aspect, colors, (floats)first, (floats)last);
}

// For a picture that is not plain: what paint_sprite does. `at` has its position and direction.
WIDE_INLINE void shape_quads(floats front[4], floats back[4], const pool *p,
                             const pool_picture *picture, const viewpoint *seen, uint32_t row,
                             poses at) {
  const cut *cells = &picture->cut;
  uints index = cells_shown(p, cells, row);
  uint32_t sizes = cells->one_size ? 1 : cells->count;
  floats own_width = at.half_width = (floats)entries(cells->half_widths, sizes, index);
  floats own_height = at.half_height = (floats)entries(cells->half_heights, sizes, index);
  if (picture->is_sprite && p->traits.stretch)
    body_halves(pool_values(p, FIELD_WIDTH, row), pool_values(p, FIELD_HEIGHT, row),
                pool_values(p, FIELD_LENGTH, row), pool_values(p, FIELD_RADIUS, row), &at);
  floats scale = pool_world_values(p, FIELD_SCALE, row);
  at.half_width *= scale * pool_values(p, FIELD_SCALE_X, row);
  at.half_height *= scale * pool_values(p, FIELD_SCALE_Y, row);
  at.alpha = alphas(p, row);
  uints level = {0};
  if (cells->levels > 1) {
    level = levels_for(at.half_width / own_width * seen->density,
                       at.half_height / own_height * seen->density);
    index += (uints)choose(level < cells->levels, (floats)level,
                           (floats)((uints){0} + cells->levels - 1)) *
             cells->count;
  }
  if (!seen->pixels) widen_tiny_poses(&at, level > 0, seen->density);
  if (seen->pixels || picture->has_pivot) {
    at.pivot_x =
        flipped_pivots(pool_values(p, FIELD_PIVOT_X, row), flips(p, picture, FIELD_FLIP_X, row));
    at.pivot_y =
        flipped_pivots(pool_values(p, FIELD_PIVOT_Y, row), flips(p, picture, FIELD_FLIP_Y, row));
    centre_poses(&at, seen->pixels);
  }
  transpose(front, at.x, at.y, at.along.x * at.half_width, at.along.y * at.half_width);
  looks(back, p, picture, row, index,
        choose(at.half_width == 0, splat(1), at.half_height / at.half_width),
        packed_colors(p, row, at.alpha));
}

WIDE_INLINE floats positions(const pool *p, const viewpoint *seen, const float *column, int axis,
                             uint32_t row, bool plain) {
  if (plain && seen->lag == 0) return load(column + row);
  floats now = load(column + row), start = load(p->columns[FIELD_START_X + axis] + row);
  return plain ? behind(now, start, seen->lag)
               : drawn_positions(seen, axis, now, start,
                                 bits_to_mask(pool_mask_bits(p, MASK_JUMPED, row)));
}

// The arguments are copies, so that the compiler knows that no quad overwrites them.
WIDE_INLINE uint32_t make_quads(const pool *p, const pool_picture picture, const viewpoint seen,
                                slot_range slots, qv_quad *out, bool streams, bool plain) {
  const float *xs = world_column(p, FIELD_X), *ys = world_column(p, FIELD_Y);
  const float *visible = world_column(p, FIELD_VISIBLE);
  const float *rotations = picture.is_sprite ? world_column(p, FIELD_ROTATION) : NULL;
  const bool faces = picture.is_sprite && pool_faces(p);
  const bool tinted = p->columns[FIELD_COLOR] || world_column(p, FIELD_ALPHA);
  const bool varied =
      tinted || picture.cut.count > 1 || p->columns[FIELD_FLIP_X] || p->columns[FIELD_FLIP_Y];
  const directions usual_turn =
      directions_of(splat(picture.is_sprite ? p->defaults[FIELD_ROTATION] : 0));
  const float reach = p->defaults[FIELD_SCALE] * picture.cut.half_widths[0];
  const floats aspect = splat(picture.cut.half_heights[0] / picture.cut.half_widths[0]);
  floats front[4], back[4], colors = packed_colors(p, 0, alphas(p, 0));
  looks(back, p, &picture, 0, (uints){0}, aspect, colors);

  qv_quad *next = out;
  FOR_RANGE (row, p, slots) {
    uint32_t shown = shown_bits(p, visible, slots, row);
    if (!shown) continue;
    poses at = {positions(p, &seen, xs, 0, row, plain), positions(p, &seen, ys, 1, row, plain),
                .along = rotations ? directions_of(load(rotations + row)) : usual_turn};
    if (faces) at.along = turned(at.along, own_headings(p, row, shown));
    if (plain) {
      transpose(front, at.x, at.y, at.along.x * reach, at.along.y * reach);
      if (tinted) colors = packed_colors(p, row, alphas(p, row));
      if (varied) looks(back, p, &picture, row, cells_shown(p, &picture.cut, row), aspect, colors);
    } else {
      shape_quads(front, back, p, &picture, &seen, row, at);
    }
    // The constant lets a full vector be stored at fixed offsets.
    next = shown == ALL_LANES ? write_quads(next, front, back, ALL_LANES, streams)
                              : write_quads(next, front, back, shown, streams);
  }
  if (streams) end_streaming();
  return (uint32_t)(next - out);
}

uint32_t WIDE_NAME(pool_quads)(const pool *p, const pool_picture *picture, const viewpoint *seen,
                               slot_range slots, qv_quad *out, bool placed) {
  bool streams = placed && (uintptr_t)out % sizeof *out == 0;
  return picture->is_plain ? make_quads(p, *picture, *seen, slots, out, streams, true)
                           : make_quads(p, *picture, *seen, slots, out, streams, false);
}
