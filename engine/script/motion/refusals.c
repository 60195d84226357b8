// What becomes of the rows that the program cannot do.
#include "script/motion/compiler.h"

// Such as nil in a sum, a dead object, or an integer too large for a double.
static const char ODD_VALUE[] = "work with the values that this line has";

cause cause_here(const compiler *c, node_id rows, const char *what, int subject) {
  return (cause){rows, c->line, .what = what, .function = *vm_at(c->lua, c->function),
                 .subject = subject ? *vm_at(c->lua, subject) : (vm_value){.tag = VM_NIL}};
}

cause *hand_back_for(compiler *c, node_id rows, const char *what, int subject) {
  rows = both(c, c->path, rows);
  node_id before = c->outcomes[HANDED_BACK];
  c->outcomes[HANDED_BACK] = either(c, before, rows);
  if (c->outcomes[HANDED_BACK] == before || c->cause_count == MAX_CAUSES) return NULL;
  c->causes[c->cause_count] = cause_here(c, rows, what, subject);
  return &c->causes[c->cause_count++];
}

void hand_back(compiler *c, node_id rows) {
  if (rows != NO_ROWS) hand_back_for(c, rows, ODD_VALUE, 0);
}

void hand_back_unless(compiler *c, node_id rows) { hand_back(c, except(c, ALL_ROWS, rows)); }

static value_id end_path(compiler *c, const char *what, int subject) {
  hand_back_for(c, ALL_ROWS, what, subject);
  guards_drop(&c->guards, &c->code, c->path);
  c->path = NO_ROWS;
  return VALUE_NIL;
}

value_id give_up(compiler *c) { return end_path(c, ODD_VALUE, 0); }

value_id refuse_about(compiler *c, const char *what, int subject) {
  if (!c->strict) return end_path(c, what, subject);
  cause why = cause_here(c, c->path, what, subject);
  cause_fail(c->lua, &why, c->type->pool->name);
}

value_id refuse(compiler *c, const char *what) { return refuse_about(c, what, 0); }

void refuse_whole(compiler *c, const char *what) {
  c->final_cause = cause_here(c, ALL_ROWS, what, 0);
  cause_fail(c->lua, &c->final_cause, c->type->pool->name);
}

void take_step(compiler *c) {
  if (++c->steps > MAX_VALUES || c->code.too_long) refuse_whole(c, "be this long");
  if (script_stack_is_low(c->lua)) script_overflow(c->lua);
}
