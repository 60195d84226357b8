// A compiled `motion` or `update`: a list of operations, each over a whole run of a pool's rows.
//
// A node gives either numbers, as doubles that may also be cells (see cell.h), or a mask with a bit
// per row. Nothing is written until program_commit, so rows can be left out after the fact.
#pragma once

#include "base/lanes.h"
#include "sim/pool.h"

enum {
  RUN_WORDS = 4,
  RUN_ROWS = RUN_WORDS * BLOCK_ROWS,
  MAX_NODES = 4096,
  MAX_REGISTERS = 256,
  MAX_STORES = 256,
};

typedef enum operation {
  // Masks.
  OP_NONE,
  OP_ALL,
  OP_AND,
  OP_OR,
  OP_AND_NOT,
  OP_LESS,
  OP_AT_MOST,
  OP_EQUAL,
  OP_SAME_BITS,
  OP_WITHIN,    // the magnitude is at most `number`
  OP_WHOLE,     // Lua would hold it as an integer
  OP_CELL_FROM, // a cell of kind `index` or later
  OP_HAS_PARENT,
  // Numbers.
  OP_CONSTANT,
  OP_COLUMN, // of the field `index`
  OP_CELLS,  // of the declared field `index`
  OP_AGE,
  OP_FRAME,
  OP_LOOKUP, // entry a of the `number` entries of the program's table from `index`; else nil
  OP_SELECT, // a ? b : c
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_FMOD,
  OP_NEGATE,
  OP_ABS,
  OP_FLOOR,
  OP_SQRT,
  OP_SIN,
  OP_COS,
  OP_ATAN2,
  OP_POW,
  OP_EXP,
  OP_LOG,
  OP_LOG_BASE,
  OP_BIT_AND,
  OP_BIT_OR,
  OP_BIT_XOR,
  OP_SHIFT_LEFT,
  OP_NARROW, // as a built-in field would store it
  OP_ANGLE,  // these two take the stored angle, speed, vx and vy: see velocity.h
  OP_SPEED,
  OP_VX, // these two take an angle and a speed
  OP_VY,
} operation;

// A node's position. The first two nodes are fixed, and NO_ROWS also fills unused inputs.
typedef uint16_t node_id;
enum { NO_ROWS, ALL_ROWS };

typedef struct node {
  uint16_t op;
  node_id in[4];
  uint32_t index;
  double number;
} node;

typedef struct program_store {
  bool declared;
  uint16_t index; // a field, or a declared field's
  node_id value;
  bool narrows; // it does the work of an OP_NARROW itself
} program_store;

typedef struct run_mask {
  uint64_t words[RUN_WORDS];
} run_mask;

typedef struct program {
  double registers[MAX_REGISTERS][RUN_ROWS]; // first, for the sake of alignment
  double constants[MAX_NODES][MAX_LANES / 2];
  run_mask masks[MAX_NODES];
  node nodes[MAX_NODES];
  uint16_t register_of[MAX_NODES];
  bool kept[MAX_NODES]; // read after evaluation
  node_id steps[MAX_NODES];
  program_store stores[MAX_STORES];
  const double *table; // for OP_LOOKUP
  uint32_t node_count, step_count, store_count;
  uint32_t weight; // of all its steps
  bool too_long;
} program;

// The work of an operation, where an addition is 1.
uint32_t operation_weight(operation op);

void program_begin(program *code);

// Gives an equal node where there is one, or a simpler one that does the same.
node_id program_add(program *code, node wanted);

// True only if one mask was plainly made by narrowing the other down.
bool program_is_subset(const program *code, node_id part, node_id whole);

void program_add_store(program *code, program_store store);

// Drops what no store or kept node needs, and shares registers. False if it is too long.
bool program_finish(program *code);

// `first` and `count` are whole blocks, and at most RUN_ROWS.
WIDE_DECLARE(void, program_evaluate, program *code, const pool *p, uint32_t first, uint32_t count);
// Returns the number of rows.
WIDE_DECLARE(uint32_t, program_commit, const program *code, pool *p, uint32_t first,
             const run_mask *rows);

static inline double program_result(const program *code, node_id id, uint32_t lane) {
  if (code->nodes[id].op == OP_CONSTANT) return code->nodes[id].number;
  return code->registers[code->register_of[id]][lane];
}
