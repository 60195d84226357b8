#include "sim/collision/long_bodies.h"

#include "base/wide_angle.h"
#include "sim/collision/lasers.h"

// Sorting circles into bins costs about as much as this many searches of them unsorted.
enum { WORTH_SORTING = 64 };

stroke stroke_around(object o, float margin) {
  if (o.pool->traits.trail.collides) return laser_stroke(o, margin);
  body b = body_of(o);
  float path_x = (b.x - b.start_x) / 2, path_y = (b.y - b.start_y) / 2;
  float x = b.start_x + path_x, y = b.start_y + path_y, half_x = b.half_width, half_y = 0;
  float radius = b.radius + b.half_height;
  if (b.shape == SHAPE_CAPSULE) {
    direction along = direction_of(b.angle);
    half_x = along.x * b.half_width;
    half_y = along.y * b.half_width;
    float turn = fabsf(b.angle - b.start_angle) + 1e-5f + fabsf(b.angle) * 1e-6f;
    radius += b.half_width * (turn < 2 ? turn : 2);
  } else if (b.half_height > b.half_width) {
    half_x = 0;
    half_y = b.half_height;
    radius = b.half_width;
  }
  radius += sqrtf(path_x * path_x + path_y * path_y) + margin + (fabsf(x) + fabsf(y)) * 1e-6f;
  return (stroke){x - half_x, y - half_y, x + half_x, y + half_y, radius};
}

// Gives room for the results of a search, or NULL if memory is short.
static uint32_t *prepare(bins *b, circle_list list, uint32_t searches, scratch *space) {
  *b = bins_unsorted(list);
  if (searches > WORTH_SORTING && list.count > 2 * MAX_LANES &&
      !bins_fill(b, &list, 0, space->system, &space->buffers[SCRATCH_BINS]))
    return NULL;
  return scratch_take(space, SCRATCH_NEAR, ((size_t)list.count + MAX_LANES) * sizeof(uint32_t));
}

bool pair_long_targets(const world *w, const grid *tier, float margin, scratch *space,
                       pair_sink *sink) {
  circle_list list;
  if (!circle_list_take(&list, space, sink->scanned->active)) return false;
  WIDE_CALL(w->lanes, list_paths, sink->scanned, &list);
  bins b;
  uint32_t *slots = prepare(&b, list, tier->count, space);
  if (!slots) return false;
  for (uint32_t i = tier->first; i < tier->first + tier->count && !pair_sink_overflowed(sink);
       i++) {
    stroke s = stroke_around(world_slot(w, tier->targets[i].id), margin);
    uint32_t found = WIDE_CALL(w->lanes, bins_near, &b, &s, slots, list.count);
    for (uint32_t k = 0; k < found; k++) pair_sink_offer(sink, slots[k], i);
  }
  return true;
}

bool pair_long_scanned(const world *w, const grid *tier, const uint32_t *slots, uint32_t count,
                       scratch *space, pair_sink *sink) {
  circle_list list;
  if (!circle_list_take(&list, space, tier->count)) return false;
  for (uint32_t i = tier->first; i < tier->first + tier->count; i++) {
    const target *t = &tier->targets[i];
    circle_list_set(&list, list.count++, target_centre_x(t), target_centre_y(t), t->reach, i);
  }
  bins b;
  uint32_t *targets = prepare(&b, list, count, space);
  if (!targets) return false;
  for (uint32_t i = 0; i < count && !pair_sink_overflowed(sink); i++) {
    stroke s = stroke_around((object){sink->scanned, slots[i]}, 0);
    uint32_t found = WIDE_CALL(w->lanes, bins_near, &b, &s, targets, list.count);
    for (uint32_t k = 0; k < found; k++) pair_sink_offer(sink, slots[i], targets[k]);
  }
  return true;
}
