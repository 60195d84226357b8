#include "script/motion/motion.h"

#include "base/ticks.h"
#include "script/check.h"
#include "script/module.h"
#include "script/motion/compiler.h"
#include "script/objects/lifecycle.h"
#include "sim/object.h"

#include <string.h>

// Compiling again costs about as much as running this many objects in Lua.
enum { WORTH_COMPILING = 12, CACHE_LINE = 64 };

static void open(lua_State *L) {
  script_push(L, REF_MOTION);
  make_keys_weak(L);
  lua_pop(L, 1);
  builtins_register(L);
}

const module motion_module = {.open = open};

// The values that the compiler refers to are left on the stack.
static compiler *compile(lua_State *L, object_type *type, int function) {
  char *space =
      scratch_take(&services_of(L)->scratch, SCRATCH_MOTION, sizeof(compiler) + CACHE_LINE);
  if (!space) fail_memory(L);
  compiler *c = (compiler *)(space + (-(uintptr_t)space & (CACHE_LINE - 1)));
  memset(&c->lua, 0, offsetof(compiler, boxed_reads) - offsetof(compiler, lua));
  c->boxed_read_count = 0;
  c->frame_space_used = 0;
  c->lua = L;
  c->type = type;
  c->function = function;
  c->path = ALL_ROWS;
  c->heading_lags = type->pool->heading_lags;
  program_begin(&c->code);
  reserve_stack(L, LUA_MINSTACK);
  values_begin(c);
  lua_pushnumber(L, TICK_SECONDS);
  value_list arguments = {2, {VALUE_SELF, uniform_from_top(c)}};
  lua_Debug about;
  lua_pushvalue(L, function);
  lua_getinfo(L, ">S", &about);
  c->line = about.linedefined;
  compile_function(c, function, &arguments);

  self_add_stores(c);
  for (int i = 0; i < OUTCOME_COUNT; i++) c->code.kept[c->outcomes[i]] = true;
  for (int i = 0; i < c->boxed_read_count; i++) c->code.kept[c->boxed_reads[i].rows] = true;
  c->code.kept[c->field_written[FIELD_FRAME] ? c->fields[FIELD_FRAME] : NO_ROWS] = true;
  if (!program_finish(&c->code)) refuse(c, "be this long");
  return c;
}

void motion_check(lua_State *L, object_type *type, int index) {
  int top = lua_gettop(L);
  compile(L, type, index);
  lua_settop(L, top);
}

void motion_call(lua_State *L, object o) {
  script *s = script_of(L);
  s->now.updating = object_handle(o);
  vm_call_with(L, s->now.updating, TICK_SECONDS);
  s->now.updating = 0;
}

// Does what the program has left to do for one block of committed rows.
static void act_on_outcomes(lua_State *L, const compiler *c, uint32_t first, uint32_t word,
                            uint64_t rows) {
  pool *p = c->type->pool;
  const run_mask *masks = c->code.masks;
  uint32_t offset = word * BLOCK_ROWS;
  p->masks[MASK_FORGET_CONTACTS][first / BLOCK_ROWS + word] |=
      rows & masks[c->outcomes[FORGET_CONTACTS]].words[word];
  p->masks[MASK_RECHECK_CONTACTS][first / BLOCK_ROWS + word] |=
      rows & masks[c->outcomes[RECHECK_CONTACTS]].words[word];
  for (uint64_t bits = rows & masks[c->outcomes[FRAME_SET]].words[word]; bits; bits &= bits - 1) {
    uint32_t lane = offset + (uint32_t)__builtin_ctzll(bits);
    float frame = (float)program_result(&c->code, c->fields[FIELD_FRAME], lane);
    if (!object_write(script_of(L)->world, (object){p, first + lane}, FIELD_FRAME, frame, true))
      fail_memory(L);
  }
  for (uint64_t bits = rows & masks[c->outcomes[RELEASED]].words[word]; bits; bits &= bits - 1)
    lifecycle_release(L, (object){p, first + offset + (uint32_t)__builtin_ctzll(bits)},
                      REASON_RELEASED);
}

// The rows of a run that were handed back.
typedef struct leftovers {
  uint32_t first; // of the run
  run_mask rows;
} leftovers;

// Evaluates the run that `*from` is in, and commits from there up to the first row handed back.
// Moves `*from` on to that row, or past the run, and returns whether there was one.
static bool run_once(lua_State *L, compiler *c, uint32_t *from, leftovers *left) {
  pool *p = c->type->pool;
  int lanes = script_of(L)->world->lanes;
  const uint64_t *moving = p->masks[MASK_MOVING] + *from / BLOCK_ROWS;
  uint32_t first = *from / BLOCK_ROWS * BLOCK_ROWS, words = 1;
  while (words < RUN_WORDS && first + words * BLOCK_ROWS < p->rows && moving[words]) words++;
  WIDE_CALL(lanes, program_evaluate, &c->code, p, first, words * BLOCK_ROWS);

  run_mask done = {0};
  *left = (leftovers){.first = first};
  uint64_t due = UINT64_MAX << *from % BLOCK_ROWS;
  bool stopped = false;
  *from = first + words * BLOCK_ROWS;
  for (uint32_t word = 0; word < words; word++, due = UINT64_MAX) {
    uint64_t rows = moving[word] & due;
    uint64_t back = left->rows.words[word] =
        rows & c->code.masks[c->outcomes[HANDED_BACK]].words[word];
    if (stopped) continue;
    done.words[word] = rows & ((back & -back) - 1);
    stopped = back != 0;
    if (stopped) *from = first + word * BLOCK_ROWS + (uint32_t)__builtin_ctzll(back);
  }
  WIDE_CALL(lanes, program_commit, &c->code, p, first, &done);
  for (uint32_t word = 0; word < words; word++)
    act_on_outcomes(L, c, first, word, done.words[word]);
  return stopped;
}

// A row must not be left to Lua for good just because a field of it holds a string or a table.
static void check_boxed_reads(compiler *c, uint32_t slot, uint32_t lane) {
  for (const boxed_read *read = c->boxed_reads; read < c->boxed_reads + c->boxed_read_count;
       read++) {
    if (!mask_has(c->code.masks[read->rows].words, lane)) continue;
    field_push(c->lua, (object){c->type->pool, slot}, read->key);
    if (lua_type(c->lua, -1) == LUA_TNUMBER) return;
    c->function = read->function;
    c->line = read->line;
    refuse(c, lua_pushfstring(c->lua, "read '%s' while it holds a %s", read->name,
                              luaL_typename(c->lua, -1)));
  }
}

static bool any_soon(const leftovers *left, uint32_t slot) {
  uint32_t lane = slot - left->first;
  for (uint32_t ahead = lane; ahead < RUN_ROWS && ahead < lane + WORTH_COMPILING; ahead++)
    if (mask_has(left->rows.words, ahead)) return true;
  return false;
}

void motion_run(lua_State *L, object_type *type) {
  pool *p = type->pool;
  push_ref(L, type->hooks[HOOK_MOTION]);
  int function = lua_gettop(L);
  for (uint32_t slot = pool_next(p, MASK_MOVING, 0); slot != NO_SLOT;) {
    compiler *c = compile(L, type, function);
    for (uint32_t i = 0; i < c->code.store_count; i++)
      if (!c->code.stores[i].declared && !pool_add_column(p, c->code.stores[i].index))
        fail_memory(L);
    p->heading_lags = c->heading_lags;
    leftovers left;
    while (slot != NO_SLOT && !run_once(L, c, &slot, &left)) slot = pool_next(p, MASK_MOVING, slot);
    if (slot != NO_SLOT) check_boxed_reads(c, slot, slot - left.first);
    // Whatever Lua does now may outdate the program, so the rest gets a new one.
    lua_settop(L, function);
    for (; slot != NO_SLOT && any_soon(&left, slot); slot = pool_next(p, MASK_MOVING, slot + 1))
      motion_call(L, (object){p, slot});
  }
  lua_pop(L, 1);
}
