#include "sim/family.h"

#include "sim/velocity.h"

object family_parent(const world *w, object child) {
  const handle *parents = child.pool->links[LINK_PARENT];
  return parents && parents[child.slot] ? world_slot(w, handle_id(parents[child.slot]))
                                        : (object){0};
}

static bool same(object a, object b) { return a.pool == b.pool && a.slot == b.slot; }

bool family_contains(const world *w, object top, object o) {
  if (!family_first_child(w, top).pool) return same(top, o);
  for (; o.pool; o = family_parent(w, o))
    if (same(o, top)) return true;
  return false;
}

void family_to_world(object parent, float *x, float *y) {
  float turned = pool_world_value(parent.pool, FIELD_ROTATION, parent.slot);
  float scale = pool_world_value(parent.pool, FIELD_SCALE, parent.slot);
  direction along = turned == 0 ? (direction){1, 0} : direction_of(turned);
  float offset_x = (*x * along.x - *y * along.y) * scale;
  float offset_y = (*x * along.y + *y * along.x) * scale;
  *x = pool_world_value(parent.pool, FIELD_X, parent.slot) + offset_x;
  *y = pool_world_value(parent.pool, FIELD_Y, parent.slot) + offset_y;
}

static void place_in_frame(object child, object parent, bool swept) {
  pool *p = child.pool;
  uint32_t slot = child.slot;
  float x = p->columns[FIELD_X][slot], y = p->columns[FIELD_Y][slot];
  float turned = 0, scale = 1, alpha = 1, visible = 1;
  if (parent.pool) {
    turned = pool_world_value(parent.pool, FIELD_ROTATION, parent.slot);
    scale = pool_world_value(parent.pool, FIELD_SCALE, parent.slot);
    alpha = pool_world_value(parent.pool, FIELD_ALPHA, parent.slot);
    visible = pool_world_value(parent.pool, FIELD_VISIBLE, parent.slot);
    family_to_world(parent, &x, &y);
  }
  if (!swept && (x != p->columns[FIELD_WORLD_X][slot] || y != p->columns[FIELD_WORLD_Y][slot])) {
    p->columns[FIELD_START_X][slot] = x;
    p->columns[FIELD_START_Y][slot] = y;
    mask_add(p->masks[MASK_JUMPED], slot);
  }
  pool_note_change(p, slot);
  p->columns[FIELD_WORLD_X][slot] = x;
  p->columns[FIELD_WORLD_Y][slot] = y;
  p->columns[FIELD_WORLD_ANGLE][slot] = turned + velocity_heading(p, slot).angle;
  p->columns[FIELD_WORLD_ROTATION][slot] = turned + pool_value(p, FIELD_ROTATION, slot);
  p->columns[FIELD_WORLD_SCALE][slot] = scale * pool_value(p, FIELD_SCALE, slot);
  p->columns[FIELD_WORLD_ALPHA][slot] = alpha * pool_value(p, FIELD_ALPHA, slot);
  p->columns[FIELD_WORLD_VISIBLE][slot] = visible * pool_value(p, FIELD_VISIBLE, slot);
}

object family_next(const world *w, object top, object o) {
  object child = family_first_child(w, o);
  if (child.pool) return child;
  for (; o.pool && !same(o, top); o = family_parent(w, o)) {
    slot_id sibling = o.pool->indexes[INDEX_NEXT_SIBLING][o.slot];
    if (sibling != NO_SLOT) return world_slot(w, sibling);
  }
  return (object){0};
}

void family_follow(world *w, object top, bool swept) {
  for (object o = top; o.pool; o = family_next(w, top, o))
    if (o.pool->links[LINK_PARENT]) place_in_frame(o, family_parent(w, o), swept);
}

void family_follow_all(world *w) {
  for (uint32_t type = 0; type < w->pool_count; type++) {
    pool *p = w->pools[type];
    if (!pool_has_family(p)) continue;
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      object o = {p, slot};
      if (!family_parent(w, o).pool) family_follow(w, o, true);
    }
  }
}

bool family_prepare(pool *children, pool *parents) {
  if (!pool_add_index(parents, INDEX_FIRST_CHILD)) return false;
  if (children->links[LINK_PARENT]) return true;
  for (field f = 0; f < FIELD_COUNT; f++)
    if (field_has(f, FLAG_WORLD) && !pool_add_column(children, f)) return false;
  if (!pool_add_index(children, INDEX_NEXT_SIBLING) ||
      !pool_add_index(children, INDEX_PREVIOUS_SIBLING) || !pool_add_link(children, LINK_PARENT))
    return false;
  children->travel = INFINITY;
  FOR_SLOTS (slot, children, MASK_MADE) place_in_frame((object){children, slot}, (object){0}, true);
  return true;
}

static uint32_t *index_at(const world *w, slot_id id, pool_index which) {
  object o = world_slot(w, id);
  return &o.pool->indexes[which][o.slot];
}

void family_leave(world *w, object child) {
  object parent = family_parent(w, child);
  if (!parent.pool) return;
  slot_id previous = child.pool->indexes[INDEX_PREVIOUS_SIBLING][child.slot];
  slot_id next = child.pool->indexes[INDEX_NEXT_SIBLING][child.slot];
  if (previous == NO_SLOT)
    parent.pool->indexes[INDEX_FIRST_CHILD][parent.slot] = next;
  else
    *index_at(w, previous, INDEX_NEXT_SIBLING) = next;
  if (next != NO_SLOT) *index_at(w, next, INDEX_PREVIOUS_SIBLING) = previous;
}

void family_set_parent(world *w, object child, object parent) {
  if (!child.pool->links[LINK_PARENT]) return;
  family_leave(w, child);
  child.pool->links[LINK_PARENT][child.slot] = parent.pool ? object_handle(parent) : 0;
  if (parent.pool) {
    uint32_t *first = &parent.pool->indexes[INDEX_FIRST_CHILD][parent.slot];
    child.pool->indexes[INDEX_PREVIOUS_SIBLING][child.slot] = NO_SLOT;
    child.pool->indexes[INDEX_NEXT_SIBLING][child.slot] = *first;
    if (*first != NO_SLOT) *index_at(w, *first, INDEX_PREVIOUS_SIBLING) = object_id(child);
    *first = object_id(child);
  }
  family_follow(w, child, false);
}
