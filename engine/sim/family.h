// Parents and children. A pool in which any object has had a parent keeps world columns for all
// its objects. They are brought up to date by each jump, and once a tick after movement.
#pragma once

#include "sim/world.h"

static inline bool pool_has_family(const pool *p) {
  return p->links[LINK_PARENT] || p->indexes[INDEX_FIRST_CHILD];
}

// These three return an object whose pool is NULL if there is none.
static inline object family_first_child(const world *w, object parent) {
  const uint32_t *first = parent.pool->indexes[INDEX_FIRST_CHILD];
  return first && first[parent.slot] != NO_SLOT ? world_slot(w, first[parent.slot]) : (object){0};
}

object family_parent(const world *w, object child);

// The object after `o` in a walk of the tree from `top` down, parents first. It needs no stack.
object family_next(const world *w, object top, object o);

// Turns a point in a parent's frame into a point in the world.
void family_to_world(object parent, float *x, float *y);

// Whether `o` is `top` or below it.
bool family_contains(const world *w, object top, object o);

// Gives two pools the columns for objects of one to be children of the other's. False if the arena
// is full.
bool family_prepare(pool *children, pool *parents);

// `parent.pool` is NULL for none. The child keeps its own values, so it jumps to the new frame.
void family_set_parent(world *w, object child, object parent);

// Takes an object off its parent's list.
void family_leave(world *w, object child);

// Works out the world values of an object and all below it. Unless `swept`, those that move jump.
void family_follow(world *w, object top, bool swept);

// The last part of movement.
void family_follow_all(world *w);
