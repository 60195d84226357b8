#include "sim/collision/crowd.h"

#include "base/wide_angle.h"
#include "sim/collision/body.h"

// A tick takes this much of an overlap away. More makes a packed crowd shiver.
#define FIRMNESS 0.6f

// Pushing alone cannot hold back a deep crowd that keeps walking inward. So an object that overlaps
// one ahead of it by this much of its size loses its own step as well.
#define BLOCKING_OVERLAP 0.25f

// The pushed body's place and step, as seen from the other, and the sizes of both.
typedef struct staged_pairs {
  float dx[PAIR_ROOM], dy[PAIR_ROOM], step_x[PAIR_ROOM], step_y[PAIR_ROOM];
  float size[PAIR_ROOM], other_size[PAIR_ROOM];
} staged_pairs;

// A size of 0 makes no push.
static void stage(const pair_sink *sink, staged_pairs *restrict to) {
  pool *p = sink->scanned;
  const float *xs = p->columns[pool_world_field(p, FIELD_X)];
  const float *ys = p->columns[pool_world_field(p, FIELD_Y)];
  slot_id first_id = slot_id_of(p->type, 0);
  bool plain = pool_is_plain(p);
  for (uint32_t i = 0; i < sink->count; i++) {
    const target *pushed = &sink->all_targets[sink->targets[i]];
    uint32_t slot = sink->slots[i];
    to->dx[i] = pushed->x - xs[slot];
    to->dy[i] = pushed->y - ys[slot];
    to->step_x[i] = pushed->x - pushed->start_x;
    to->step_y[i] = pushed->y - pushed->start_y;
    to->size[i] = fabsf(pushed->extent) * (float)(first_id + slot != pushed->id);
    to->other_size[i] = pool_value(p, FIELD_RADIUS, slot) * pool_value(p, FIELD_SCALE, slot);
  }
  for (uint32_t i = 0; !plain && i < sink->count; i++) {
    body other = body_of((object){p, sink->slots[i]});
    to->other_size[i] = body_extent(&other);
    if (is_child((object){p, sink->slots[i]})) to->size[i] = 0;
  }
  float *const all[] = {to->dx, to->dy, to->step_x, to->step_y, to->size, to->other_size};
  for (size_t i = 0; i < COUNT_OF(all); i++) store(all[i] + sink->count, splat(0));
}

// Two objects on one point part along a line that depends on the pair alone.
static direction parting_direction(slot_id pushed, slot_id by) {
  uint32_t mixed = (pushed + by) * 0x9E3779B1U ^ pushed * by * 0x85EBCA6BU;
  direction along = direction_of((float)(mixed >> 8) * (2 * PI_F / 0x1p24f));
  return pushed < by ? along : (direction){-along.x, -along.y};
}

WIDE_INLINE floats at_most(floats value, float most) { return lesser(value, splat(most)); }

// Every pair comes twice, once for each of the two to be pushed.
void WIDE_NAME(add_pushes)(pair_sink *sink, push *pushes) {
  staged_pairs staged;
  stage(sink, &staged);
  // The results, packed.
  uint32_t pushed[PAIR_ROOM], xs[PAIR_ROOM], ys[PAIR_ROOM], blocks[PAIR_ROOM], count = 0;
  for (uint32_t i = 0; i < sink->count; i += LANES) {
    floats dx = load(staged.dx + i), dy = load(staged.dy + i);
    floats size = load(staged.size + i), other_size = load(staged.other_size + i);
    floats distance = square_root(dx * dx + dy * dy), overlap = size + other_size - distance;
    floats share = other_size * other_size / (size * size + other_size * other_size);
    floats amount = overlap * share * FIRMNESS / size;
    uint32_t bits = mask_to_bits((amount > 0) & (size != 0));
    floats away_x = dx / distance, away_y = dy / distance;
    FOR_BITS (lane, bits & ~mask_to_bits(distance > 1e-6f)) {
      direction away = parting_direction(sink->all_targets[sink->targets[i + lane]].id,
                                         slot_id_of(sink->scanned->type, sink->slots[i + lane]));
      away_x[lane] = away.x;
      away_y[lane] = away.y;
    }
    floats step_x = load(staged.step_x + i), step_y = load(staged.step_y + i);
    floats ahead = -(step_x * away_x + step_y * away_y);
    floats blocked = at_most(2 * ahead / square_root(step_x * step_x + step_y * step_y), 1) *
                     at_most(overlap / (size * BLOCKING_OVERLAP), 1) * at_most(2 * share, 1);
    amount = at_most(amount, 4) * PUSH_UNITS;
    ints counts = bits_to_mask(bits);
    store_chosen(xs + count, (uints)to_ints(choose(counts, away_x * amount, splat(0))), bits);
    store_chosen(ys + count, (uints)to_ints(choose(counts, away_y * amount, splat(0))), bits);
    store_chosen(blocks + count, (uints)choose(ahead <= 0, splat(0), blocked), bits);
    count += store_chosen(pushed + count, load_uints(sink->targets + i), bits);
  }
  for (uint32_t i = 0; i < count; i++) {
    push *sum = &pushes[pushed[i]];
    float blocked;
    memcpy(&blocked, &blocks[i], sizeof blocked);
    sum->x += (int32_t)xs[i];
    sum->y += (int32_t)ys[i];
    sum->neighbours++;
    sum->blocked = blocked > sum->blocked ? blocked : sum->blocked;
  }
}
