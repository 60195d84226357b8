// Lua's operators, in doubles.
#include "script/motion/compiler.h"

static bool is_uniform(const compiler *c, value_id id) {
  return value_at(c, id)->kind == IS_UNIFORM;
}

void check_operand(compiler *c, value_id id) {
  int type = uniform_type(c, id);
  if (type == LUA_TSTRING) refuse(c, "calculate with strings");
  if (type != LUA_TTABLE || !lua_getmetatable(c->lua, value_at(c, id)->index)) return;
  refuse(c, "calculate with tables");
}

static int apply_operator(lua_State *L) {
  int how = (int)lua_tointeger(L, 1);
  lua_arith(L, how);
  return 1;
}

static value_id uniform_arithmetic(compiler *c, int how, value_id a, value_id b) {
  lua_State *L = c->lua;
  if (uniform_type(c, a) != LUA_TNUMBER || uniform_type(c, b) != LUA_TNUMBER) return give_up(c);
  bool can_fail = how == LUA_OPMOD || (how >= LUA_OPIDIV && how != LUA_OPUNM);
  if (can_fail) {
    lua_pushcfunction(L, apply_operator);
    lua_pushinteger(L, how);
  }
  lua_pushvalue(L, value_at(c, a)->index);
  lua_pushvalue(L, value_at(c, b)->index);
  if (!can_fail)
    lua_arith(L, how);
  else if (lua_pcall(L, 3, 1, 0) != LUA_OK)
    give_up(c);
  return uniform_from_top(c);
}

value_id integer_or_float(compiler *c, node_id numbers, node_id integer) {
  if (integer == NO_ROWS) return number_value(c, numbers, NO_ROWS);
  hand_back(c, except(c, integer, within(c, numbers, SAFE_INTEGER)));
  node_id one_zero = emit(c, OP_ADD, numbers, constant(c, 0));
  return number_value(c, pick(c, integer, one_zero, numbers), integer);
}

static void forbid_integer_zero(compiler *c, node_id integer, varying divisor) {
  hand_back(c, both(c, integer, emit(c, OP_EQUAL, divisor.cells, constant(c, 0))));
}

node_id compile_fmod(compiler *c, varying a, varying b) {
  forbid_integer_zero(c, both(c, a.integer, b.integer), b);
  return emit(c, OP_FMOD, a.cells, b.cells);
}

// Lua's remainder takes the divisor's sign.
static node_id modulo(compiler *c, varying a, varying b) {
  node_id rest = compile_fmod(c, a, b), zero = constant(c, 0);
  node_id above = both(c, emit(c, OP_LESS, zero, rest), emit(c, OP_LESS, b.cells, zero));
  node_id below = both(c, emit(c, OP_LESS, rest, zero), emit(c, OP_LESS, zero, b.cells));
  return pick(c, either(c, above, below), emit(c, OP_ADD, rest, b.cells), rest);
}

static value_id bitwise(compiler *c, int how, node_id a, node_id b) {
  hand_back_unless(c, both(c, emit(c, OP_WHOLE, a, 0), emit(c, OP_WHOLE, b, 0)));
  if (how == LUA_OPSHR) b = emit(c, OP_NEGATE, b, 0);
  if (how == LUA_OPBNOT) b = constant(c, -1);
  operation op = how == LUA_OPBAND                      ? OP_BIT_AND
                 : how == LUA_OPBOR                     ? OP_BIT_OR
                 : how == LUA_OPSHL || how == LUA_OPSHR ? OP_SHIFT_LEFT
                                                        : OP_BIT_XOR;
  return integer_or_float(c, emit(c, op, a, b), ALL_ROWS);
}

value_id compile_arithmetic(compiler *c, int how, value_id left, value_id right) {
  check_operand(c, left);
  check_operand(c, right);
  if (is_uniform(c, left) && is_uniform(c, right)) return uniform_arithmetic(c, how, left, right);
  varying a = as_number(c, left), b = as_number(c, right);
  node_id integer = both(c, a.integer, b.integer);
  const node *second = &c->code.nodes[b.cells];
  switch (how) {
  case LUA_OPADD: return integer_or_float(c, emit(c, OP_ADD, a.cells, b.cells), integer);
  case LUA_OPSUB: return integer_or_float(c, emit(c, OP_SUBTRACT, a.cells, b.cells), integer);
  case LUA_OPMUL: return integer_or_float(c, emit(c, OP_MULTIPLY, a.cells, b.cells), integer);
  case LUA_OPUNM: return integer_or_float(c, emit(c, OP_NEGATE, a.cells, 0), integer);
  case LUA_OPMOD: return integer_or_float(c, modulo(c, a, b), integer);
  case LUA_OPDIV: return number_value(c, emit(c, OP_DIVIDE, a.cells, b.cells), NO_ROWS);
  case LUA_OPPOW:
    if (second->op == OP_CONSTANT && second->number == 2)
      return number_value(c, emit(c, OP_MULTIPLY, a.cells, a.cells), NO_ROWS);
    return number_value(c, emit(c, OP_POW, a.cells, b.cells), NO_ROWS);
  case LUA_OPIDIV:
    hand_back(c, except(c, integer, within(c, a.cells, SAFE_INTEGER)));
    forbid_integer_zero(c, integer, b);
    return integer_or_float(c, emit(c, OP_FLOOR, emit(c, OP_DIVIDE, a.cells, b.cells), 0), integer);
  default: return bitwise(c, how, a.cells, b.cells);
  }
}

static node_id equality(compiler *c, value_id left, value_id right) {
  lua_State *L = c->lua;
  const symbol *a = value_at(c, left), *b = value_at(c, right);
  if (a->kind == IS_SELF || b->kind == IS_SELF) {
    check_other_type(c, left);
    check_other_type(c, right);
    return a->kind == b->kind ? ALL_ROWS : NO_ROWS;
  }
  if (a->kind == IS_UNIFORM && b->kind == IS_UNIFORM) {
    if (lua_istable(L, a->index) && lua_istable(L, b->index) &&
        (push_metafield(c, a->index, "__eq") || push_metafield(c, b->index, "__eq")))
      refuse(c, "call a metamethod");
    return lua_rawequal(L, a->index, b->index) ? ALL_ROWS : NO_ROWS;
  }
  if (uniform_type(c, left) > LUA_TNUMBER || uniform_type(c, left) == LUA_TLIGHTUSERDATA ||
      uniform_type(c, right) > LUA_TNUMBER || uniform_type(c, right) == LUA_TLIGHTUSERDATA)
    return NO_ROWS;
  varying x = as_varying(c, left), y = as_varying(c, right);
  node_id same_cell =
      both(c, both(c, x.not_number, y.not_number), emit(c, OP_SAME_BITS, x.cells, y.cells));
  return either(c, emit(c, OP_EQUAL, x.cells, y.cells), same_cell);
}

node_id compile_comparison(compiler *c, int how, value_id left, value_id right) {
  if (how == LUA_OPEQ) return equality(c, left, right);
  check_operand(c, left);
  check_operand(c, right);
  if (uniform_type(c, left) == LUA_TNUMBER && uniform_type(c, right) == LUA_TNUMBER)
    return lua_compare(c->lua, value_at(c, left)->index, value_at(c, right)->index, how) ? ALL_ROWS
                                                                                         : NO_ROWS;
  varying a = as_number(c, left), b = as_number(c, right);
  return emit(c, how == LUA_OPLT ? OP_LESS : OP_AT_MOST, a.cells, b.cells);
}
