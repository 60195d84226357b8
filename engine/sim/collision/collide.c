// A *contact* is a pair that touches at the end of a tick, and a *hit* is a touch that a script
// hears of. For each rule, the broad phase offers pairs and the exact test finds when each first
// touches. A pair that touches from the start, and was a contact in the last tick, is still
// touching, and is a hit again only if the rule repeats. Any other touch is a hit.
//
// Looking a pair up among the old contacts is slow, so it is skipped where geometry gives the
// answer: two *settled* objects begin a tick just as they ended the last (see pool_is_plain).
#include "sim/collision/collide.h"

#include "base/radix_sort.h"
#include "base/ticks.h"
#include "sim/collision/bent.h"
#include "sim/collision/lasers.h"
#include "sim/collision/sift.h"
#include "sim/family.h"

#include <string.h>

// A wall stops a body flush with it, and rounding must not keep that from counting as a touch.
#define SOLID_MARGIN 0x1p-5f

// The work on one rule.
typedef struct pass {
  pair_sink sink; // first, so that the sink's callback can find the rest
  world *world;
  scratch *space;
  rule *rule;
  float margin;
  float detour; // how much further than the straight paths the bent ones can reach
  bool scans_a;
  const uint32_t *heads, *links; // a hash table of the old contacts, by index + 1; made on demand
  int hash_shift;
  contact_list contacts;
  hit *hits;
  size_t hit_count, earlier_hit_count;
  collide_result result;
} pass;

static uint32_t hash_of(const pass *work, slot_id a, slot_id b) {
  return (a * 0x9E3779B1U + b * 0x85EBCA6BU) >> work->hash_shift;
}

static bool index_old_contacts(pass *work) {
  const contact_list *old = &work->rule->contacts;
  work->hash_shift = __builtin_clz(2 * old->count + 1);
  size_t buckets = (size_t)1 << (32 - work->hash_shift);
  uint32_t *heads =
      scratch_take(work->space, SCRATCH_LOOKUP, (buckets + old->count) * sizeof *heads);
  if (!heads) return false;
  uint32_t *links = heads + buckets;
  memset(heads, 0, buckets * sizeof *heads);
  for (uint32_t i = 0; i < old->count; i++) {
    uint32_t *head = &heads[hash_of(work, old->as[i], old->bs[i])];
    links[i] = *head;
    *head = i + 1;
  }
  work->heads = heads;
  work->links = links;
  return true;
}

// Whether geometry alone tells a new touch from an old one.
static bool may_skip_lookups(const rule *r) { return r->has_run && r->repeat_ticks == 0; }

static bool is_settled(object o) {
  return pool_is_plain(o.pool) && !mask_has(o.pool->masks[MASK_RECHECK_CONTACTS], o.slot);
}

// For two that touch at the start of their paths. Gives the step on which that began, if known.
static bool touched_before(pass *work, object a, object b, uint32_t *since) {
  if (mask_has(a.pool->masks[MASK_FORGET_CONTACTS], a.slot) ||
      mask_has(b.pool->masks[MASK_FORGET_CONTACTS], b.slot))
    return false;
  if (may_skip_lookups(work->rule) && is_settled(a) && is_settled(b)) return true;
  if (!work->heads && !index_old_contacts(work)) {
    work->result = COLLIDE_NO_MEMORY;
    return false;
  }
  const contact_list *old = &work->rule->contacts;
  slot_id a_id = object_id(a), b_id = object_id(b);
  uint32_t at = work->heads[hash_of(work, a_id, b_id)];
  while (at && (old->as[at - 1] != a_id || old->bs[at - 1] != b_id)) at = work->links[at - 1];
  if (at && old->since) *since = old->since[at - 1];
  return at != 0;
}

// Repeat n is due on the first tick at or after n periods, so the remainder carries.
static bool repeat_is_due(double period, uint32_t ticks_touching) {
  if (period == 0 || period == 1) return period == 1;
  double latest = floor((ticks_touching + 0.5) / period);
  return tick_reaching(latest * period) == ticks_touching ||
         tick_reaching((latest - 1) * period) == ticks_touching;
}

// An owner's children count as part of it.
static inline bool owns(const world *w, object part, object o) {
  if (!o.pool->links[LINK_OWNER]) return false;
  object owner = world_find(w, o.pool->links[LINK_OWNER][o.slot]);
  return owner.pool && family_contains(w, owner, part);
}

// Two objects that are both on both sides of a rule meet twice, and only one meeting counts.
static bool is_mirror_image(const pass *work, object a, object b) {
  return object_id(a) >= object_id(b) && selection_has(work->world, work->rule->b, a.pool->type) &&
         selection_has(work->world, work->rule->a, b.pool->type);
}

static void record(pass *work, object a, object b, const touch *met) {
  uint32_t now = work->world->step, since = now;
  // A laser loses a link in each tick, so a touch that goes on need not be there at the start.
  bool old = (met->time == 0 || is_laser(a) || is_laser(b)) && touched_before(work, a, b, &since);
  contact_list *list = &work->contacts;
  list->as[list->count] = object_id(a);
  list->bs[list->count] = object_id(b);
  list->since[list->count] = since;
  list->count += met->at_end;
  if (old && !(met->at_end && repeat_is_due(work->rule->repeat_ticks, now - since))) return;
  uint32_t index = (uint32_t)(work->rule - work->world->rules);
  work->hits[work->hit_count++] =
      (hit){met->time, index, object_id(a), object_id(b), met->x, met->y};
}

static bool make_room(pass *work, size_t more) {
  contact_list *list = &work->contacts;
  if (work->result == COLLIDE_OK &&
      (list->count > MAX_CONTACTS || work->hit_count - work->earlier_hit_count > MAX_CONTACTS))
    work->result = COLLIDE_TOO_MANY;
  if (work->result != COLLIDE_OK) return false;
  size_t size = (list->count + more + MAX_LANES) * sizeof(uint32_t);
  list->as = scratch_take(work->space, SCRATCH_CONTACT_AS, size);
  list->bs = scratch_take(work->space, SCRATCH_CONTACT_BS, size);
  list->since = scratch_take(work->space, SCRATCH_CONTACT_SINCE, size);
  work->hits = scratch_take(work->space, SCRATCH_HITS, (work->hit_count + more) * sizeof(hit));
  if (!list->as || !list->bs || !list->since || !work->hits) work->result = COLLIDE_NO_MEMORY;
  return work->result == COLLIDE_OK;
}

static bool objects_touch(const pass *work, object a, object b, bool bent, touch *met) {
  if (is_laser(a) || is_laser(b)) return lasers_touch(a, b, work->margin, met);
  if (bent) return bent_paths_touch(work->space, a, b, work->margin, met);
  body first = body_of(a), second = body_of(b);
  return bodies_touch(&first, &second, work->margin, met);
}

static void test_pairs(pair_sink *sink) {
  pass *work = (pass *)sink;
  const world *w = work->world;
  const rule *r = work->rule;
  if (!make_room(work, sink->count)) return;
  bool on_both_sides = selection_has(w, work->scans_a ? r->b : r->a, sink->scanned->type);
  bool plain = pool_is_plain(sink->scanned);
  if (may_skip_lookups(r) && plain && !on_both_sides && work->detour == 0) {
    slot_id *as = work->contacts.as + work->contacts.count,
            *bs = work->contacts.bs + work->contacts.count;
    work->contacts.count += WIDE_CALL(w->lanes, sift_pairs, sink, work->margin,
                                      work->scans_a ? as : bs, work->scans_a ? bs : as);
  }
  touch meetings[PAIR_ROOM];
  if (plain) WIDE_CALL(w->lanes, meet_pairs, sink, work->scans_a, work->margin, meetings);
  for (uint32_t i = 0; i < sink->count; i++) {
    const target *t = &sink->all_targets[sink->targets[i]];
    object scanned = {sink->scanned, sink->slots[i]}, other = world_slot(w, t->id);
    object a = work->scans_a ? scanned : other, b = work->scans_a ? other : scanned;
    if ((on_both_sides && is_mirror_image(work, a, b)) || owns(w, a, b) || owns(w, b, a)) continue;
    touch *met = &meetings[i];
    bool bent = work->detour > 0 && (path_is_bent(work->space, a) || path_is_bent(work->space, b));
    if (plain && !signbit(t->extent) && !bent ? met->time >= 0
                                              : objects_touch(work, a, b, bent, met))
      record(work, a, b, met);
  }
}

static bool keep_contacts(const pass *work) {
  rule *r = work->rule;
  const contact_list *fresh = &work->contacts;
  if (fresh->count > r->contact_capacity) {
    size_t capacity = fresh->count + fresh->count / 2 + 16, columns = r->repeat_ticks > 0 ? 3 : 2;
    uint32_t *block =
        arena_resize(work->world->memory, r->contacts.as, columns * capacity * sizeof *block);
    if (!block) return false;
    r->contacts =
        (contact_list){block, block + capacity, columns == 3 ? block + 2 * capacity : NULL, 0};
    r->contact_capacity = (uint32_t)capacity;
  }
  r->has_run = true;
  r->contacts.count = fresh->count;
  if (!fresh->count) return true;
  memcpy(r->contacts.as, fresh->as, fresh->count * sizeof(slot_id));
  memcpy(r->contacts.bs, fresh->bs, fresh->count * sizeof(slot_id));
  if (r->contacts.since) memcpy(r->contacts.since, fresh->since, fresh->count * sizeof(uint32_t));
  return true;
}

// What walls have to do with one side of a rule.
typedef struct walled_side {
  bool is_solid, is_blocked;
  float detour;
} walled_side;

static walled_side walled_side_of(const world *w, uint32_t which) {
  walled_side side = {0};
  FOR_POOLS (p, w, which) {
    side.is_solid |= p->is_solid;
    side.is_blocked |= p->traits.walls != WALLS_NONE;
    side.detour = p->detour > side.detour ? p->detour : side.detour;
  }
  return side;
}

static void run_rule(pass *work, rule *r) {
  walled_side a = walled_side_of(work->world, r->a), b = walled_side_of(work->world, r->b);
  bool blocks = (a.is_solid && b.is_blocked) || (b.is_solid && a.is_blocked);
  work->margin = r->margin + (blocks ? SOLID_MARGIN : 0);
  work->detour = a.detour + b.detour;
  uint32_t a_count = selection_active(work->world, r->a);
  uint32_t b_count = selection_active(work->world, r->b);
  work->rule = r;
  work->scans_a = a_count > b_count;
  work->heads = NULL;
  work->contacts.count = 0;
  work->earlier_hit_count = work->hit_count;
  // Taking room now, when there may be no pairs, saves an allocation at the first hit.
  bool ok = make_room(work, 0) && scratch_take(work->space, SCRATCH_LOOKUP, 0);
  if (ok && a_count && b_count)
    ok = broad_find_pairs(work->world, work->scans_a ? r->a : r->b, work->scans_a ? r->b : r->a,
                          work->margin + work->detour, work->space, &work->sink);
  if (ok && a_count && b_count && pair_sink_overflowed(&work->sink))
    work->result = COLLIDE_TOO_MANY;
  if (work->result == COLLIDE_OK && !(ok && keep_contacts(work))) work->result = COLLIDE_NO_MEMORY;
}

static void recheck_forgotten_contacts(pool *p) {
  for (uint32_t block = 0; block < p->rows / BLOCK_ROWS; block++)
    p->masks[MASK_RECHECK_CONTACTS][block] |= p->masks[MASK_FORGET_CONTACTS][block];
}

// An object spawned during movement has had no collision step yet.
static void clear_contact_masks(pool *p) {
  for (uint32_t block = 0; block < p->rows / BLOCK_ROWS; block++) {
    p->masks[MASK_FORGET_CONTACTS][block] &= ~p->masks[MASK_MOVING][block];
    p->masks[MASK_RECHECK_CONTACTS][block] = 0;
  }
}

static void sort_by(hit *hits, hit *spare, size_t count, size_t key_offset) {
  const hit *sorted = radix_sort(hits, spare, count, sizeof *hits, key_offset);
  if (sorted != hits) memcpy(hits, sorted, count * sizeof *hits);
}

// Times are never negative, so their bits sort as they do.
static void sort_hits(hit *hits, hit *spare, size_t count) {
  // Every repeated hit has the time 0, and a radix sort is slow on many equal keys.
  size_t at_start = 0;
  for (size_t i = 0; i < count; i++) {
    hit h = hits[i];
    if (h.time != 0) continue;
    hits[i] = hits[at_start];
    hits[at_start++] = h;
  }
  sort_by(hits + at_start, spare, count - at_start, offsetof(hit, time));
  for (size_t first = 0, tied; first < count; first += tied) {
    for (tied = 1; first + tied < count && hits[first + tied].time == hits[first].time;) tied++;
    if (tied == 1) continue;
    sort_by(hits + first, spare, tied, offsetof(hit, b));
    sort_by(hits + first, spare, tied, offsetof(hit, a));
    sort_by(hits + first, spare, tied, offsetof(hit, rule));
  }
}

collide_result collide_find_hits(world *w, scratch *space, hit_list *found) {
  *found = (hit_list){0};
  rules_compact(w);
  pass *work = scratch_take(space, SCRATCH_PAIRS, sizeof *work);
  if (!work) return COLLIDE_NO_MEMORY;
  work->sink.take = test_pairs;
  work->world = w;
  work->space = space;
  work->hit_count = 0;
  work->result = COLLIDE_OK;
  FOR_POOLS (p, w, EVERYTHING) recheck_forgotten_contacts(p);
  for (uint32_t i = 0; i < w->rule_count; i++) {
    if (w->rules[i].kind == RULE_HITS) run_rule(work, &w->rules[i]);
    found->crowded_rule = i;
    if (work->result != COLLIDE_OK) return work->result;
  }
  FOR_POOLS (p, w, EVERYTHING) clear_contact_masks(p);

  hit *spare = scratch_take(space, SCRATCH_SPARE, work->hit_count * sizeof *spare);
  if (!spare) return COLLIDE_NO_MEMORY;
  if (work->hit_count) sort_hits(work->hits, spare, work->hit_count);
  *found = (hit_list){.hits = work->hits, .count = work->hit_count};
  return COLLIDE_OK;
}
