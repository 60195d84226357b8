// Following a function's instructions. Jumps only go forward, so one pass in order meets every
// path that leads to an instruction before that instruction.
#include "script/motion/bytecode.h"
#include "script/motion/compiler.h"

#include <string.h>

enum { MAX_DEPTH = 16, MAX_WAITING = 128 };

// The rows that are about to run an instruction, and what their registers hold.
typedef struct state {
  int pc, top; // `top` ends an open list of values
  node_id path;
  value_id *registers;
} state;

typedef struct frame {
  compiler *compiler;
  const bytecode *code;
  int function, constants; // on Lua's stack
  int width;               // of a state's registers
  state waiting[MAX_WAITING];
  int waiting_count;
  value_list results;
  bool returned;
} frame;

// An open list may run past the registers that the function asks for.
enum { OPEN_ROOM = 8 };

static state copy_of(frame *f, state s) {
  compiler *c = f->compiler;
  if (c->frame_space_used + (uint32_t)f->width > FRAME_SPACE) refuse_whole(c, "be this long");
  value_id *registers = c->frame_space + c->frame_space_used;
  c->frame_space_used += (uint32_t)f->width;
  if (s.registers)
    memcpy(registers, s.registers, (size_t)f->width * sizeof *registers);
  else
    memset(registers, VALUE_NIL, (size_t)f->width * sizeof *registers);
  s.registers = registers;
  return s;
}

// Sends a state on to `pc`, joining any that waits there.
static void send(frame *f, state s, int pc) {
  compiler *c = f->compiler;
  if (s.path == NO_ROWS) return;
  for (state *there = f->waiting; there < f->waiting + f->waiting_count; there++) {
    if (there->pc != pc || there->top != s.top) continue;
    for (int i = 0; i < f->width; i++)
      there->registers[i] = choice_value(c, s.path, s.registers[i], there->registers[i]);
    there->path = either(c, s.path, there->path);
    return;
  }
  if (f->waiting_count == MAX_WAITING) refuse_whole(c, "have this many branches");
  s.pc = pc;
  f->waiting[f->waiting_count++] = s;
}

static state take_earliest(frame *f) {
  int earliest = 0;
  for (int i = 1; i < f->waiting_count; i++)
    if (f->waiting[i].pc < f->waiting[earliest].pc) earliest = i;
  state s = f->waiting[earliest];
  f->waiting[earliest] = f->waiting[--f->waiting_count];
  return s;
}

static value_id fetch(frame *f, const state *s, source from) {
  lua_State *L = f->compiler->lua;
  if (from.kind == FROM_NOWHERE) return VALUE_NIL;
  if (from.kind == FROM_REGISTER) return s->registers[from.index];
  if (from.kind == FROM_CONSTANT) {
    lua_rawgeti(L, f->constants, from.index);
  } else {
    lua_getupvalue(L, f->function, from.index);
    guards_add(L, &f->compiler->guards, GUARD_UPVALUE, s->path, vm_at(L, f->function),
               &(vm_value){.integer = from.index, .tag = VM_INTEGER});
  }
  return uniform_from_top(f->compiler);
}

static void list_registers(const state *s, int first, int count, value_list *list) {
  list->count = count == OPEN ? s->top - first : count;
  memcpy(list->items, s->registers + first, (size_t)list->count * sizeof *list->items);
}

static void call(frame *f, state *s, const instruction *in) {
  compiler *c = f->compiler;
  value_id callee = s->registers[in->a];
  int function = value_at(c, callee)->index, type = uniform_type(c, callee);
  value_list list;
  list_registers(s, in->a + 1, in->count, &list);
  if (type == LUA_TTABLE && lua_getmetatable(c->lua, function))
    refuse(c, "call a metamethod");
  else if (type != LUA_TFUNCTION)
    give_up(c);
  else if (lua_iscfunction(c->lua, function))
    compile_builtin(c, function, &list);
  else
    compile_function(c, function, &list);
  int count = in->how == OPEN ? list.count : in->how;
  if (in->a + count > f->width) {
    refuse(c, "pass this many values on");
    return;
  }
  for (int i = 0; i < count; i++)
    s->registers[in->a + i] = i < list.count ? list.items[i] : VALUE_NIL;
  s->top = in->how == OPEN ? in->a + count : 0;
}

// Rows that return fewer values get nils, which at worst hands them back.
static void add_results(frame *f, const state *s, const instruction *in) {
  value_list list, *all = &f->results;
  list_registers(s, in->a, in->count, &list);
  for (int i = 0; i < list.count || i < all->count; i++) {
    value_id own = i < list.count ? list.items[i] : VALUE_NIL;
    value_id others = i < all->count ? all->items[i] : VALUE_NIL;
    all->items[i] = f->returned ? choice_value(f->compiler, s->path, own, others) : own;
  }
  if (list.count > all->count) all->count = list.count;
  f->returned = true;
}

static void branch(frame *f, state s, const instruction *in, node_id outcome_is_true) {
  compiler *c = f->compiler;
  node_id yes = both(c, c->path, outcome_is_true), no = except(c, c->path, outcome_is_true);
  state jumping = yes != NO_ROWS && no != NO_ROWS ? copy_of(f, s) : s;
  jumping.path = in->expected ? yes : no;
  s.path = in->expected ? no : yes;
  if (in->action == DO_TEST_SET && jumping.path != NO_ROWS)
    jumping.registers[in->a] = jumping.registers[in->b.index];
  send(f, jumping, in->jump);
  send(f, s, in->next);
}

static bool is_mixed(const frame *f, const state *s, int index) {
  const symbol *v = value_at(f->compiler, s->registers[index]);
  return v->kind == IS_CHOICE && !v->scalar;
}

// A register that the instruction uses, and that holds different tables, functions or strings in
// different rows; or -1.
static int mixed_register(const frame *f, const state *s, const instruction *in) {
  if (in->action == DO_COPY) return -1;
  if (in->b.kind == FROM_REGISTER && is_mixed(f, s, in->b.index)) return in->b.index;
  if (in->c.kind == FROM_REGISTER && is_mixed(f, s, in->c.index)) return in->c.index;
  int end = in->a + (in->action == DO_SET);
  if (in->action == DO_CALL) end = in->count == OPEN ? s->top : in->a + 1 + in->count;
  for (int index = in->a; index < end; index++)
    if (is_mixed(f, s, index)) return index;
  return -1;
}

static void step(frame *f, state s);

// Runs the instruction once for each side of a choice.
static void step_both_ways(frame *f, state s, int index) {
  compiler *c = f->compiler;
  const symbol *choice = value_at(c, s.registers[index]);
  state other = copy_of(f, s);
  other.path = except(c, s.path, choice->mask);
  other.registers[index] = choice->no;
  s.path = both(c, s.path, choice->mask);
  s.registers[index] = choice->yes;
  if (s.path != NO_ROWS) step(f, s);
  if (other.path != NO_ROWS) step(f, other);
}

static void step(frame *f, state s) {
  compiler *c = f->compiler;
  const instruction *in = &f->code->instructions[s.pc];
  c->function = f->function;
  c->line = in->line;
  c->path = s.path;
  take_step(c);
  c->common_steps += s.path == ALL_ROWS;
  int mixed = mixed_register(f, &s, in);
  if (mixed >= 0) {
    step_both_ways(f, s, mixed);
    return;
  }
  value_id b = fetch(f, &s, in->b), other = fetch(f, &s, in->c),
           *a = &s.registers[in->a % f->width];
  switch (in->action) {
  case DO_COPY: *a = b; break;
  case DO_SET_NIL: memset(a, VALUE_NIL, (size_t)in->count * sizeof *a); break;
  case DO_GET_METHOD: a[1] = b; // fall through
  case DO_GET: *a = compile_read(c, b, other); break;
  case DO_ARITHMETIC: *a = compile_arithmetic(c, in->how, b, other); break;
  case DO_NOT: *a = choice_value(c, truthy_rows(c, b), VALUE_FALSE, VALUE_TRUE); break;
  case DO_LENGTH: *a = compile_length(c, b); break;
  case DO_CALL: call(f, &s, in); break;
  case DO_SET:
    if (*a == VALUE_SELF)
      self_write(c, b, other);
    else
      refuse(c, "write outside its object");
    break;
  case DO_REFUSE: refuse(c, in->refusal); return;
  case DO_COMPARE: branch(f, s, in, compile_comparison(c, in->how, b, other)); return;
  case DO_TEST:
  case DO_TEST_SET: branch(f, s, in, truthy_rows(c, b)); return;
  case DO_RETURN: add_results(f, &s, in); return;
  default: break;
  }
  s.path = c->path;
  send(f, s, in->next);
}

// Decoding is done once per function. Leaves the constants on top of the stack. NULL for a
// function of the engine's own.
static const bytecode *bytecode_of(compiler *c, int function) {
  lua_State *L = c->lua;
  script_push(L, REF_MOTION);
  lua_pushvalue(L, function);
  if (lua_rawget(L, -2) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_Debug about;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &about);
    if (strncmp(about.source, "=[engine]", 9) == 0) return NULL;
    bytecode_push(L, function);
    lua_pushvalue(L, function);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  const bytecode *code = lua_touserdata(L, -1);
  lua_getiuservalue(L, -1, 1);
  reserve_stack(L, LUA_MINSTACK);
  return code;
}

void compile_function(compiler *c, int function, value_list *list) {
  const bytecode *code = bytecode_of(c, function);
  if (!code || c->depth == MAX_DEPTH) {
    refuse_about(c, code ? "recurse, or nest calls this deeply" : "call %s", function);
    return;
  }
  if (code->refused && c->strict) { // whether or not any row would get there
    c->function = function;
    c->line = code->refused->line;
    refuse(c, code->refused->refusal);
  }
  c->depth++;
  frame f; // its lists are large, so they are not zeroed
  f.compiler = c;
  f.code = code;
  f.function = function;
  f.constants = lua_gettop(c->lua);
  f.width =
      code->register_count + OPEN_ROOM < MAX_LIST ? code->register_count + OPEN_ROOM : MAX_LIST;
  f.waiting_count = f.results.count = 0;
  f.returned = false;
  node_id path = c->path;
  int caller = c->function, line = c->line;
  uint32_t space_used = c->frame_space_used;
  state first = copy_of(&f, (state){.path = path});
  for (int i = 0; i < code->parameter_count && i < list->count; i++)
    first.registers[i] = list->items[i];
  send(&f, first, 0);
  while (f.waiting_count) step(&f, take_earliest(&f));

  list->count = f.results.count;
  memcpy(list->items, f.results.items, (size_t)list->count * sizeof *list->items);
  c->frame_space_used = space_used;
  c->path = f.returned ? path : NO_ROWS;
  c->function = caller;
  c->line = line;
  c->depth--;
}
