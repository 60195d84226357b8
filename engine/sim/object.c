#include "sim/object.h"

#include "sim/animation.h"
#include "sim/family.h"
#include "sim/trail.h"
#include "sim/velocity.h"

float object_read(object o, field f) {
  switch (f) {
  case FIELD_ANGLE: return velocity_heading(o.pool, o.slot).angle;
  case FIELD_SPEED: return velocity_heading(o.pool, o.slot).speed;
  case FIELD_FRAME: return (float)pool_frame(o.pool, o.slot) + 1;
  default: return pool_value(o.pool, f, o.slot);
  }
}

float object_read_world(object o, field local) {
  const handle *parents = o.pool->links[LINK_PARENT];
  return parents && parents[o.slot] ? pool_world_value(o.pool, local, o.slot)
                                    : object_read(o, local);
}

void object_place(world *w, object o, float x, float y) {
  pool *p = o.pool;
  mask_add(p->masks[MASK_RECHECK_CONTACTS], o.slot);
  mask_add(p->masks[MASK_JUMPED], o.slot);
  pool_note_change(p, o.slot);
  p->columns[FIELD_X][o.slot] = x;
  p->columns[FIELD_Y][o.slot] = y;
  if (pool_has_family(p)) family_follow(w, o, false);
  p->columns[FIELD_START_X][o.slot] = pool_world_value(p, FIELD_X, o.slot);
  p->columns[FIELD_START_Y][o.slot] = pool_world_value(p, FIELD_Y, o.slot);
  if (p->traits.trail.collides) trail_measure(o);
}

// The first frame from which the animation has reached `frame` by now.
static float first_frame_for(object o, float frame) {
  if (o.pool->cell_count) return frame;
  uint32_t frames = o.pool->traits.slicing.frames;
  uint32_t played = pool_frames_played(o.pool, pool_age(o.pool, o.slot));
  return (float)(((uint32_t)frame - 1 + frames - played) % frames + 1);
}

static bool store_optional(object o, field f, float value) {
  pool *p = o.pool;
  if (!p->columns[f] && value == p->defaults[f]) return true;
  if (!pool_add_column(p, f)) return false;
  if (f == FIELD_COLLIDES && value != 0 && p->columns[f][o.slot] == 0)
    mask_add(p->masks[MASK_FORGET_CONTACTS], o.slot);
  if (field_has(f, FLAG_BODY)) mask_add(p->masks[MASK_RECHECK_CONTACTS], o.slot);
  if (field_has(f, FLAG_BODY) || f == FIELD_COLLIDES) pool_note_change(p, o.slot);
  p->columns[f][o.slot] = value;
  return true;
}

bool object_write(world *w, object o, field f, float value, bool moving) {
  pool *p = o.pool;
  value += 0.0f; // one zero, so that a column and a default can stand for each other
  switch (f) {
  case FIELD_X:
  case FIELD_Y:
    object_write_own_axis(o, f, value);
    if (!moving) object_place(w, o, p->columns[FIELD_X][o.slot], p->columns[FIELD_Y][o.slot]);
    return true;
  case FIELD_VX:
  case FIELD_VY: velocity_set_axis(p, o.slot, f, value); break;
  case FIELD_ANGLE:
    velocity_set_heading(p, o.slot, (heading){value, velocity_heading(p, o.slot).speed});
    break;
  case FIELD_SPEED:
    velocity_set_heading(p, o.slot, (heading){velocity_heading(p, o.slot).angle, value});
    break;
  case FIELD_FRAME: return animation_stop(o) && store_optional(o, f, first_frame_for(o, value));
  case FIELD_ANIMATION: return value != 0 ? animation_start(o, (uint32_t)value) : animation_stop(o);
  default:
    if (!store_optional(o, f, value)) return false;
  }
  if (!moving && pool_has_family(p) && field_has(f, FLAG_POSE)) family_follow(w, o, false);
  return true;
}

void objects_change_default(world *w, pool *p, field f, float value) {
  float old = p->defaults[f];
  if (value == old) return;
  p->defaults[f] = value;
  pool_note_all_changed(p);
  FOR_SLOTS (slot, p, MASK_ALIVE) {
    object o = {p, slot};
    if (!p->columns[f]) {
      if (f == FIELD_COLLIDES) mask_add(p->masks[MASK_FORGET_CONTACTS], slot);
      if (pool_has_family(p) && field_has(f, FLAG_POSE)) family_follow(w, o, false);
    } else if (f == FIELD_FRAME) {
      if (p->columns[f][slot] == old) p->columns[f][slot] = value;
    } else if (object_read(o, f) == old) {
      object_write(w, o, f, value, false);
    }
  }
}
