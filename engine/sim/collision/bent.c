#include "sim/collision/bent.h"

#include "base/maths.h"
#include "sim/map/blocking.h"

bool path_is_bent(const scratch *space, object o) {
  uint32_t count;
  blocking_bends(space, o, &count);
  return count;
}

// A walk along one path.
typedef struct walk {
  body whole;
  const bend *bends;
  uint32_t left;
  bend last; // the corner behind
} walk;

static walk walk_of(const scratch *space, object o) {
  walk made = {.whole = body_of(o)};
  made.bends = blocking_bends(space, o, &made.left);
  made.last = (bend){o.slot, 0, made.whole.start_x, made.whole.start_y};
  return made;
}

static bend next_corner(const walk *w) {
  return w->left ? *w->bends : (bend){0, 1, w->whole.x, w->whole.y};
}

static float angle_at(const body *b, float time) {
  return b->start_angle + (float)remainder((double)b->angle - b->start_angle, PI) * time;
}

// Goes on to a time no later than the next corner, and returns the body for that stretch.
static body walk_to(walk *w, float time) {
  bend from = w->last, to = next_corner(w);
  if (time < to.time) {
    float part = (time - from.time) / (to.time - from.time);
    to = (bend){0, time, from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
  } else if (w->left) {
    w->bends++;
    w->left--;
  }
  w->last = to;
  body b = w->whole;
  return (body){from.x,
                from.y,
                to.x,
                to.y,
                b.radius,
                b.half_width,
                b.half_height,
                angle_at(&b, from.time),
                angle_at(&b, time),
                b.shape};
}

// Between one corner of either path and the next, both go straight.
bool bent_paths_touch(const scratch *space, object a, object b, float margin, touch *found) {
  walk first = walk_of(space, a), second = walk_of(space, b);
  bool any = false;
  for (bool is_last = false; !is_last;) {
    is_last = !first.left && !second.left;
    float from = first.last.time, to = fminf(next_corner(&first).time, next_corner(&second).time);
    body one = walk_to(&first, to), other = walk_to(&second, to);
    touch met;
    bool touches = bodies_touch(&one, &other, margin, &met);
    if (touches && !any) *found = (touch){from + (to - from) * met.time, met.x, met.y, false};
    any |= touches;
    found->at_end = touches && met.at_end;
  }
  return any;
}
