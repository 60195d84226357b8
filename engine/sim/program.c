#include "sim/program.h"

#include "sim/cell.h"

#include <string.h>

// How far back to look for an equal node. Repeats are mostly close, and this runs every tick.
enum { LOOK_BACK = 32 };

void program_begin(program *code) {
  code->nodes[NO_ROWS] = (node){.op = OP_NONE};
  code->nodes[ALL_ROWS] = (node){.op = OP_ALL};
  code->kept[NO_ROWS] = code->kept[ALL_ROWS] = true;
  code->node_count = 2;
  code->store_count = 0;
  code->too_long = false;
}

// If one mask is `whole and test` and the other `whole and not test`, gives `whole`.
static int rejoined(const program *code, node_id yes, node_id no) {
  const node *with = &code->nodes[yes], *without = &code->nodes[no];
  if (without->op != OP_AND_NOT) return -1;
  node_id whole = without->in[0], test = without->in[1];
  bool halves = with->op == OP_AND && with->in[0] == whole && with->in[1] == test;
  return halves || (whole == ALL_ROWS && yes == test) ? whole : -1;
}

// An existing node that gives the same result, or -1.
static int simplified(const program *code, const node *n) {
  node_id a = n->in[0], b = n->in[1];
  switch (n->op) {
  case OP_AND:
    if (a == NO_ROWS || b == ALL_ROWS || a == b) return a;
    return b == NO_ROWS || a == ALL_ROWS ? b : -1;
  case OP_OR:
    if (a == ALL_ROWS || b == NO_ROWS || a == b) return a;
    if (b == ALL_ROWS || a == NO_ROWS) return b;
    return rejoined(code, a, b) >= 0 ? rejoined(code, a, b) : rejoined(code, b, a);
  case OP_AND_NOT:
    if (a == NO_ROWS || b == NO_ROWS) return a;
    return b == ALL_ROWS || a == b ? NO_ROWS : -1;
  case OP_SELECT:
    if (a == ALL_ROWS || b == n->in[2]) return b;
    return a == NO_ROWS ? n->in[2] : -1;
  default: return -1;
  }
}

static bool same_node(const node *a, const node *b) {
  return a->op == b->op && memcmp(a->in, b->in, sizeof a->in) == 0 && a->index == b->index &&
         cell_bits(a->number) == cell_bits(b->number);
}

node_id program_add(program *code, node wanted) {
  int simpler = simplified(code, &wanted);
  if (simpler >= 0) return (node_id)simpler;
  uint32_t count = code->node_count;
  for (uint32_t id = count > LOOK_BACK ? count - LOOK_BACK : 0; id < count; id++)
    if (same_node(&code->nodes[id], &wanted)) return (node_id)id;
  if (count == MAX_NODES) {
    code->too_long = true;
    return NO_ROWS;
  }
  code->nodes[count] = wanted;
  code->kept[count] = false;
  return (node_id)code->node_count++;
}

bool program_is_subset(const program *code, node_id part, node_id whole) {
  while (part > whole && (code->nodes[part].op == OP_AND || code->nodes[part].op == OP_AND_NOT))
    part = code->nodes[part].in[0];
  return part == whole || whole == ALL_ROWS;
}

void program_add_store(program *code, program_store store) {
  store.narrows = !store.declared && code->nodes[store.value].op == OP_NARROW;
  if (store.narrows) store.value = code->nodes[store.value].in[0];
  code->kept[store.value] = true;
  code->stores[code->store_count++] = store;
}

static bool needs_register(const node *n) { return n->op > OP_CONSTANT; }

uint32_t operation_weight(operation op) {
  switch (op) {
  case OP_FRAME:
  case OP_LOOKUP:
  case OP_BIT_AND:
  case OP_BIT_OR:
  case OP_BIT_XOR:
  case OP_SHIFT_LEFT: return 25;
  case OP_EXP:
  case OP_LOG:
  case OP_LOG_BASE: return 150;
  case OP_POW: return 600;
  case OP_FMOD:
  case OP_SIN:
  case OP_COS:
  case OP_ATAN2:
  case OP_ANGLE:
  case OP_SPEED: return 6;
  default: return 1;
  }
}

// Nodes come after their inputs. So a pass backwards finds the last use of each, and a pass
// forwards gives each a register, which is spare again after that use (a linear scan).
bool program_finish(program *code) {
  // 0 for a node that nothing needs.
  uint16_t last_use[MAX_NODES];
  for (uint32_t id = 0; id < code->node_count; id++) last_use[id] = code->kept[id] ? MAX_NODES : 0;
  for (uint32_t id = code->node_count; id--;) {
    const node_id *in = code->nodes[id].in;
    for (int i = 0; last_use[id] && i < 4; i++)
      if (!last_use[in[i]]) last_use[in[i]] = (uint16_t)id;
  }

  uint16_t spare[MAX_REGISTERS];
  uint32_t spare_count = 0, register_count = 0;
  code->step_count = code->weight = 0;
  for (uint32_t id = 0; id < code->node_count; id++) {
    const node *n = &code->nodes[id];
    if (!last_use[id]) continue;
    if (n->op == OP_CONSTANT) {
      for (int lane = 0; lane < MAX_LANES / 2; lane++) code->constants[id][lane] = n->number;
      continue;
    }
    code->steps[code->step_count++] = (node_id)id;
    code->weight += operation_weight(n->op);
    // A result may overwrite an input, since each row is read before it is written.
    for (int i = 0; i < 4; i++) {
      if (last_use[n->in[i]] != id || !needs_register(&code->nodes[n->in[i]])) continue;
      spare[spare_count++] = code->register_of[n->in[i]];
      last_use[n->in[i]] = MAX_NODES;
    }
    if (!needs_register(n)) continue;
    if (!spare_count && register_count == MAX_REGISTERS) return false;
    code->register_of[id] = spare_count ? spare[--spare_count] : (uint16_t)register_count++;
  }
  return !code->too_long;
}
