// The C functions that compiled code may call.
#include "base/maths.h"
#include "script/motion/compiler.h"

// clang-format off
typedef enum builtin {
  ABS, ACOS, ASIN, ATAN, CEIL, COS, DEG, EXP, FLOOR, FMOD, LOG, LOG10, MAX, MIN, MODF, POW, RAD,
  SIN, SQRT, TAN, TOINTEGER, TYPE, ULT, ALIVE, PLACE, RELEASE, ENGINE_READ,
} builtin;

static const char *const names[ENGINE_READ] = {
    "abs", "acos", "asin", "atan", "ceil", "cos", "deg", "exp", "floor", "fmod", "log", "log10",
    "max", "min", "modf", "pow", "rad", "sin", "sqrt", "tan", "tointeger", "type", "ult", "alive",
    "place", "release"};
// clang-format on

// The function is on top of the stack, above its owner and the table of builtins.
static void register_top(lua_State *L, builtin which) {
  lua_pushinteger(L, which);
  lua_rawset(L, -4);
  lua_pop(L, 1);
}

void builtins_register(lua_State *L) {
  script_push(L, REF_MOTION);
  for (builtin which = 0; which < ENGINE_READ; which++) {
    lua_getglobal(L, which < ALIVE ? "math" : "pool");
    lua_getfield(L, -1, names[which]);
    register_top(L, which);
  }
  static const char *const readable[] = {"game", "camera", NULL}; // the last is any object
  for (size_t i = 0; i < COUNT_OF(readable); i++) {
    if (readable[i])
      lua_getglobal(L, readable[i]);
    else
      vm_push_handle(L, 0);
    luaL_getmetafield(L, -1, "__index");
    register_top(L, ENGINE_READ);
  }
  lua_pop(L, 1);
}

static void call_uniformly(compiler *c, int function, value_list *list) {
  lua_State *L = c->lua;
  int base = lua_gettop(L);
  reserve_stack(L, list->count + LUA_MINSTACK);
  lua_pushvalue(L, function);
  for (int i = 0; i < list->count; i++) lua_pushvalue(L, value_at(c, list->items[i])->index);
  if (lua_pcall(L, list->count, LUA_MULTRET, 0) != LUA_OK) give_up(c);
  list->count = lua_gettop(L) - base;
  for (int i = 0; i < list->count; i++) {
    lua_pushvalue(L, base + 1 + i);
    list->items[i] = uniform_from_top(c);
  }
}

static value_id argument(const value_list *list, int index) {
  return index < list->count ? list->items[index] : VALUE_NIL;
}

static node_id numbers_of(compiler *c, const value_list *list, int index) {
  return as_number(c, argument(list, index)).cells;
}

static node_id ceiling(compiler *c, node_id x) {
  return emit(c, OP_NEGATE, emit(c, OP_FLOOR, emit(c, OP_NEGATE, x, 0), 0), 0);
}

// sqrt(1 - leg^2), of a right triangle whose hypotenuse is 1.
static node_id other_leg(compiler *c, node_id leg) {
  node_id one = constant(c, 1), less = emit(c, OP_SUBTRACT, one, leg);
  return emit(c, OP_SQRT, emit(c, OP_MULTIPLY, less, emit(c, OP_ADD, one, leg)), 0);
}

// Each is built as base/maths.c or Lua builds it.
static node_id float_function(compiler *c, builtin which, const value_list *list) {
  node_id x = numbers_of(c, list, 0);
  bool alone = uniform_type(c, argument(list, 1)) == LUA_TNIL;
  switch (which) {
  case ACOS: return emit(c, OP_ATAN2, other_leg(c, x), x);
  case ASIN: return emit(c, OP_ATAN2, x, other_leg(c, x));
  case ATAN: return emit(c, OP_ATAN2, x, alone ? constant(c, 1) : numbers_of(c, list, 1));
  case COS: return emit(c, OP_COS, x, 0);
  case DEG: return emit(c, OP_MULTIPLY, x, constant(c, 180 / PI));
  case EXP: return emit(c, OP_EXP, x, 0);
  case LOG: return alone ? emit(c, OP_LOG, x, 0) : emit(c, OP_LOG_BASE, x, numbers_of(c, list, 1));
  case LOG10: return emit(c, OP_LOG_BASE, x, constant(c, 10));
  case POW: return emit(c, OP_POW, x, numbers_of(c, list, 1));
  case RAD: return emit(c, OP_MULTIPLY, x, constant(c, PI / 180));
  case SIN: return emit(c, OP_SIN, x, 0);
  case SQRT: return emit(c, OP_SQRT, x, 0);
  default: return emit(c, OP_DIVIDE, emit(c, OP_SIN, x, 0), emit(c, OP_COS, x, 0));
  }
}

static value_id extreme(compiler *c, bool greatest, const value_list *list) {
  varying best = as_number(c, argument(list, 0));
  for (int i = 1; i < list->count; i++) {
    varying next = as_number(c, list->items[i]);
    node_id better = greatest ? emit(c, OP_LESS, best.cells, next.cells)
                              : emit(c, OP_LESS, next.cells, best.cells);
    best = varying_picked(c, better, next, best);
  }
  return number_value(c, best.cells, best.integer);
}

static void split_whole_part(compiler *c, value_list *list) {
  node_id x = numbers_of(c, list, 0), zero = constant(c, 0);
  node_id whole = pick(c, emit(c, OP_LESS, x, zero), ceiling(c, x), emit(c, OP_FLOOR, x, 0));
  node_id fraction = pick(c, emit(c, OP_EQUAL, x, whole), zero, emit(c, OP_SUBTRACT, x, whole));
  list->count = 2;
  list->items[0] = integer_or_float(c, whole, ALL_ROWS);
  list->items[1] = number_value(c, fraction, NO_ROWS);
}

static value_id text_value(compiler *c, const char *text) {
  lua_pushstring(c->lua, text);
  return uniform_from_top(c);
}

// As unsigned, a negative number is above every other. With like signs, the order is the usual one.
static value_id unsigned_less(compiler *c, node_id a, node_id b) {
  hand_back_unless(c, both(c, emit(c, OP_WHOLE, a, 0), emit(c, OP_WHOLE, b, 0)));
  node_id zero = constant(c, 0), less = emit(c, OP_LESS, a, b);
  node_id a_high = emit(c, OP_LESS, a, zero), b_high = emit(c, OP_LESS, b, zero);
  return boolean_value(
      c, either(c, except(c, either(c, less, b_high), a_high), both(c, less, b_high)));
}

static value_id math_function(compiler *c, builtin which, const value_list *list) {
  if (which == MAX || which == MIN) return extreme(c, which == MAX, list);
  varying x = as_number(c, argument(list, 0));
  switch (which) {
  case ABS: return number_value(c, emit(c, OP_ABS, x.cells, 0), x.integer);
  case FLOOR: return integer_or_float(c, emit(c, OP_FLOOR, x.cells, 0), ALL_ROWS);
  case CEIL: return integer_or_float(c, ceiling(c, x.cells), ALL_ROWS);
  case ULT: return unsigned_less(c, x.cells, numbers_of(c, list, 1));
  case TYPE: return choice_value(c, x.integer, text_value(c, "integer"), text_value(c, "float"));
  case FMOD: {
    varying divisor = as_number(c, argument(list, 1));
    return integer_or_float(c, compile_fmod(c, x, divisor), both(c, x.integer, divisor.integer));
  }
  case TOINTEGER: {
    node_id whole = emit(c, OP_EQUAL, emit(c, OP_FLOOR, x.cells, 0), x.cells);
    return choice_value(c, whole, integer_or_float(c, x.cells, whole), VALUE_NIL);
  }
  default: return number_value(c, float_function(c, which, list), NO_ROWS);
  }
}

static void pool_function(compiler *c, builtin which, value_list *list) {
  value_id subject = argument(list, 0);
  if (subject != VALUE_SELF) {
    if (uniform_type(c, subject) == LUA_TLIGHTUSERDATA)
      refuse(c, "place or release another object");
    give_up(c);
  } else if (which == PLACE) {
    self_place(c, argument(list, 1), argument(list, 2));
  } else {
    list->items[0] = which == RELEASE
                         ? self_release(c)
                         : boolean_value(c, except(c, ALL_ROWS, c->outcomes[RELEASED]));
  }
  list->count = subject == VALUE_SELF && which != PLACE;
}

static void read_uniformly(compiler *c, builtin which, int function, value_list *list) {
  int subject = value_at(c, argument(list, 0))->index, key = value_at(c, argument(list, 1))->index;
  check_other_type(c, argument(list, 0));
  if (c->path == NO_ROWS) return;
  call_uniformly(c, function, list);
  if (which == ALIVE) {
    guard_read(c, GUARD_ALIVE, subject, 0);
    return;
  }
  guard_read(c, lua_istable(c->lua, subject) ? GUARD_PROPERTY : GUARD_FIELD, subject, key);
  // Whether another object's link leads anywhere depends on the rows that released themselves.
  if (!c->strict) check_other_type(c, argument(list, 0));
}

void compile_builtin(compiler *c, int function, value_list *list) {
  lua_State *L = c->lua;
  script_push(L, REF_MOTION);
  lua_pushvalue(L, function);
  if (lua_rawget(L, -2) != LUA_TNUMBER) {
    refuse_about(c, "call %s", function);
    return;
  }
  builtin which = (builtin)lua_tointeger(L, -1);
  lua_pop(L, 2);
  bool uniform = which != PLACE && which != RELEASE;
  for (int i = 0; i < list->count; i++)
    uniform = uniform && value_at(c, list->items[i])->kind == IS_UNIFORM;
  if (uniform && which >= ALIVE) {
    read_uniformly(c, which, function, list);
  } else if (uniform) {
    for (int i = 0; i < list->count; i++) check_operand(c, list->items[i]);
    if (c->path != NO_ROWS) call_uniformly(c, function, list);
  } else if (which >= ALIVE) {
    pool_function(c, which, list);
  } else if (which == MODF) {
    split_whole_part(c, list);
  } else {
    list->items[0] = math_function(c, which, list);
    list->count = 1;
  }
}
