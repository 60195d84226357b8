// Compiling a per-object function by running it once, symbolically, for all objects together.
//
// What is the same for every object (upvalues, globals, other objects) is worked out on the spot
// with Lua's own values, which is why this is done afresh each tick. What differs becomes nodes of
// a program, and a branch on it becomes a mask.
//
// A row for which the program cannot promise Lua's result is handed back: nothing is stored for it,
// and Lua runs the function on it. That is how a bad read raises its error, with Lua's own words,
// and only if an object gets there. In `update`, so is a row that reaches what cannot be compiled;
// in `motion`, which is compiled strictly, that is an error.
#pragma once

#include "script/motion/causes.h"
#include "script/motion/guards.h"
#include "script/objects/object_type.h"

enum { MAX_VALUES = 32768, MAX_LIST = 256, MAX_CAUSES = 1024, FRAME_SPACE = 1 << 17 };

typedef uint16_t value_id;
enum { VALUE_NIL, VALUE_FALSE, VALUE_TRUE, VALUE_SELF };

typedef enum value_kind { IS_UNIFORM, IS_SELF, IS_VARYING, IS_CHOICE } value_kind;

// Numbers, booleans and nils, one a row. The masks say which rows hold what.
typedef struct varying {
  node_id cells;
  node_id integer; // Lua would have an integer: that changes zeros' signs, errors and overflow
  node_id not_number;
  node_id truthy;
} varying;

typedef struct symbol {
  value_kind kind;
  int index;    // IS_UNIFORM: on Lua's stack
  varying rows; // IS_VARYING, and an IS_CHOICE once `merged`
  bool merged;
  bool scalar;  // it can be had as a `varying`
  node_id mask; // IS_CHOICE: `yes` for these rows, and `no` for the rest
  value_id yes, no;
} symbol;

typedef struct value_list {
  int count;
  value_id items[MAX_LIST];
} value_list;

// A list of numbers that the program has a copy of.
typedef struct copied_list {
  const void *table;
  double low;            // its first key
  uint32_t first, count; // in the program's table
} copied_list;

// Masks that the runner acts on.
typedef enum outcome {
  HANDED_BACK,
  RELEASED,
  FORGET_CONTACTS, // `collides` came back on
  RECHECK_CONTACTS,
  BODY_CHANGED, // see pool_note_change
  FRAME_SET,
  OUTCOME_COUNT
} outcome;

// What a program takes for granted about its own pool. It has no padding, so that it compares.
typedef struct pool_layout {
  uint32_t definitions, rows, optional_columns;
  bool heading_lags, has_family, has_parents, ends_quietly;
} pool_layout;

typedef struct compiler {
  program code;
  lua_State *lua; // `compile` zeroes from here up to `causes`
  object_type *type;
  bool strict;
  node_id path;       // the rows that reach the instruction in hand
  int function, line; // where that is; the function is on Lua's stack
  int depth, steps;
  uint32_t common_weight; // of the mathematics that every row needs
  uint32_t entries_read;  // of tables that rows look values up in
  int common_steps;       // instructions that every row runs
  node_id outcomes[OUTCOME_COUNT];

  // The object as the function has left it so far. NO_ROWS: not read yet.
  node_id fields[FIELD_COUNT];
  varying declared[MAX_DECLARED_FIELDS];
  bool field_written[FIELD_COUNT], declared_written[MAX_DECLARED_FIELDS];
  bool heading_lags;
  uint32_t list_count, table_cells;
  uint32_t cause_count;
  cause final_cause; // of refuse_whole
  cause lookup;      // the line that read the largest table
  int largest_table;

  cause causes[MAX_CAUSES]; // in the order that rows meet them
  guard_list guards;
  copied_list lists[MAX_LIST];

  symbol values[MAX_VALUES];
  value_id frame_space[FRAME_SPACE];
  uint32_t value_count, frame_space_used;
} compiler;

// compile.c

// The one compiler, which holds the last program. NULL if memory is short.
compiler *compiler_take(lua_State *L);

// Leaves on the stack the values that the program refers to. If it fails, that is an error when
// `strict`, and otherwise gives false.
bool compile(compiler *c, lua_State *L, object_type *type, int function, bool strict);

pool_layout layout_of(const object_type *type);

// refusals.c

// For the line that is being compiled.
cause cause_here(const compiler *c, node_id rows, const char *what, int subject);

// Hands back those of the path's rows that are in the mask, or that are not.
void hand_back(compiler *c, node_id rows);
void hand_back_unless(compiler *c, node_id rows);
// The same, with a reason: see `cause`. `subject` is a stack index, or 0. NULL if none was noted.
cause *hand_back_for(compiler *c, node_id rows, const char *what, int subject);

// Hands back the whole path, which then ends. Gives a value for the caller to return.
value_id give_up(compiler *c);

// The same for what can never be compiled, which is an error when strict.
value_id refuse(compiler *c, const char *what);
value_id refuse_about(compiler *c, const char *what, int subject);

// For the compiler's own limits.
_Noreturn void refuse_whole(compiler *c, const char *what);

// Counts a step of the compiler's own recursion, and fails if it is one too many.
void take_step(compiler *c);

// values.c

static inline node_id emit(compiler *c, operation op, node_id a, node_id b) {
  if (c->path == ALL_ROWS && op > OP_NEGATE) c->common_weight += operation_weight(op);
  return program_add(&c->code, (node){.op = op, .in = {a, b}});
}
static inline node_id constant(compiler *c, double number) {
  return program_add(&c->code, (node){.op = OP_CONSTANT, .number = number});
}
static inline node_id pick(compiler *c, node_id mask, node_id yes, node_id no) {
  return program_add(&c->code, (node){.op = OP_SELECT, .in = {mask, yes, no}});
}
static inline node_id within(compiler *c, node_id numbers, double limit) {
  return program_add(&c->code, (node){.op = OP_WITHIN, .in = {numbers}, .number = limit});
}
static inline node_id both(compiler *c, node_id a, node_id b) { return emit(c, OP_AND, a, b); }
static inline node_id either(compiler *c, node_id a, node_id b) { return emit(c, OP_OR, a, b); }
static inline node_id except(compiler *c, node_id a, node_id b) {
  return emit(c, OP_AND_NOT, a, b);
}

static inline const symbol *value_at(const compiler *c, value_id id) { return &c->values[id]; }

// The Lua type of a uniform value, and LUA_TNONE for any other.
int uniform_type(const compiler *c, value_id id);
// Refuses an object of the type being compiled, which other rows may be changing.
void check_other_type(compiler *c, value_id id);

// `from` and `key` are stack indexes; the key may be 0.
void guard_read(compiler *c, guard_kind kind, int from, int key);
// As luaL_getmetafield, with guards. It may leave more on the stack.
bool push_metafield(compiler *c, int index, const char *name);

void values_begin(compiler *c);
value_id uniform_from_top(compiler *c); // the value stays on Lua's stack
value_id varying_value(compiler *c, varying rows);
value_id number_value(compiler *c, node_id numbers, node_id integer);
value_id boolean_value(compiler *c, node_id truthy);
value_id choice_value(compiler *c, node_id mask, value_id yes, value_id no);

varying varying_of_cells(compiler *c, node_id cells);
varying varying_picked(compiler *c, node_id mask, varying yes, varying no);
varying as_varying(compiler *c, value_id id); // hands back the rows that hold anything else
varying as_number(compiler *c, value_id id);  // and those that hold no number
node_id truthy_rows(compiler *c, value_id id);

// arithmetic.c

// Up to here a double does what Lua's integers do.
#define SAFE_INTEGER 0x1p52

// Refuses a string, or a table whose metamethods would run code that the compiler cannot see.
void check_operand(compiler *c, value_id id);

// `how` is one of lua_arith's or lua_compare's.
value_id compile_arithmetic(compiler *c, int how, value_id left, value_id right);
node_id compile_comparison(compiler *c, int how, value_id left, value_id right);
// The result of an operation that gives an integer in the rows where its operands are.
value_id integer_or_float(compiler *c, node_id numbers, node_id integer);
node_id compile_fmod(compiler *c, varying a, varying b);

// self.c

value_id self_read(compiler *c, value_id name);
void self_write(compiler *c, value_id name, value_id written);
void self_place(compiler *c, value_id x, value_id y);
value_id self_release(compiler *c);
void self_add_stores(compiler *c);

// reads.c

value_id compile_read(compiler *c, value_id from, value_id key);
value_id compile_length(compiler *c, value_id of);

// calls.c

void builtins_register(lua_State *L);
// `list` has the arguments, and then the results.
void compile_builtin(compiler *c, int function, value_list *list);

// flow.c

// Compiles a call of the Lua function at a stack index, in the same way.
void compile_function(compiler *c, int function, value_list *list);
