#include "sim/collision/sift.h"

#include "base/wide_transpose.h"
#include "sim/collision/body_lanes.h"
#include "sim/collision/circle_lanes.h"

// Far more than the rounding of the few float operations below.
#define ROUNDING_MARGIN 1e-4f

_Static_assert(offsetof(target, extent) == 4 * sizeof(float) &&
                   offsetof(target, id) == 6 * sizeof(float) && sizeof(target) == 8 * sizeof(float),
               "a target is read as two records of four");

// A negative extent leaves a pair undecided.
typedef struct staged_pairs {
  four paths[PAIR_ROOM];       // of the target, as seen from the scanned body
  four rests[PAIR_ROOM];       // the second half of the target
  uint32_t recheck[PAIR_ROOM]; // the 32 bits of MASK_RECHECK_CONTACTS that hold the scanned body's
  float own_extents[PAIR_ROOM];
} staged_pairs;

// Targets lie all over memory. The shorter this loop is, the more of them a CPU fetches at once.
static void stage(pair_sink *sink, staged_pairs *restrict to) {
  const pool *p = sink->scanned;
  const float *xs = p->columns[FIELD_X], *ys = p->columns[FIELD_Y];
  const float *start_xs = p->columns[FIELD_START_X], *start_ys = p->columns[FIELD_START_Y];
  const char *recheck = (const char *)p->masks[MASK_RECHECK_CONTACTS];
  const target *targets = sink->all_targets;
  uint32_t count = sink->count;
  store_uints(sink->slots + count, (uints){0});
  store_uints(sink->targets + count, (uints){0});
  for (size_t first = 0; first < count; first += LANES) {
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < LANES; lane++) {
      size_t slot = sink->slots[first + lane];
      const target *t = &targets[sink->targets[first + lane]];
      four path, own = {start_xs[slot], start_ys[slot], xs[slot], ys[slot]};
      memcpy(&path, &t->start_x, sizeof path);
      to->paths[first + record_of(lane)] = path - own;
      memcpy(&to->rests[first + record_of(lane)], &t->extent, sizeof(four));
      memcpy(&to->recheck[first + lane], recheck + slot / 32 * 4, 4);
    }
    store(to->own_extents + first, splat(p->defaults[FIELD_RADIUS] * p->defaults[FIELD_SCALE]));
  }
  for (uint32_t i = 0; (p->columns[FIELD_RADIUS] || p->columns[FIELD_SCALE]) && i < count; i++)
    to->own_extents[i] =
        pool_value(p, FIELD_RADIUS, sink->slots[i]) * pool_value(p, FIELD_SCALE, sink->slots[i]);
  for (uint32_t i = 0; p->links[LINK_OWNER] && i < count; i++)
    if (handle_id(p->links[LINK_OWNER][sink->slots[i]]) == targets[sink->targets[i]].id)
      to->own_extents[i] = -1;
}

// Compares three squared distances with the squared reach: at the start of the paths, at their end
// and at their closest. It works in floats, so it decides a pair only where the difference is
// beyond any rounding, and the exact test would agree.
uint32_t WIDE_NAME(sift_pairs)(pair_sink *sink, float margin, slot_id *scanned_ids,
                               slot_id *target_ids) {
  staged_pairs staged;
  stage(sink, &staged);
  uint32_t count = sink->count, touching = 0, undecided = 0;
  slot_id first_id = slot_id_of(sink->scanned->type, 0);
  for (uint32_t i = 0; i < count; i += LANES) {
    floats path[4], rest[4];
    load_records(path, staged.paths + i);
    load_records(rest, staged.rests + i);
    floats start_x = path[0], start_y = path[1], x = path[2], y = path[3];
    floats extent = rest[0], own_extent = load(staged.own_extents + i);
    uints slots = load_uints(sink->slots + i), targets = load_uints(sink->targets + i);
    ints recheck = (ints)(load_uints(staged.recheck + i) << (~slots & 31));
    uint32_t valid = first_bits(count - i);
    uint32_t settled = valid & ~mask_to_bits(((ints)extent | (ints)own_extent | recheck) < 0);

    floats reach = extent + own_extent + margin, dx = x - start_x, dy = y - start_y;
    floats before = start_x * start_x + start_y * start_y, after = x * x + y * y;
    floats tolerance = (reach * reach + before + after) * ROUNDING_MARGIN + 1e-20f;
    floats inner = reach * reach - tolerance, outer = reach * reach + tolerance;
    floats share = -(start_x * dx + start_y * dy) / greater(dx * dx + dy * dy, splat(1e-30f));
    share = clamp(share, splat(0), splat(1));
    floats closest_x = start_x + dx * share, closest_y = start_y + dy * share;
    settled &= bits_at_most(tolerance, splat(1e30f));

    uint32_t touched = settled & bits_at_most(before, inner);
    uint32_t stays = touched & bits_at_most(after, inner),
             leaves = touched & bits_at_most(outer, after);
    uint32_t apart = settled & bits_at_most(outer, closest_x * closest_x + closest_y * closest_y);
    store_chosen(scanned_ids + touching, slots + first_id, stays);
    touching += store_chosen(target_ids + touching, (uints)rest[2], stays);
    uint32_t open = valid & ~(stays | leaves | apart);
    store_chosen(sink->slots + undecided, slots, open);
    undecided += store_chosen(sink->targets + undecided, targets, open);
  }
  sink->count = undecided;
  return touching;
}

WIDE_INLINE moving_circles circles_at(float parts[][PAIR_ROOM], uint32_t i) {
  return (moving_circles){load_widened(parts[0] + i), load_widened(parts[1] + i),
                          load_widened(parts[2] + i), load_widened(parts[3] + i),
                          load_widened(parts[4] + i)};
}

void WIDE_NAME(meet_pairs)(const pair_sink *sink, bool scanned_first, float margin, touch *found) {
  enum { PARTS = sizeof(moving_circles) / sizeof(doubles) };
  const pool *p = sink->scanned;
  float own[PARTS][PAIR_ROOM], its[PARTS][PAIR_ROOM];
  for (uint32_t i = 0; i < sink->count; i++) {
    uint32_t slot = sink->slots[i];
    const target *t = &sink->all_targets[sink->targets[i]];
    float radius = pool_value(p, FIELD_RADIUS, slot) * pool_value(p, FIELD_SCALE, slot);
    float own_parts[PARTS] = {p->columns[FIELD_START_X][slot], p->columns[FIELD_START_Y][slot],
                              p->columns[FIELD_X][slot], p->columns[FIELD_Y][slot], radius};
    float its_parts[PARTS] = {t->start_x, t->start_y, t->x, t->y, t->extent};
    for (int part = 0; part < PARTS; part++) {
      own[part][i] = own_parts[part];
      its[part][i] = its_parts[part];
    }
  }
  for (uint32_t i = 0; i < sink->count; i += DOUBLE_LANES) {
    moving_circles a = circles_at(scanned_first ? own : its, i),
                   b = circles_at(scanned_first ? its : own, i);
    meetings all = circles_meet(&a, &b, margin);
    all.time = choose_by_bits(all.met, all.time, splat_double(-1));
    for (int lane = 0; lane < DOUBLE_LANES; lane++) found[i + lane] = touch_in_lane(&all, lane);
  }
}
