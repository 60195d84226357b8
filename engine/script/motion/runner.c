// Running a per-object function over a pool, compiled for as long as that pays.
//
// The result is always that of calling the function on each moving object in turn. A run of rows is
// evaluated ahead, but stored only up to the first row that was handed back. Lua then runs that
// row. If it wrote to another row, the rest of the run is evaluated again. If it changed what the
// program was compiled with, the function is compiled again.
#include "script/motion/motion.h"

#include "base/ticks.h"
#include "script/module.h"
#include "script/motion/compiler.h"
#include "script/objects/lifecycle.h"
#include "sim/object.h"

#include <stdio.h>
#include <string.h>

// Whether compiling pays is decided by counting work, never by a clock. These are roughly its costs
// in nanoseconds; they err on Lua's side.
enum {
  CALL_COST = 12,       // of Lua running a row, beside its instructions
  INSTRUCTION_COST = 3, // for each that all rows run
  COMPILE_COST = 1000,
  COMPILE_STEP_COST = 70,
  OPERATION_COST = 8, // for each block of rows
  PAUSE_COST = 40,    // of stopping for Lua, beside these two
  STORE_COST = 10,
  GUARD_COST = 5,
};

// After a loss, Lua runs the function for this many times as long before the next try.
enum { PATIENCE = 64 };

// Gains are saved up to the cost of this many compilations, to see a type through one bad tick.
enum { SAVED_COMPILATIONS = 4 };

typedef struct runner {
  lua_State *lua;
  object_type *type;
  compiler *compiler;
  verdict *record;
  int function;    // on Lua's stack
  vm_value callee; // the same
  bool strict, outdated;
  pool_layout layout;
  int64_t balance, compile_cost, row_cost;
  uint32_t compilations, committed, handed_back;
  uint32_t first; // the slot at which the run in hand begins
} runner;

static void call_row(const runner *r, uint32_t slot) {
  script *s = script_of(r->lua);
  s->now.updating = pool_handle(r->type->pool, slot);
  vm_value call[] = {r->callee, vm_of_handle(s->now.updating), vm_of_float(TICK_SECONDS)};
  vm_call(r->lua, call, 2);
  s->now.updating = 0;
}

// Does what the program has left to do for one block of committed rows.
static void act_on_outcomes(const runner *r, uint32_t word, uint64_t rows) {
  const compiler *c = r->compiler;
  pool *p = r->type->pool;
  uint64_t found[OUTCOME_COUNT];
  for (int i = 0; i < OUTCOME_COUNT; i++)
    found[i] = rows & c->code.masks[c->outcomes[i]].words[word];
  uint32_t first = r->first + word * BLOCK_ROWS;
  p->masks[MASK_FORGET_CONTACTS][first / BLOCK_ROWS] |= found[FORGET_CONTACTS];
  p->masks[MASK_RECHECK_CONTACTS][first / BLOCK_ROWS] |= found[RECHECK_CONTACTS];
  if (found[BODY_CHANGED] == UINT64_MAX) {
    pool_note_all_changed(p);
    found[BODY_CHANGED] = 0;
  }
  FOR_BITS (bit, found[BODY_CHANGED]) pool_note_change(p, first + bit);
  FOR_BITS (bit, found[FRAME_SET]) {
    float frame = (float)program_result(&c->code, c->fields[FIELD_FRAME], word * BLOCK_ROWS + bit);
    if (!object_write(script_of(r->lua)->world, (object){p, first + bit}, FIELD_FRAME, frame, true))
      fail_memory(r->lua);
  }
  FOR_BITS (bit, found[RELEASED])
    lifecycle_release(r->lua, (object){p, first + bit}, REASON_RELEASED);
}

// The moving rows of the run from the slot `from` up to `end`.
static run_mask rows_between(const runner *r, uint32_t from, uint32_t end) {
  run_mask rows = {0};
  const uint64_t *moving = r->type->pool->masks[MASK_MOVING];
  for (; from < end; from = (from | (BLOCK_ROWS - 1)) + 1) {
    uint64_t bits = moving[from / BLOCK_ROWS] & UINT64_MAX << from % BLOCK_ROWS;
    if (from / BLOCK_ROWS == end / BLOCK_ROWS) bits &= ~(UINT64_MAX << end % BLOCK_ROWS);
    rows.words[(from - r->first) / BLOCK_ROWS] = bits;
  }
  return rows;
}

static void commit(runner *r, uint32_t from, uint32_t end) {
  run_mask rows = rows_between(r, from, end);
  uint32_t count = WIDE_CALL(script_of(r->lua)->world->lanes, program_commit, &r->compiler->code,
                             r->type->pool, r->first, &rows);
  for (uint32_t word = 0; word < RUN_WORDS; word++)
    if (rows.words[word]) act_on_outcomes(r, word, rows.words[word]);
  r->committed += count;
  r->balance += count * r->row_cost;
}

// What hands back the most of these rows, if anything does.
static const cause *main_cause(const compiler *c, run_mask rows) {
  const cause *found = NULL;
  int most = 0;
  for (const cause *each = c->causes; each < c->causes + c->cause_count; each++) {
    int count = 0;
    for (int word = 0; word < RUN_WORDS; word++) {
      uint64_t own = rows.words[word] & c->code.masks[each->rows].words[word];
      count += own ? __builtin_popcountll(own) : 0;
      rows.words[word] ^= own;
    }
    if (count <= most) continue;
    most = count;
    found = each;
  }
  return found;
}

static void blame(const runner *r, const cause *why) {
  verdict *record = r->record;
  if (!why || r->strict || (why->function.pointer == record->function && why->line == record->line))
    return;
  cause_text text = cause_describe(r->lua, why);
  snprintf(record->obstacle, sizeof record->obstacle, "%s: cannot %s", text.place, text.what);
  record->function = why->function.pointer;
  record->line = why->line;
}

// In `motion`, a row must not be left to Lua for good because a field holds a string or a table.
static void check_not_boxed(const runner *r, uint32_t slot) {
  const cause *why = main_cause(r->compiler, rows_between(r, slot, slot + 1));
  if (!why || !why->boxed_key) return;
  field_push(r->lua, (object){r->type->pool, slot}, why->boxed_key);
  if (lua_type(r->lua, -1) != LUA_TNUMBER) {
    cause exact = *why;
    exact.what =
        lua_pushfstring(r->lua, "read '%%s' while it holds a %s", luaL_typename(r->lua, -1));
    cause_fail(r->lua, &exact, r->type->pool->name);
  }
  lua_pop(r->lua, 1);
}

// The first slot from `from` on that is moving and among the run's `rows`, or else `end`.
static uint32_t next_among(const runner *r, const run_mask *rows, uint32_t from, uint32_t end) {
  const uint64_t *moving = r->type->pool->masks[MASK_MOVING];
  for (; from < end; from = (from | (BLOCK_ROWS - 1)) + 1) {
    uint64_t rest = moving[from / BLOCK_ROWS] & rows->words[(from - r->first) / BLOCK_ROWS];
    if (rest >>= from % BLOCK_ROWS) return from + (uint32_t)__builtin_ctzll(rest);
  }
  return end;
}

// pool.define, in a row that Lua ran, may have used the compiler for another type.
static bool program_holds(const runner *r) {
  pool_layout now = layout_of(r->type);
  return r->compiler->type == r->type && memcmp(&now, &r->layout, sizeof now) == 0 &&
         guards_hold(r->lua, &r->compiler->guards);
}

// Evaluates the run that `slot` is in. Returns the slot at which it ends.
static uint32_t evaluate(runner *r, uint32_t slot) {
  const pool *p = r->type->pool;
  program *code = &r->compiler->code;
  r->first = slot / BLOCK_ROWS * BLOCK_ROWS;
  uint32_t end = r->first + BLOCK_ROWS;
  while (end < r->first + RUN_ROWS && end < p->rows && p->masks[MASK_MOVING][end / BLOCK_ROWS])
    end += BLOCK_ROWS;
  WIDE_CALL(script_of(r->lua)->world->lanes, program_evaluate, code, p, r->first, end - r->first);
  r->balance -= (int64_t)code->weight * OPERATION_COST * ((end - r->first) / BLOCK_ROWS + 1);
  return end;
}

// Does as much of one run as one evaluation is good for. Returns the next slot to do.
static uint32_t run_once(runner *r, uint32_t slot) {
  const compiler *c = r->compiler;
  const pool *p = r->type->pool;
  uint32_t end = evaluate(r, slot), edits = r->type->edits;
  const run_mask back = c->code.masks[c->outcomes[HANDED_BACK]];
  int64_t pause_cost = PAUSE_COST + STORE_COST * c->code.store_count + GUARD_COST * c->guards.count;
  if (r->balance < 0) blame(r, main_cause(c, rows_between(r, slot, end)));
  while (slot < end) {
    uint32_t stop = next_among(r, &back, slot, end);
    if (stop > slot) commit(r, slot, stop);
    if (stop == end) return pool_next(p, MASK_MOVING, end);
    if (r->strict) check_not_boxed(r, stop);
    slot = stop;
    do { // Lua is right for any row, so rows in a row need no check between them
      call_row(r, slot);
      r->handed_back++;
      slot = pool_next(p, MASK_MOVING, slot + 1);
    } while (!r->strict && slot < end && mask_has(back.words, slot - r->first));
    r->balance -= pause_cost;
    r->outdated = !program_holds(r);
    // A write to a parent moves its children.
    if (r->outdated || r->type->edits != edits || r->layout.has_parents) break;
  }
  return slot;
}

static bool compile_anew(runner *r) {
  compiler *c = r->compiler;
  lua_settop(r->lua, r->function);
  bool compiled = compile(c, r->lua, r->type, r->function, r->strict);
  r->compile_cost = COMPILE_COST + ((int64_t)c->steps + c->entries_read / 2) * COMPILE_STEP_COST;
  r->row_cost = CALL_COST + c->common_steps * INSTRUCTION_COST +
                c->common_weight * OPERATION_COST / BLOCK_ROWS;
  r->balance -= r->compile_cost;
  r->compilations++;
  if (!compiled) {
    r->balance = -r->compile_cost;
    r->committed = 0;
    blame(r, c->final_cause.what ? &c->final_cause : NULL);
    return false;
  }
  r->type->pool->heading_lags = c->heading_lags;
  r->layout = layout_of(r->type);
  r->outdated = false;
  return true;
}

// Why compiling did not pay, for the stats. NULL if a line of the function is to blame, which is
// then in the verdict's `obstacle`.
static const char *explain_loss(const runner *r) {
  enum { LARGE_TABLES = 512 }; // entries
  const compiler *c = r->compiler;
  if (r->handed_back >= r->committed || r->compilations > 1) return NULL;
  bool too_wide = (int64_t)c->code.weight * OPERATION_COST > r->row_cost * BLOCK_ROWS / 2;
  if (!too_wide && r->handed_back > r->committed / 8) return NULL;
  if (too_wide ? c->list_count > 1 : c->entries_read > LARGE_TABLES) {
    blame(r, &c->lookup);
    return NULL;
  }
  return too_wide ? "too much code that few objects run" : TOO_FEW_OBJECTS;
}

// Returns the first slot that it left undone.
static uint32_t run_compiled(runner *r, uint32_t slot) {
  while (slot != NO_SLOT && r->balance >= -2 * r->compile_cost) {
    if (r->outdated && !compile_anew(r)) break;
    slot = run_once(r, slot);
  }
  verdict *record = r->record;
  int64_t most = SAVED_COMPILATIONS * r->compile_cost;
  record->compiled = r->balance >= 0;
  record->excuse = record->compiled ? NULL : explain_loss(r);
  record->savings = r->balance < 0 ? 0 : r->balance < most ? r->balance : most;
  record->rest = r->balance < 0 ? -r->balance * PATIENCE / r->row_cost : 0;
  lua_settop(r->lua, r->function);
  return slot;
}

// `function` is a stack index. With `strict`, what cannot be compiled is an error.
static void run_function(lua_State *L, object_type *type, int function, bool strict,
                         verdict *record) {
  const pool *p = type->pool;
  uint32_t slot = pool_next(p, MASK_MOVING, 0);
  if (slot == NO_SLOT) return;
  runner r = {.lua = L,
              .type = type,
              .record = record,
              .function = function,
              .callee = *vm_at(L, function),
              .strict = strict,
              .outdated = true,
              .balance = record->savings,
              .row_cost = CALL_COST};
  record->rest -= p->active;
  if (record->rest <= 0) r.compiler = compiler_take(L);
  if (r.compiler)
    slot = run_compiled(&r, slot);
  else if (strict)
    fail_memory(L);
  for (; slot != NO_SLOT; slot = pool_next(p, MASK_MOVING, slot + 1)) call_row(&r, slot);
}

static void run_hook(lua_State *L, object_type *type, type_hook hook, verdict *record) {
  if (!type_has_hook(type, hook)) return;
  push_ref(L, type->hooks[hook]);
  run_function(L, type, lua_gettop(L), hook == HOOK_MOTION, record);
  lua_pop(L, 1);
}

void motion_run(lua_State *L, object_type *type) {
  run_hook(L, type, HOOK_UPDATE, &type->update);
  verdict fresh; // `motion` is compiled in every tick, since that is also what checks it
  fresh.savings = fresh.rest = 0;
  run_hook(L, type, HOOK_MOTION, &fresh);
}

void motion_check(lua_State *L, object_type *type, int index) {
  int top = lua_gettop(L);
  compiler *c = compiler_take(L);
  if (!c) fail_memory(L);
  compile(c, L, type, index, true);
  lua_settop(L, top);
}

static void open(lua_State *L) {
  script_push(L, REF_MOTION);
  make_keys_weak(L);
  lua_pop(L, 1);
  builtins_register(L);
}

const module motion_module = {.open = open};
