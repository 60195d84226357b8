#include "sim/collision/rule.h"

rule *rule_add(world *w, rule wanted) {
  rule *rules = arena_resize(w->memory, w->rules, (w->rule_count + 1) * sizeof *rules);
  if (!rules) return NULL;
  w->rules = rules;
  wanted.id = wanted.first_id = ++w->last_rule_id;
  rules[w->rule_count] = wanted;
  return &rules[w->rule_count++];
}

rule *rule_find(const world *w, uint32_t id) {
  uint32_t low = 0;
  for (uint32_t high = w->rule_count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (w->rules[middle].first_id < id)
      low = middle + 1;
    else
      high = middle;
  }
  if (id && low < w->rule_count && w->rules[low].id == id) return &w->rules[low];
  // Ids are in order only until a reload.
  for (uint32_t i = w->rule_count; id && i--;)
    if (w->rules[i].id == id) return &w->rules[i];
  return NULL;
}

void rule_remove(world *w, rule *r) {
  arena_free(w->memory, r->contacts.as);
  *r = (rule){.first_id = r->first_id};
}

void rules_compact(world *w) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < w->rule_count; i++)
    if (w->rules[i].id) w->rules[kept++] = w->rules[i];
  w->rule_count = kept;
}
