// Compiling `motion` by running it once, in thought, for all objects together.
//
// What is the same for every object (upvalues, globals, other objects) is worked out on the spot
// with Lua's own values, which is why this is done afresh each tick. What differs becomes nodes of
// a program, and a branch on it becomes a mask.
//
// A row for which the program cannot promise Lua's result is handed back: nothing is stored for it,
// and Lua runs the function on it. That is how a bad read raises its error, with Lua's own words,
// and only if an object gets there.
#pragma once

#include "script/objects/object_type.h"
#include "sim/program.h"

enum { MAX_VALUES = 32768, MAX_LIST = 256, FRAME_SPACE = 1 << 17 };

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

// A declared field that the function reads, and the rows where it turns out to hold a Lua value.
typedef struct boxed_read {
  node_id rows;
  const char *name;
  int key, line;
  int function; // on Lua's stack
} boxed_read;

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
  FRAME_SET,
  OUTCOME_COUNT
} outcome;

typedef struct compiler {
  program code;
  lua_State *lua;
  object_type *type;
  node_id path;       // the rows that reach the instruction in hand
  int function, line; // where that is; the function is on Lua's stack
  int depth, steps;
  node_id outcomes[OUTCOME_COUNT];

  // The object as the function has left it so far. NO_ROWS: not read yet.
  node_id fields[FIELD_COUNT];
  varying declared[MAX_DECLARED_FIELDS];
  bool field_written[FIELD_COUNT], declared_written[MAX_DECLARED_FIELDS];
  bool heading_lags;
  uint32_t list_count, table_cells;
  boxed_read boxed_reads[MAX_LIST];
  int boxed_read_count;
  copied_list lists[MAX_LIST];

  symbol values[MAX_VALUES];
  value_id frame_space[FRAME_SPACE];
  uint32_t value_count, frame_space_used;
} compiler;

// values.c

// Fails with "file:line: motion cannot <what>; use update".
_Noreturn void refuse(compiler *c, const char *what);

// Counts a step of the compiler's own recursion, and fails if it is one too many.
void take_step(compiler *c);

// Hands back those of the path's rows that are in the mask, or that are not.
void hand_back(compiler *c, node_id rows);
void hand_back_unless(compiler *c, node_id rows);
// Hands back the whole path, which then ends. Gives a value for the caller to return.
value_id give_up(compiler *c);

static inline node_id emit(compiler *c, operation op, node_id a, node_id b) {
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
// Fails if the value is an object of the type being compiled, which other rows may be changing.
void check_other_type(compiler *c, value_id id);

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

// Fails for a string, or a table whose metamethods would run code that the compiler cannot see.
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
_Noreturn void refuse_call(compiler *c, int function); // names the function, if it can
// `list` has the arguments, and then the results.
void compile_builtin(compiler *c, int function, value_list *list);

// flow.c

// Compiles a call of the Lua function at a stack index, in the same way.
void compile_function(compiler *c, int function, value_list *list);
