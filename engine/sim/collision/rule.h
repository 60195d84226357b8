// Collision rules, and what each remembers of the last tick.
#pragma once

#include "sim/world.h"

// Pairs of objects that touched at the end of a tick, as columns.
typedef struct contact_list {
  slot_id *as, *bs;
  uint32_t *since; // a world.step; only for a rule that repeats
  uint32_t count;
} contact_list;

// Only the first has a `b` and a callback.
typedef enum rule_kind { RULE_HITS, RULE_SEPARATION, RULE_SOLID } rule_kind;

typedef struct rule {
  rule_kind kind;
  uint32_t id;       // 0 once removed
  uint32_t first_id; // stays when the rule is removed, to search by
  uint32_t a, b;     // selections
  float margin;
  double repeat_ticks;   // 0 for one hit a touch
  float separation;      // how firmly `a` is kept apart
  contact_list contacts; // in one block, which `as` points to
  uint32_t contact_capacity;
  bool has_run;
  bool outdated; // a reload has yet to declare it again
  int place;     // the script's own: where it was made
  int callback;  // the script's own
  bool declared; // by a file, so it outlasts a restart
} rule;

// Gives the rule an id and puts it last. NULL if the arena is full.
rule *rule_add(world *w, rule wanted);

// NULL if there is none.
rule *rule_find(const world *w, uint32_t id);

// Rules keep their places until rules_compact, so that hits can name them by index.
void rule_remove(world *w, rule *r);
void rules_compact(world *w);
