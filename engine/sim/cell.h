// A declared field's value in one double. Numbers stand for themselves; the other values are NaNs.
#pragma once

#include <stdint.h>
#include <string.h>

typedef enum cell_kind {
  CELL_NUMBER,
  CELL_NIL,
  CELL_FALSE,
  CELL_TRUE,
  CELL_BOXED,         // the script keeps this slot's value
  CELL_BOXED_DEFAULT, // the script keeps the type's value
} cell_kind;

#define CELL_NAN 0x7FF8000000000000U

static inline double cell_of(cell_kind kind) {
  uint64_t bits = CELL_NAN | kind;
  double cell;
  memcpy(&cell, &bits, sizeof cell);
  return cell;
}

static inline uint64_t cell_bits(double cell) {
  uint64_t bits;
  memcpy(&bits, &cell, sizeof bits);
  return bits;
}

static inline cell_kind cell_kind_of(double cell) {
  return cell == cell ? CELL_NUMBER : (cell_kind)(cell_bits(cell) & 7);
}
