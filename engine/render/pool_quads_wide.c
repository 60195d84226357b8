// A pool's quads, LANES at a time. Each part of a quad is worked out as a vector over objects, and
// the vectors are transposed into quads as they are stored. make_quads is inlined once for each
// `variety`, so a pool pays only for what differs between its objects.
#include "render/object_lanes.h"
#include "render/quad_lanes.h"
#include "sim/animation_lanes.h"
#include "sim/velocity.h"

// A child's is in its parent's frame, since the world rotation holds the parent's already.
WIDE_INLINE directions own_headings(const pool *p, uint32_t row, uint32_t shown) {
  floats vx = load(p->columns[FIELD_VX] + row), vy = load(p->columns[FIELD_VY] + row);
  floats speed = load(p->columns[FIELD_SPEED] + row);
  if (p->heading_lags) speed = choose(speed == SPEED_LAGS, square_root(vx * vx + vy * vy), speed);
  floats pace = magnitude(speed), inverse = 1 / speed;
  directions moving = {vx * inverse, vy * inverse};
  // A velocity too small or too large to divide by says nothing of the heading.
  uint32_t has_heading = bits_at_most(splat(1e-12f), pace) & bits_at_most(pace, splat(1e18f));
  if (!(shown & ~has_heading)) return moving;
  directions stored = directions_of(velocity_headings(p, row).angle);
  ints moves = bits_to_mask(has_heading);
  return (directions){choose(moves, moving.x, stored.x), choose(moves, moving.y, stored.y)};
}

WIDE_INLINE directions turned(directions a, directions by) {
  return (directions){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

// Quads hold bytes and 16-bit numbers, which these pack as a little-endian CPU would read them.
WIDE_INLINE floats packed_colors(floats color, floats alpha) {
  uints rgb = (uints)to_ints(color),
        opacity = (uints)to_ints(clamp(alpha, splat(0), splat(1)) * UINT8_MAX + 0.5f);
  return (floats)(rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16 | opacity << 24);
}

WIDE_INLINE uints entries(const void *table, uint32_t count, uints index) {
  uint32_t only;
  memcpy(&only, table, sizeof only);
  return count == 1 ? (uints){0} + only : look_up(table, count, index);
}

// A reload may leave an object with a cell that its sprite has lost.
WIDE_INLINE uints cells_shown(const pool *p, const playback *playing, const cut *cells,
                              uint32_t row) {
  if (cells->count == 1) return (uints){0};
  uints shown = pool_uses(p, FIELD_ANIMATION) ? animated_cells(p, playing, row)
                : p->cell_count               ? chosen_cells(p, row)
                                              : strip_cells(p, row);
  return shown & (uints)(shown < cells->count);
}

WIDE_INLINE ints flips(const pool *p, const pool_picture *picture, field axis, uint32_t row) {
  return picture->is_sprite ? pool_values(p, axis, row) != 0 : (ints){0};
}

typedef struct corners {
  uints first, last;
} corners;

WIDE_INLINE corners corners_at(const cut *cells, uints index) {
  return (corners){entries(cells->top_lefts, cells->count * cells->levels, index),
                   entries(cells->bottom_rights, cells->count * cells->levels, index)};
}

WIDE_INLINE corners flipped(corners c, const pool *p, const pool_picture *picture, uint32_t row) {
  uints swapped = (c.first ^ c.last) & ((uints)flips(p, picture, FIELD_FLIP_X, row) >> 16 |
                                        (uints)flips(p, picture, FIELD_FLIP_Y, row) << 16);
  return (corners){c.first ^ swapped, c.last ^ swapped};
}

// Where the level starts in the cut's tables.
WIDE_INLINE uints level_starts(const cut *cells, uints level) {
  level =
      (uints)choose(level < cells->levels, (floats)level, (floats)((uints){0} + cells->levels - 1));
  return cells->count == 1 ? level : level * cells->count;
}

WIDE_INLINE floats positions(const pool *p, const viewpoint *seen, int axis, uint32_t row) {
  return drawn_positions(seen, axis, pool_world_values(p, FIELD_X + axis, row),
                         load(p->columns[FIELD_START_X + axis] + row),
                         bits_to_mask(pool_mask_bits(p, MASK_JUMPED, row)));
}

// What paint_sprite does, for any picture. It is a call, to keep it out of the plain loops.
__attribute__((noinline)) static void shape_quads(floats front[4], floats back[4], const pool *p,
                                                  const pool_picture *picture,
                                                  const viewpoint *seen, const playback *playing,
                                                  uint32_t row, const directions *along) {
  const cut *cells = &picture->cut;
  poses at = {positions(p, seen, 0, row), positions(p, seen, 1, row), *along,
              .alpha = clamp(pool_world_values(p, FIELD_ALPHA, row), splat(0), splat(1))};
  uints index = cells_shown(p, playing, cells, row), level = {0};
  uint32_t sizes = cells->one_size ? 1 : cells->count;
  floats own_width = at.half_width = (floats)entries(cells->half_widths, sizes, index);
  floats own_height = at.half_height = (floats)entries(cells->half_heights, sizes, index);
  if (picture->is_sprite && p->traits.stretch)
    body_halves(pool_values(p, FIELD_WIDTH, row), pool_values(p, FIELD_HEIGHT, row),
                pool_values(p, FIELD_LENGTH, row), pool_values(p, FIELD_RADIUS, row), &at);
  floats scale = pool_world_values(p, FIELD_SCALE, row);
  at.half_width *= scale * pool_values(p, FIELD_SCALE_X, row);
  at.half_height *= scale * pool_values(p, FIELD_SCALE_Y, row);
  if (cells->levels > 1) {
    level = levels_for(at.half_width / own_width * seen->density,
                       at.half_height / own_height * seen->density);
    index += level_starts(cells, level);
  }
  if (!seen->pixels) widen_tiny_poses(&at, level > 0, seen->density);
  if (seen->pixels || picture->has_pivot) {
    at.pivot_x =
        flipped_pivots(pool_values(p, FIELD_PIVOT_X, row), flips(p, picture, FIELD_FLIP_X, row));
    at.pivot_y =
        flipped_pivots(pool_values(p, FIELD_PIVOT_Y, row), flips(p, picture, FIELD_FLIP_Y, row));
    centre_poses(&at, seen->pixels);
  }
  corners c = flipped(corners_at(cells, index), p, picture, row);
  transpose(front, at.x, at.y, at.along.x * at.half_width, at.along.y * at.half_width);
  transpose(back, choose(at.half_width == 0, splat(1), at.half_height / at.half_width),
            packed_colors(pool_values(p, FIELD_COLOR, row), at.alpha), (floats)c.first,
            (floats)c.last);
}

// What differs between a pool's quads, beside their positions and directions. Each has a loop of
// its own, which holds only the work that it needs.
typedef enum variety {
  VARY_NOTHING,
  VARY_AGE,   // in the one short animation that all have played since birth
  VARY_STEP,  // of a few animations
  VARY_LOOK,  // the cell, colour and flips
  VARY_SCALE, // and the look
  VARY_ALL,
} variety;

// The corners for each step of the pool's animations.
typedef struct step_table {
  uint32_t firsts[2 * LANES], lasts[2 * LANES];
} step_table;

WIDE_INLINE void fill_steps(step_table *table, const pool *p, const pool_picture *picture) {
  for (uint32_t step = 0; step < 2 * LANES; step += LANES) {
    uints cells = load_uints(p->animations.cells + step);
    cells = (uints)choose(lane_numbers() + step == 0, (floats)chosen_cells(p, 0), (floats)cells);
    corners c = flipped(corners_at(&picture->cut, cells & (uints)(cells < picture->cut.count)), p,
                        picture, 0);
    store_uints(table->firsts + step, c.first);
    store_uints(table->lasts + step, c.last);
  }
}

WIDE_INLINE corners step_corners(const step_table *table, uint32_t count, uints step) {
  return (corners){look_up(table->firsts, count, step), look_up(table->lasts, count, step)};
}

WIDE_INLINE bool is_tinted(const pool *p) {
  return p->columns[FIELD_COLOR] || world_column(p, FIELD_ALPHA);
}

WIDE_INLINE variety variety_of(const pool *p, const pool_picture *picture) {
  if (!picture->is_plain) return VARY_ALL;
  if (world_column(p, FIELD_SCALE)) return VARY_SCALE;
  if (is_tinted(p) || p->columns[FIELD_FLIP_X] || p->columns[FIELD_FLIP_Y]) return VARY_LOOK;
  if (picture->cut.count == 1) return VARY_NOTHING;
  if (p->columns[FIELD_FRAME]) return VARY_LOOK;
  if (!pool_uses(p, FIELD_ANIMATION))
    return !p->cell_count && p->traits.fps > 0 ? VARY_LOOK : VARY_NOTHING;
  if (p->animations.step_total > 2 * LANES) return VARY_LOOK;
  return p->columns[FIELD_ANIMATION] || p->columns[FIELD_ANIMATION_AGE] ? VARY_STEP : VARY_AGE;
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): each variety keeps few of its branches
WIDE_INLINE uint32_t make_quads(const pool *p, const pool_picture *picture, const viewpoint *seen,
                                slot_range slots, qv_quad *out, bool streams, variety varies) {
  // These are copies, so that the compiler knows that no quad overwrites them.
  const float *xs = world_column(p, FIELD_X), *ys = world_column(p, FIELD_Y);
  const float *scales = world_column(p, FIELD_SCALE), *visible = world_column(p, FIELD_VISIBLE);
  const float *rotations = picture->is_sprite ? world_column(p, FIELD_ROTATION) : NULL;
  const cut cells = picture->cut;
  playback playing = playback_of(p), passed = playing;
  if (varies == VARY_AGE) playing.which = playing.began = NULL;
  const bool faces = picture->is_sprite && pool_faces(p), tinted = is_tinted(p);
  const bool flips_some = pool_uses(p, FIELD_FLIP_X) || pool_uses(p, FIELD_FLIP_Y);
  const float lag = seen->lag, density = seen->density, half_width = cells.half_widths[0];
  const float tiny_scale = TINY_SPRITE / (2 * fminf(half_width, cells.half_heights[0]) * density);
  const directions usual_turn =
      directions_of(splat(picture->is_sprite ? p->defaults[FIELD_ROTATION] : 0));
  const floats aspect = splat(cells.half_heights[0] / half_width);
  floats scale = splat(p->defaults[FIELD_SCALE]), front[4], back[4];
  floats colors = packed_colors(splat(p->defaults[FIELD_COLOR]), splat(p->defaults[FIELD_ALPHA]));
  corners c = flipped(corners_at(&cells, cells_shown(p, &playing, &cells, 0)), p, picture, 0);
  const bool few_steps = p->animations.step_total <= LANES;
  step_table steps;
  if (varies == VARY_AGE || varies == VARY_STEP) fill_steps(&steps, p, picture);

  qv_quad *next = out;
  FOR_RANGE (row, live, p, slots) {
    uint32_t shown = shown_bits(live, visible, row);
    if (!shown) continue;
    directions along = rotations ? directions_of(load(rotations + row)) : usual_turn;
    if (faces) along = turned(along, own_headings(p, row, shown));
    if (varies == VARY_SCALE) scale = load(scales + row);
    if (varies == VARY_ALL ||
        (varies == VARY_SCALE && shown & bits_at_most(magnitude(scale), splat(tiny_scale)))) {
      floats halves[2][4];
      shape_quads(halves[0], halves[1], p, picture, seen, &passed, row,
                  &(directions){along.x, along.y});
      next = write_quads(next, halves[0], halves[1], shown, streams);
      continue;
    }
    floats x = load(xs + row), y = load(ys + row), reach = scale * half_width;
    if (lag != 0) {
      x = behind(x, load(p->columns[FIELD_START_X] + row), lag);
      y = behind(y, load(p->columns[FIELD_START_Y] + row), lag);
    }
    if (varies == VARY_AGE || varies == VARY_STEP) {
      uints step = steps_shown(&playing, row);
      c = few_steps ? step_corners(&steps, LANES, step) : step_corners(&steps, 2 * LANES, step);
    } else if (varies != VARY_NOTHING) {
      uints index = cells_shown(p, &playing, &cells, row);
      if (varies == VARY_SCALE)
        index += level_starts(&cells, levels_for(scale * density, scale * density));
      c = corners_at(&cells, index);
      if (flips_some) c = flipped(c, p, picture, row);
      if (tinted)
        colors =
            packed_colors(pool_values(p, FIELD_COLOR, row), pool_world_values(p, FIELD_ALPHA, row));
    }
    transpose(front, x, y, along.x * reach, along.y * reach);
    transpose(back, aspect, colors, (floats)c.first, (floats)c.last);
    // The constant lets a full vector be stored at fixed offsets.
    next = shown == ALL_LANES ? write_quads(next, front, back, ALL_LANES, streams)
                              : write_quads(next, front, back, shown, streams);
  }
  if (streams) end_streaming();
  return (uint32_t)(next - out);
}

uint32_t WIDE_NAME(pool_quads)(const pool *p, const pool_picture *picture, const viewpoint *seen,
                               slot_range slots, qv_quad *out, bool placed) {
  bool streams = can_stream(out, placed);
  switch (variety_of(p, picture)) {
  case VARY_NOTHING: return make_quads(p, picture, seen, slots, out, streams, VARY_NOTHING);
  case VARY_AGE: return make_quads(p, picture, seen, slots, out, streams, VARY_AGE);
  case VARY_STEP: return make_quads(p, picture, seen, slots, out, streams, VARY_STEP);
  case VARY_LOOK: return make_quads(p, picture, seen, slots, out, streams, VARY_LOOK);
  case VARY_SCALE: return make_quads(p, picture, seen, slots, out, streams, VARY_SCALE);
  default: return make_quads(p, picture, seen, slots, out, streams, VARY_ALL);
  }
}
