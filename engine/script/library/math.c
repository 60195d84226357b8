// The parts of `math` that stock Lua leaves to the system, and so to chance, and shortcuts.
#include "base/maths.h"
#include "script/check.h"
#include "script/module.h"

#include <string.h>

#define UNARY(name)                                                                                \
  static int math_##name(lua_State *L) {                                                           \
    lua_pushnumber(L, maths_##name(luaL_checknumber(L, 1)));                                       \
    return 1;                                                                                      \
  }
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(exp)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)

static int math_pow(lua_State *L) {
  lua_pushnumber(L, maths_pow(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  return 1;
}

static int math_log10(lua_State *L) {
  lua_pushnumber(L, maths_log_base(luaL_checknumber(L, 1), 10));
  return 1;
}

static int math_atan(lua_State *L) {
  lua_pushnumber(L, maths_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
  return 1;
}

static int math_log(lua_State *L) {
  double value = luaL_checknumber(L, 1);
  lua_pushnumber(L, lua_isnoneornil(L, 2) ? maths_log(value)
                                          : maths_log_base(value, luaL_checknumber(L, 2)));
  return 1;
}

static random_stream *stream_of(lua_State *L) {
  script *s = script_of(L);
  return s->now.drawing ? &s->draw_random : &s->world->random;
}

// As math.random, with the arguments on the stack.
static int roll(lua_State *L, random_stream *stream) {
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, random_unit(stream));
    return 1;
  }
  if (count > 2) script_fail(L, "math.random takes at most two arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) {
    lua_pushinteger(L, (lua_Integer)random_bits(stream));
    return 1;
  }
  luaL_argcheck(L, low <= high, count, "interval is empty");
  uint64_t offset = random_up_to(stream, (uint64_t)high - (uint64_t)low);
  uint64_t picked = (uint64_t)low + offset; // unsigned, so that it may wrap
  lua_pushinteger(L, (lua_Integer)picked);
  return 1;
}

static int math_random(lua_State *L) { return roll(L, stream_of(L)); }

// With no seed the stream simply goes on: a fresh one could not be replayed.
static int math_randomseed(lua_State *L) {
  if (lua_isnoneornil(L, 1)) return 0;
  double number = luaL_checknumber(L, 1);
  int whole;
  uint64_t seed = (uint64_t)lua_tointegerx(L, 1, &whole);
  if (!whole) memcpy(&seed, &number, sizeof seed);
  lua_Integer second = luaL_optinteger(L, 2, 0);
  services_of(L)->seed_uses++;
  *stream_of(L) = random_seeded(seed ^ rotate_left((uint64_t)second, 32));
  lua_pushinteger(L, (lua_Integer)seed);
  lua_pushinteger(L, second);
  return 2;
}

// A stream of quiver.random is a table whose first items are its state. So a reload keeps it, or
// takes an edited seed, as it does with any table.

static int core_seed_stream(lua_State *L) {
  random_stream stream = random_seeded((uint64_t)lua_tointeger(L, 1));
  for (size_t i = 0; i < COUNT_OF(stream.state); i++)
    lua_pushinteger(L, (lua_Integer)stream.state[i]);
  return COUNT_OF(stream.state);
}

static int core_roll_stream(lua_State *L) {
  random_stream stream;
  vm_value *items[COUNT_OF(stream.state)];
  uint64_t any_bits = 0;
  if (!lua_istable(L, 1))
    script_fail(L, "call a stream's `random` with a colon, as in stream:random(6)");
  for (size_t i = 0; i < COUNT_OF(items); i++) {
    items[i] = (vm_value *)vm_item(vm_at(L, 1), (lua_Integer)i + 1);
    if (items[i]->tag != VM_INTEGER) fail_expected(L, 1, "stream:random: self", "a stream");
    any_bits |= stream.state[i] = (uint64_t)items[i]->integer;
  }
  if (!any_bits) fail_expected(L, 1, "stream:random: self", "a stream");
  lua_remove(L, 1);
  roll(L, &stream); // it allocates nothing unless it fails, so `items` stay where they are
  for (size_t i = 0; i < COUNT_OF(items); i++) items[i]->integer = (int64_t)stream.state[i];
  return 1;
}

// Shortcuts for the calls that games make most. NaN takes the long way, like any other oddity.

#define QUICK_UNARY(name, function)                                                                \
  static int quick_##name(lua_State *L, const vm_value *args, int count, vm_value *results) {      \
    (void)L;                                                                                       \
    double x = count ? vm_number(args) : NAN;                                                      \
    if (isnan(x)) return VM_DECLINE;                                                               \
    vm_set_float(results, function(x));                                                            \
    return 1;                                                                                      \
  }
QUICK_UNARY(sin, maths_sin)
QUICK_UNARY(cos, maths_cos)
QUICK_UNARY(exp, maths_exp)
QUICK_UNARY(sqrt, sqrt)

static int quick_atan(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  if (count != 2 || isnan(vm_number(args) + vm_number(args + 1))) return VM_DECLINE;
  vm_set_float(results, maths_atan2(vm_number(args), vm_number(args + 1)));
  return 1;
}

// Whether the value is a number small enough for a double to do what an integer would.
static bool is_safe_number(const vm_value *value) { return fabs(vm_number(value)) < 0x1p52; }

static int quick_abs(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  if (!count || !is_safe_number(args)) return VM_DECLINE;
  if (args->tag == VM_FLOAT)
    vm_set_float(results, fabs(args->number));
  else
    vm_set_integer(results, args->integer < 0 ? -args->integer : args->integer);
  return 1;
}

static int quick_floor(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  if (!count || !is_safe_number(args)) return VM_DECLINE;
  double x = vm_number(args);
  vm_set_integer(results, (int64_t)x - (x < (double)(int64_t)x));
  return 1;
}

static int pick_extreme(const vm_value *args, int count, vm_value *results, bool greatest) {
  if (count != 2 || !is_safe_number(args) || !is_safe_number(args + 1)) return VM_DECLINE;
  double first = vm_number(args), second = vm_number(args + 1);
  vm_copy(results, args + (greatest ? first < second : second < first));
  return 1;
}

static int quick_min(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  return pick_extreme(args, count, results, false);
}

static int quick_max(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  return pick_extreme(args, count, results, true);
}

static int quick_random(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)args;
  if (count) return VM_DECLINE;
  vm_set_float(results, random_unit(stream_of(L)));
  return 1;
}

static const luaL_Reg functions[] = {{"sin", math_sin},
                                     {"cos", math_cos},
                                     {"tan", math_tan},
                                     {"asin", math_asin},
                                     {"acos", math_acos},
                                     {"atan", math_atan},
                                     {"atan2", math_atan},
                                     {"sinh", math_sinh},
                                     {"cosh", math_cosh},
                                     {"tanh", math_tanh},
                                     {"exp", math_exp},
                                     {"log", math_log},
                                     {"log10", math_log10},
                                     {"pow", math_pow},
                                     {"random", math_random},
                                     {"randomseed", math_randomseed},
                                     {NULL, NULL}};

static const shortcut shortcuts[] = {
    {"sin", quick_sin},       {"cos", quick_cos},   {"exp", quick_exp},
    {"sqrt", quick_sqrt},     {"atan", quick_atan}, {"abs", quick_abs},
    {"floor", quick_floor},   {"min", quick_min},   {"max", quick_max},
    {"random", quick_random}, {NULL, NULL}};

static const luaL_Reg core[] = {
    {"seed_stream", core_seed_stream}, {"roll_stream", core_roll_stream}, {NULL, NULL}};

const module math_module = {"math", .functions = functions, .core = core, .shortcuts = shortcuts};
