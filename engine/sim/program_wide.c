// Runs a program, one operation at a time over a run of rows that stays in the nearest cache.
#include "sim/program.h"

#include "base/maths.h"
#include "base/ticks.h"
#include "base/wide_double.h"
#include "sim/animation.h"
#include "sim/cell.h"
#include "sim/velocity.h"

// A node's numbers. A constant has one vector, which every row reads.
typedef struct operand {
  const double *data;
  uint32_t row_mask;
} operand;

WIDE_INLINE operand operand_of(const program *code, node_id id) {
  if (code->nodes[id].op <= OP_CONSTANT) return (operand){code->constants[id], 0};
  return (operand){code->registers[code->register_of[id]], ~0U};
}

WIDE_INLINE doubles at(operand from, uint32_t i) {
  return load_doubles(from.data + (i & from.row_mask));
}
WIDE_INLINE double lane_at(operand from, uint32_t i) { return from.data[i & from.row_mask]; }

WIDE_INLINE uint32_t bits_at(const run_mask *mask, uint32_t i) {
  return (uint32_t)(mask->words[i / BLOCK_ROWS] >> i % BLOCK_ROWS);
}

WIDE_INLINE floats floats_at(operand from, uint32_t i) {
  half_floats halves[2] = {narrowed(at(from, i)), narrowed(at(from, i + DOUBLE_LANES))};
#if LANES == 16
  return _mm512_insertf32x8(_mm512_castps256_ps512(halves[0]), halves[1], 1);
#elif LANES == 8
  return _mm256_set_m128(halves[1], halves[0]);
#else
  return (floats){halves[0][0], halves[0][1], halves[1][0], halves[1][1]};
#endif
}

WIDE_INLINE void store_widened(double *to, floats value) {
  float lanes[LANES];
  store(lanes, value);
  store_doubles(to, load_widened(lanes));
  store_doubles(to + DOUBLE_LANES, load_widened(lanes + DOUBLE_LANES));
}

typedef struct row_span {
  const program *code;
  const pool *pool;
  uint32_t first, count;
} row_span;

// Each is the body of a `case`, over the rows `i` of the run.
#define EACH_VECTOR(result)                                                                        \
  _Pragma("GCC unroll 4") for (uint32_t i = 0; i < r.count; i += DOUBLE_LANES)                     \
      store_doubles(out + i, result);                                                              \
  break
#define EACH_FLOATS(result)                                                                        \
  for (uint32_t i = 0; i < r.count; i += LANES) store_widened(out + i, result);                    \
  break
#define EACH_WORD(result)                                                                          \
  for (int i = 0; i < RUN_WORDS; i++) out->words[i] = result;                                      \
  break
#define EACH_TEST(test)                                                                            \
  for (uint32_t block = 0; block < r.count; block += BLOCK_ROWS) {                                 \
    uint64_t word = 0;                                                                             \
    _Pragma("GCC unroll 8") for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += DOUBLE_LANES) {     \
      doubles a = at(left, block + lane), b = at(right, block + lane);                             \
      (void)b;                                                                                     \
      word |= (uint64_t)long_mask_to_bits(test) << lane;                                           \
    }                                                                                              \
    out->words[block / BLOCK_ROWS] = word;                                                         \
  }                                                                                                \
  break

static uint64_t children_in(row_span r, uint32_t block) {
  uint64_t word = 0;
  for (uint32_t lane = 0; block < r.count && lane < BLOCK_ROWS; lane++)
    word |= (uint64_t)(r.pool->links[LINK_PARENT][r.first + block + lane] != 0) << lane;
  return word;
}

// Most checks pass for every row, and finding that out needs no bit per row.
WIDE_INLINE bool all_within(row_span r, operand numbers, double limit) {
  longs beyond = {0}, limit_bits = (longs)splat_double(limit);
#pragma GCC unroll 4
  for (uint32_t i = 0; i < r.count; i += DOUBLE_LANES)
    beyond |= limit_bits - (longs)magnitudes(at(numbers, i));
  return !long_mask_to_bits(beyond < 0);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat table, once its macros are read
static void evaluate_mask(row_span r, const node *n, run_mask *out) {
  const uint64_t *p = r.code->masks[n->in[0]].words, *q = r.code->masks[n->in[1]].words;
  operand left = operand_of(r.code, n->in[0]), right = operand_of(r.code, n->in[1]);
  double limit = n->number;
  uint64_t least_cell = CELL_NAN + n->index, kinds = CELL_BOXED_DEFAULT + 1 - n->index;
  bool passes = n->op == OP_WITHIN;
  if ((passes || n->op == OP_CELL_FROM) && all_within(r, left, passes ? limit : INFINITY)) {
    memset(out, passes ? 0xFF : 0, sizeof *out);
    return;
  }
  switch (n->op) {
  case OP_NONE: EACH_WORD(0);
  case OP_ALL: EACH_WORD(UINT64_MAX);
  case OP_AND: EACH_WORD(p[i] & q[i]);
  case OP_OR: EACH_WORD(p[i] | q[i]);
  case OP_AND_NOT: EACH_WORD(p[i] & ~q[i]);
  case OP_HAS_PARENT: EACH_WORD(children_in(r, (uint32_t)i * BLOCK_ROWS));
  case OP_LESS: EACH_TEST(a < b);
  case OP_AT_MOST: EACH_TEST(a <= b);
  case OP_EQUAL: EACH_TEST(a == b);
  case OP_SAME_BITS: EACH_TEST((longs)a == (longs)b);
  case OP_WITHIN: EACH_TEST(magnitudes(a) <= limit);
  case OP_WHOLE: EACH_TEST((floors(a) == a) & (magnitudes(a) < 0x1p63));
  default: EACH_TEST((ulongs)a - least_cell < kinds);
  }
}

// Rows for which the value has no integer are never committed.
static uint64_t integer_of(double value) {
  return fabs(value) < 0x1p63 ? (uint64_t)(int64_t)value : 0;
}

static double bitwise(operation op, uint64_t a, uint64_t b) {
  if (op == OP_SHIFT_LEFT) return (double)(int64_t)(b < 64 ? a << b : -b < 64 ? a >> -b : 0);
  return (double)(int64_t)(op == OP_BIT_AND ? a & b : op == OP_BIT_OR ? a | b : a ^ b);
}

// What has no vector form.
static double evaluate_row(row_span r, const node *n, uint32_t slot, double a, double b) {
  switch (n->op) {
  case OP_FRAME: return pool_frame(r.pool, slot) + 1;
  case OP_LOOKUP:
    return a >= 0 && a < n->number && a == (int)a ? r.code->table[n->index + (int)a]
                                                  : cell_of(CELL_NIL);
  case OP_POW: return maths_pow(a, b);
  case OP_EXP: return maths_exp(a);
  case OP_LOG: return maths_log(a);
  case OP_LOG_BASE: return maths_log_base(a, b);
  default: return bitwise(n->op, integer_of(a), integer_of(b));
  }
}

WIDE_INLINE doubles ages_at(row_span r, uint32_t i) {
  typedef int32_t half_ints __attribute__((vector_size(LANES * 2)));
  typedef uint32_t half_uints __attribute__((vector_size(LANES * 2)));
  half_uints births;
  memcpy(&births, r.pool->indexes[INDEX_BIRTH] + r.first + i, sizeof births);
  half_ints ticks = (half_ints)(r.pool->step - births);
#if LANES == 16
  // The exact remainder corrects the product to the very quotient, in a third of a division's time.
  doubles whole = _mm512_cvtepi32_pd((__m256i)ticks), near = whole * TICK_SECONDS;
  doubles rest = _mm512_fnmadd_pd(near, splat_double(TICK_RATE), whole);
  return _mm512_fmadd_pd(rest, splat_double(TICK_SECONDS), near);
#elif LANES == 8
  return _mm256_cvtepi32_pd((__m128i)ticks) / TICK_RATE;
#else
  return __builtin_convertvector(ticks, doubles) / TICK_RATE;
#endif
}

WIDE_INLINE headings headings_at(row_span r, const node *n, uint32_t i) {
  floats in[4];
  for (int k = 0; k < 4; k++) in[k] = floats_at(operand_of(r.code, n->in[k]), i);
  return headings_caught_up((headings){in[0], in[1]}, in[2], in[3]);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat table, once its macros are read
WIDE_INLINE void evaluate_numbers(row_span r, const node *n, double *out) {
  operand a = operand_of(r.code, n->in[0]), b = operand_of(r.code, n->in[1]);
  operand c = operand_of(r.code, n->in[2]);
  bool quick = (n->op == OP_SIN || n->op == OP_COS) && all_within(r, a, LARGEST_QUICK_ANGLE);
  switch (n->op) {
  case OP_COLUMN: {
    const float *column = r.pool->columns[n->index] + r.first;
    EACH_VECTOR(load_widened(column + i));
  }
  case OP_CELLS: {
    const double *cells = r.pool->declared[n->index].cells + r.first;
    EACH_VECTOR(load_doubles(cells + i));
  }
  case OP_SELECT: {
    run_mask mask = r.code->masks[n->in[0]];
    EACH_VECTOR(choose_by_bits(bits_at(&mask, i), at(b, i), at(c, i)));
  }
  case OP_AGE: EACH_VECTOR(ages_at(r, i));
  case OP_ADD: EACH_VECTOR(at(a, i) + at(b, i));
  case OP_SUBTRACT: EACH_VECTOR(at(a, i) - at(b, i));
  case OP_MULTIPLY: EACH_VECTOR(at(a, i) * at(b, i));
  case OP_DIVIDE: EACH_VECTOR(at(a, i) / at(b, i));
  case OP_FMOD: EACH_VECTOR(remainders(at(a, i), at(b, i)));
  case OP_NEGATE: EACH_VECTOR(-at(a, i));
  case OP_ABS: EACH_VECTOR(magnitudes(at(a, i)));
  case OP_FLOOR: EACH_VECTOR(floors(at(a, i)));
  case OP_SQRT: EACH_VECTOR(square_roots(at(a, i)));
  case OP_SIN: EACH_VECTOR(quick ? quick_sines(at(a, i), 0) : sines(at(a, i), 0));
  case OP_COS: EACH_VECTOR(quick ? quick_sines(at(a, i), 1) : sines(at(a, i), 1));
  case OP_ATAN2: EACH_VECTOR(arctangents(at(a, i), at(b, i)));
  case OP_NARROW: EACH_VECTOR(widened(narrowed(at(a, i)) + 0.0f));
  case OP_ANGLE: EACH_FLOATS(headings_at(r, n, i).angle);
  case OP_SPEED: EACH_FLOATS(headings_at(r, n, i).speed);
  case OP_VX: EACH_FLOATS(directions_of(floats_at(a, i)).x * floats_at(b, i) + 0.0f);
  case OP_VY: EACH_FLOATS(directions_of(floats_at(a, i)).y * floats_at(b, i) + 0.0f);
  default:
    for (uint32_t i = 0; i < r.count; i++) {
      bool moving = mask_has(r.pool->masks[MASK_MOVING], r.first + i);
      out[i] = moving ? evaluate_row(r, n, r.first + i, lane_at(a, i), lane_at(b, i)) : 0;
    }
  }
}

void WIDE_NAME(program_evaluate)(program *code, const pool *p, uint32_t first, uint32_t count) {
  row_span r = {code, p, first, count};
  for (uint32_t step = 0; step < code->step_count; step++) {
    node_id id = code->steps[step];
    const node *n = &code->nodes[id];
    if (n->op < OP_CONSTANT)
      evaluate_mask(r, n, &code->masks[id]);
    else
      evaluate_numbers(r, n, code->registers[code->register_of[id]]);
  }
}

WIDE_INLINE void commit_block(pool *p, program_store to, operand from, uint32_t row, uint32_t i,
                              uint64_t rows) {
  if (to.declared) {
    double *cells = p->declared[to.index].cells + row;
    for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += DOUBLE_LANES)
      store_doubles(cells + lane, choose_by_bits((uint32_t)(rows >> lane), at(from, i + lane),
                                                 load_doubles(cells + lane)));
    return;
  }
  float *column = p->columns[to.index] + row;
  float zero = to.narrows ? 0.0f : -0.0f; // adding -0 changes nothing
  for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += LANES)
    store(column + lane, choose(bits_to_mask((uint32_t)(rows >> lane)),
                                floats_at(from, i + lane) + zero, load(column + lane)));
}

uint32_t WIDE_NAME(program_commit)(const program *code, pool *p, uint32_t first,
                                   const run_mask *rows) {
  for (const program_store *to = code->stores; to < code->stores + code->store_count; to++) {
    operand from = operand_of(code, to->value);
    for (uint32_t i = 0; i < RUN_ROWS; i += BLOCK_ROWS)
      if (rows->words[i / BLOCK_ROWS])
        commit_block(p, *to, from, first + i, i, rows->words[i / BLOCK_ROWS]);
  }
  int count = 0;
  for (int word = 0; word < RUN_WORDS; word++) count += __builtin_popcountll(rows->words[word]);
  return (uint32_t)count;
}
