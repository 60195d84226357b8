#include "sim/map/solids.h"

#include "sim/collision/body.h"
#include "sim/collision/rule.h"

#include <math.h>

// Returns a number that changes whenever the list may have.
static uint64_t mark_solid_pools(world *w) {
  uint64_t changes = 0;
  if (w->solids.any_rule) {
    FOR_POOLS (p, w, EVERYTHING) p->is_solid = false;
  }
  w->solids.any_rule = false;
  for (uint32_t i = 0; i < w->rule_count; i++) {
    const rule *r = &w->rules[i];
    if (!r->id || r->kind != RULE_SOLID) continue;
    w->solids.any_rule = true;
    FOR_POOLS (p, w, r->a) {
      p->is_solid = true;
      changes = (changes + p->type + 1) * 0x9E3779B97F4A7C15U + p->changes;
    }
  }
  return changes;
}

static bool make_room(world *w, uint32_t count) {
  solids *s = &w->solids;
  if (count <= s->room) return true;
  count += count / 2;
  s->count = s->grid.count = 0;
  rect *block = arena_resize(w->memory, s->boxes, count * (sizeof(rect) + sizeof(slot_id)));
  if (!block) return false;
  s->boxes = block;
  s->ids = (slot_id *)(block + count);
  s->room = count;
  return true;
}

// A capsule can turn with no change being noted, and walls can bend a path any way.
static rect box_around(const pool *p, const body *b) {
  float across = b->shape == SHAPE_BOX ? b->half_width : body_extent(b);
  float down = b->shape == SHAPE_BOX ? b->half_height : across;
  rect path = rect_union((rect){b->start_x, b->start_y, b->start_x, b->start_y},
                         (rect){b->x, b->y, b->x, b->y});
  if (p->traits.walls) path = rect_grown(path, path.right - path.left + path.bottom - path.top);
  return (rect){path.left - across, path.top - down, path.right + across, path.bottom + down};
}

bool solids_refresh(world *w) {
  solids *s = &w->solids;
  uint64_t changes = mark_solid_pools(w);
  if (changes == s->changes) return true;
  uint32_t most = 0, count = 0;
  FOR_POOLS (p, w, EVERYTHING) most += p->is_solid ? p->active : 0;
  if (!make_room(w, most)) return false;
  bool moved = false;
  FOR_POOLS (p, w, EVERYTHING) {
    if (!p->is_solid) continue;
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      body b = body_of((object){p, slot});
      rect around = box_around(p, &b);
      float size = around.right - around.left + around.bottom - around.top;
      if (pool_value(p, FIELD_COLLIDES, slot) == 0 || body_extent(&b) == 0 || !isfinite(size))
        continue;
      moved = moved || count >= s->count || !rects_equal(s->boxes[count], around);
      s->boxes[count] = around;
      s->ids[count++] = slot_id_of(p->type, slot);
    }
  }
  s->count = count;
  if ((moved || count != s->grid.count) && !box_grid_fill(&s->grid, w->memory, s->boxes, count))
    return false;
  s->changes = changes;
  return true;
}
