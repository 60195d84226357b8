#include "sim/rule.h"

rule *rule_add(world *w, rule wanted) {
  rule *rules = arena_resize(w->memory, w->rules, (w->rule_count + 1) * sizeof *rules);
  if (!rules) return NULL;
  w->rules = rules;
  wanted.id = ++w->last_rule_id;
  rules[w->rule_count] = wanted;
  return &rules[w->rule_count++];
}

rule *rule_find(const world *w, uint32_t id) {
  for (uint32_t i = w->rule_count; id && i--;)
    if (w->rules[i].id == id) return &w->rules[i];
  return NULL;
}

void rule_remove(world *w, rule *r) {
  arena_free(w->memory, r->contacts.as);
  *r = (rule){0};
}

void rules_compact(world *w) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < w->rule_count; i++)
    if (w->rules[i].id) w->rules[kept++] = w->rules[i];
  w->rule_count = kept;
}
