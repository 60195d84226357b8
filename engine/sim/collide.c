#include "sim/collide.h"

#include "base/radix_sort.h"
#include "base/ticks.h"
#include "sim/broad.h"

#include <string.h>

// The work on one rule.
typedef struct pass {
  pair_sink sink; // first, so that the sink's callback can find the rest
  world *world;
  scratch *space;
  rule *rule;
  bool scans_a;
  const uint32_t *heads, *links; // a hash table of the rule's contacts, by index + 1
  int hash_shift;
  contact *contacts;
  hit *hits;
  size_t contact_count, hit_count, touch_count;
  collide_result result;
} pass;

static uint32_t hash_of(const pass *work, slot_id a, slot_id b) {
  return (a * 0x9E3779B1U + b * 0x85EBCA6BU) >> work->hash_shift;
}

static bool index_old_contacts(pass *work) {
  uint32_t count = work->rule->contact_count;
  work->hash_shift = __builtin_clz(2 * count + 1);
  size_t buckets = (size_t)1 << (32 - work->hash_shift);
  uint32_t *heads = scratch_take(work->space, SCRATCH_LOOKUP, (buckets + count) * sizeof *heads);
  if (!heads) return false;
  uint32_t *links = heads + buckets;
  memset(heads, 0, buckets * sizeof *heads);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t *head = &heads[hash_of(work, work->rule->contacts[i].a, work->rule->contacts[i].b)];
    links[i] = *head;
    *head = i + 1;
  }
  work->heads = heads;
  work->links = links;
  return true;
}

static const contact *old_contact(const pass *work, object a, object b) {
  if (mask_has(a.pool->masks[MASK_UNTOUCHED], a.slot) ||
      mask_has(b.pool->masks[MASK_UNTOUCHED], b.slot))
    return NULL;
  slot_id a_id = object_id(a), b_id = object_id(b);
  for (uint32_t at = work->heads[hash_of(work, a_id, b_id)]; at; at = work->links[at - 1]) {
    const contact *old = &work->rule->contacts[at - 1];
    if (old->a == a_id && old->b == b_id) return old;
  }
  return NULL;
}

// Repeat n is due on the first tick at or after n periods, so the remainder carries.
static bool repeat_is_due(double period, uint32_t ticks_touching) {
  if (period == 0) return false;
  double latest = floor((ticks_touching + 0.5) / period);
  return tick_reaching(latest * period) == ticks_touching ||
         tick_reaching((latest - 1) * period) == ticks_touching;
}

static bool owns(object owner, object o) {
  return o.pool->links[LINK_OWNER] && o.pool->links[LINK_OWNER][o.slot] == object_handle(owner);
}

// Two objects that are both on both sides of a rule meet twice, and only one meeting counts.
static bool is_mirror_image(const pass *work, object a, object b) {
  return object_id(a) >= object_id(b) && selection_has(work->world, work->rule->b, a.pool->type) &&
         selection_has(work->world, work->rule->a, b.pool->type);
}

static void record(pass *work, object a, object b, const touch *met) {
  const contact *old = met->time == 0 ? old_contact(work, a, b) : NULL;
  uint32_t now = work->world->step;
  work->touch_count++;
  if (met->at_end)
    work->contacts[work->contact_count++] =
        (contact){object_id(a), object_id(b), old ? old->since : now};
  if (old && !(met->at_end && repeat_is_due(work->rule->repeat_ticks, now - old->since))) return;
  uint32_t index = (uint32_t)(work->rule - work->world->rules);
  work->hits[work->hit_count++] =
      (hit){met->time, index, object_id(a), object_id(b), met->x, met->y};
}

static bool make_room(pass *work, size_t more) {
  if (work->result == COLLIDE_OK && work->touch_count > MAX_CONTACTS)
    work->result = COLLIDE_TOO_MANY;
  if (work->result != COLLIDE_OK) return false;
  work->contacts =
      scratch_take(work->space, SCRATCH_CONTACTS, (work->contact_count + more) * sizeof(contact));
  work->hits = scratch_take(work->space, SCRATCH_HITS, (work->hit_count + more) * sizeof(hit));
  if (!work->contacts || !work->hits) work->result = COLLIDE_NO_MEMORY;
  return work->result == COLLIDE_OK;
}

static void test_pairs(pair_sink *sink) {
  pass *work = (pass *)sink;
  if (!make_room(work, sink->count)) return;
  for (uint32_t i = 0; i < sink->count; i++) {
    const target *t = &sink->all_targets[sink->targets[i]];
    object scanned = {sink->scanned, sink->slots[i]}, other = world_slot(work->world, t->id);
    object a = work->scans_a ? scanned : other, b = work->scans_a ? other : scanned;
    if (is_mirror_image(work, a, b) || owns(a, b) || owns(b, a)) continue;
    body own = body_of(scanned);
    touch met;
    if (bodies_touch(work->scans_a ? &own : &t->body, work->scans_a ? &t->body : &own,
                     work->rule->margin, &met))
      record(work, a, b, &met);
  }
}

static bool keep_contacts(const pass *work) {
  rule *r = work->rule;
  if (work->contact_count > r->contact_capacity) {
    size_t capacity = work->contact_count + work->contact_count / 2 + 16;
    contact *grown = arena_resize(work->world->memory, r->contacts, capacity * sizeof *grown);
    if (!grown) return false;
    r->contacts = grown;
    r->contact_capacity = (uint32_t)capacity;
  }
  r->contact_count = (uint32_t)work->contact_count;
  if (r->contact_count) memcpy(r->contacts, work->contacts, r->contact_count * sizeof(contact));
  return true;
}

static void run_rule(pass *work, rule *r) {
  uint32_t a_count = selection_active(work->world, r->a);
  uint32_t b_count = selection_active(work->world, r->b);
  work->rule = r;
  work->scans_a = a_count > b_count;
  work->contact_count = work->touch_count = 0;
  // Taking room now, when there may be no pairs, saves an allocation at the first hit.
  bool ok = make_room(work, 0) && index_old_contacts(work);
  if (ok && a_count && b_count)
    ok = broad_find_pairs(work->world, work->scans_a ? r->a : r->b, work->scans_a ? r->b : r->a,
                          r->margin, work->space, &work->sink);
  if (!(ok && keep_contacts(work)) && work->result == COLLIDE_OK) work->result = COLLIDE_NO_MEMORY;
}

static void sort_by(hit *hits, hit *spare, size_t count, size_t key_offset) {
  const hit *sorted = radix_sort(hits, spare, count, sizeof *hits, key_offset);
  if (sorted != hits) memcpy(hits, sorted, count * sizeof *hits);
}

// Times are never negative, so their bits sort as they do.
static void sort_hits(hit *hits, hit *spare, size_t count) {
  sort_by(hits, spare, count, offsetof(hit, time));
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
  for (uint32_t i = 0; i < w->rule_count; i++) {
    if (w->rules[i].separation == 0) run_rule(work, &w->rules[i]);
    found->crowded_rule = i;
    if (work->result != COLLIDE_OK) return work->result;
  }
  for (uint32_t type = 0; type < w->pool_count; type++)
    memset(w->pools[type]->masks[MASK_UNTOUCHED], 0, w->pools[type]->rows / 8);

  hit *spare = scratch_take(space, SCRATCH_SPARE, work->hit_count * sizeof *spare);
  if (!spare) return COLLIDE_NO_MEMORY;
  if (work->hit_count) sort_hits(work->hits, spare, work->hit_count);
  *found = (hit_list){.hits = work->hits, .count = work->hit_count};
  return COLLIDE_OK;
}
