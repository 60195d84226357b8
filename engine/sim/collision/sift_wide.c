#include "sim/collision/sift.h"

#include "sim/collision/body_lanes.h"
#include "sim/collision/circle_lanes.h"

// Far more than the rounding of the few float operations below.
#define DOUBT 1e-4f

// Each pair as the target seen from the scanned body. A negative extent leaves it undecided.
typedef struct offsets {
  float start_x[PAIR_ROOM], start_y[PAIR_ROOM], x[PAIR_ROOM], y[PAIR_ROOM];
  float extent[PAIR_ROOM], own_extent[PAIR_ROOM];
  uint32_t id[PAIR_ROOM];
} offsets;

static void stage(const pair_sink *sink, offsets *restrict to) {
  const pool *p = sink->scanned;
  const float *xs = p->columns[FIELD_X], *ys = p->columns[FIELD_Y];
  const float *start_xs = p->columns[FIELD_START_X], *start_ys = p->columns[FIELD_START_Y];
  const uint64_t *unsettled = p->masks[MASK_UNSETTLED];
  const target *targets = sink->all_targets;
  float extent = p->defaults[FIELD_RADIUS] * p->defaults[FIELD_SCALE];
  for (uint32_t i = 0, count = sink->count; i < count; i++) {
    uint32_t slot = sink->slots[i];
    const target *t = &targets[sink->targets[i]];
    to->start_x[i] = t->start_x - start_xs[slot];
    to->start_y[i] = t->start_y - start_ys[slot];
    to->x[i] = t->x - xs[slot];
    to->y[i] = t->y - ys[slot];
    to->extent[i] = t->extent;
    to->own_extent[i] = mask_has(unsettled, slot) ? -1 : extent;
    to->id[i] = t->id;
  }
  for (uint32_t i = 0; (p->columns[FIELD_RADIUS] || p->columns[FIELD_SCALE]) && i < sink->count;
       i++)
    if (to->own_extent[i] >= 0)
      to->own_extent[i] =
          pool_value(p, FIELD_RADIUS, sink->slots[i]) * pool_value(p, FIELD_SCALE, sink->slots[i]);
  for (uint32_t i = 0; p->links[LINK_OWNER] && i < sink->count; i++)
    if (handle_id(p->links[LINK_OWNER][sink->slots[i]]) == to->id[i]) to->own_extent[i] = -1;
}

uint32_t WIDE_NAME(sift_pairs)(pair_sink *sink, float margin, slot_id *scanned_ids,
                               slot_id *target_ids) {
  offsets staged;
  stage(sink, &staged);
  uint32_t count = sink->count, touching = 0, undecided = 0;
  slot_id first_id = slot_id_of(sink->scanned->type, 0);
  for (uint32_t i = 0; i < count; i += LANES) {
    floats start_x = load(staged.start_x + i), start_y = load(staged.start_y + i);
    floats x = load(staged.x + i), y = load(staged.y + i);
    floats extent = load(staged.extent + i), own_extent = load(staged.own_extent + i);
    uint32_t valid = count - i < LANES ? (1U << (count - i)) - 1 : ALL_LANES;
    uint32_t settled = valid & ~mask_to_bits(((ints)extent | (ints)own_extent) < 0);

    floats reach = extent + own_extent + margin, dx = x - start_x, dy = y - start_y;
    floats before = start_x * start_x + start_y * start_y, after = x * x + y * y;
    floats doubt = (reach * reach + before + after) * DOUBT + 1e-20f;
    floats inner = reach * reach - doubt, outer = reach * reach + doubt;
    floats share = -(start_x * dx + start_y * dy) / greater(dx * dx + dy * dy, splat(1e-30f));
    share = clamp(share, splat(0), splat(1));
    floats closest_x = start_x + dx * share, closest_y = start_y + dy * share;
    settled &= bits_at_most(doubt, splat(1e30f));

    uint32_t touched = settled & bits_at_most(before, inner);
    uint32_t stays = touched & bits_at_most(after, inner),
             leaves = touched & bits_at_most(outer, after);
    uint32_t apart = settled & bits_at_most(outer, closest_x * closest_x + closest_y * closest_y);
    uints slots = load_uints(sink->slots + i), targets = load_uints(sink->targets + i);
    store_chosen(scanned_ids + touching, slots + first_id, stays);
    touching += store_chosen(target_ids + touching, load_uints(staged.id + i), stays);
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
