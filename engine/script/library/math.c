// The parts of `math` that stock Lua leaves to the system, and so to chance.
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

static int math_random(lua_State *L) {
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, random_unit(stream_of(L)));
    return 1;
  }
  if (count > 2) script_fail(L, "math.random takes at most two arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) {
    lua_pushinteger(L, (lua_Integer)random_bits(stream_of(L)));
    return 1;
  }
  luaL_argcheck(L, low <= high, count, "interval is empty");
  uint64_t offset = random_up_to(stream_of(L), (uint64_t)high - (uint64_t)low);
  uint64_t picked = (uint64_t)low + offset; // unsigned, so that it may wrap
  lua_pushinteger(L, (lua_Integer)picked);
  return 1;
}

// With no seed the stream simply goes on: a fresh one could not be replayed.
static int math_randomseed(lua_State *L) {
  if (lua_isnoneornil(L, 1)) return 0;
  double number = luaL_checknumber(L, 1);
  int whole;
  uint64_t seed = (uint64_t)lua_tointegerx(L, 1, &whole);
  if (!whole) memcpy(&seed, &number, sizeof seed);
  lua_Integer second = luaL_optinteger(L, 2, 0);
  *stream_of(L) = random_seeded(seed ^ rotate_left((uint64_t)second, 32));
  lua_pushinteger(L, (lua_Integer)seed);
  lua_pushinteger(L, second);
  return 2;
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

const module math_module = {"math", .functions = functions};
