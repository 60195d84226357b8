#include "sim/collision/lasers.h"

#include "base/wide_angle.h"
#include "sim/trail.h"

// From the tail to the head, and as wide as the laser strays from that line.
stroke laser_stroke(object o, float margin) {
  body head = body_of(o);
  uint32_t length = trail_length(o.pool, o.slot);
  trail_point tail = {head.x, head.y};
  if (length && !isnan(trail_at(o.pool, o.slot, length - 1)->x))
    tail = *trail_at(o.pool, o.slot, length - 1);
  float dx = head.x - tail.x, dy = head.y - tail.y, farthest = 0;
  float inverse = 1 / (dx * dx + dy * dy + 1e-6f);
  for (uint32_t back = 0; back < length; back++) {
    trail_point at = *trail_at(o.pool, o.slot, back);
    float along = ((at.x - tail.x) * dx + (at.y - tail.y) * dy) * inverse;
    along = along < 0 ? 0 : along > 1 ? 1 : along;
    float x = at.x - tail.x - dx * along, y = at.y - tail.y - dy * along;
    farthest = x * x + y * y > farthest ? x * x + y * y : farthest;
  }
  float slack = (fabsf(head.x) + fabsf(head.y) + fabsf(dx) + fabsf(dy)) * 1e-5f;
  float path = fabsf(head.x - head.start_x) + fabsf(head.y - head.start_y);
  return (stroke){tail.x, tail.y, head.x, head.y,
                  sqrtf(farthest) + body_extent(&head) + path + margin + slack};
}

// The earliest of several touches, which lasts to the end of the tick if any does.
typedef struct earliest {
  bool any;
  touch first;
} earliest;

static void test_bodies(earliest *best, const body *a, const body *b, float margin, float from) {
  touch met;
  if (!bodies_touch(a, b, margin, &met)) return;
  met.time = met.time > from ? met.time : from;
  bool at_end = met.at_end || (best->any && best->first.at_end);
  if (!best->any || met.time < best->first.time) best->first = met;
  best->first.at_end = at_end;
  best->any = true;
}

static body capsule_between(trail_point a, trail_point b, float radius) {
  float dx = b.x - a.x, dy = b.y - a.y, x = a.x + dx / 2, y = a.y + dy / 2,
        angle = angle_of(dx, dy);
  return (body){x, y, x, y, radius, sqrtf(dx * dx + dy * dy) / 2, 0, angle, angle, SHAPE_CAPSULE};
}

// If the laser `moves`, its newest link is there only at the end of the tick. Nothing that `other`
// touches counts as earlier than `from`.
static void test_trail(earliest *best, object laser, bool moves, const body *other, float margin,
                       float from) {
  if (!is_laser(laser)) return;
  body head = body_of(laser), resting = body_stopped(*other);
  float radius = laser_radius(&head),
        reach = (radius + body_extent(other) + margin) * 1.001f + 0.01f;
  float left = fminf(other->start_x, other->x) - reach,
        right = fmaxf(other->start_x, other->x) + reach;
  float top = fminf(other->start_y, other->y) - reach,
        bottom = fmaxf(other->start_y, other->y) + reach;
  for (uint32_t back = 1, length = trail_length(laser.pool, laser.slot); back < length; back++) {
    trail_point a = *trail_at(laser.pool, laser.slot, back),
                b = *trail_at(laser.pool, laser.slot, back - 1);
    if ((a.x < left && b.x < left) || (a.x > right && b.x > right) || (a.y < top && b.y < top) ||
        (a.y > bottom && b.y > bottom) || isnan(a.x + b.x))
      continue;
    body link = capsule_between(a, b, radius);
    bool is_new = moves && back == 1;
    test_bodies(best, &link, is_new ? &resting : other, margin, is_new ? 1 : from);
  }
}

bool lasers_touch(object a, object b, float margin, touch *found) {
  earliest best = {0};
  body first = body_of(a), second = body_of(b);
  test_bodies(&best, &first, &second, margin, 0);
  test_trail(&best, a, true, &second, margin, 0);
  test_trail(&best, b, true, &first, margin, 0);
  for (uint32_t back = 1; is_laser(a) && is_laser(b) && back < trail_length(b.pool, b.slot);
       back++) {
    trail_point from = *trail_at(b.pool, b.slot, back), to = *trail_at(b.pool, b.slot, back - 1);
    if (isnan(from.x + to.x)) continue;
    body link = capsule_between(from, to, laser_radius(&second));
    test_trail(&best, a, true, &link, margin, back == 1);
  }
  *found = best.first;
  return best.any;
}

bool laser_is_touched(object laser, const body *probe, touch *found) {
  earliest best = {0};
  body head = body_stopped(body_of(laser));
  test_bodies(&best, probe, &head, 0, 0);
  test_trail(&best, laser, false, probe, 0, 0);
  *found = best.first;
  return best.any;
}
