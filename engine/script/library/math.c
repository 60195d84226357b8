// The parts of `math` that stock Lua leaves to the system, and so to chance.
#include "base/maths.h"
#include "base/ticks.h"
#include "script/bindings.h"
#include "script/check.h"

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
  return s->drawing ? &s->draw_random : &s->world->random;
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
  *stream_of(L) = random_seeded(seed ^ rotate_left((uint64_t)luaL_optinteger(L, 2, 0), 32));
  return 0;
}

static int core_tick_reaching(lua_State *L) {
  lua_pushnumber(L, tick_reaching(lua_tonumber(L, 1)));
  return 1;
}

void bind_math(lua_State *L) {
  static const luaL_Reg functions[] = {{"sin", math_sin},
                                       {"cos", math_cos},
                                       {"tan", math_tan},
                                       {"asin", math_asin},
                                       {"acos", math_acos},
                                       {"atan", math_atan},
                                       {"exp", math_exp},
                                       {"log", math_log},
                                       {"random", math_random},
                                       {"randomseed", math_randomseed},
                                       {NULL, NULL}};
  bind_functions(L, "math", functions);
  // Some builds of Lua keep these from 5.2 and some do not; a game must run on all of them.
  static const char *const old_names[] = {"atan2", "cosh",  "sinh",  "tanh",
                                          "pow",   "frexp", "ldexp", "log10"};
  lua_getglobal(L, "math");
  for (size_t i = 0; i < COUNT_OF(old_names); i++) {
    lua_pushnil(L);
    lua_setfield(L, -2, old_names[i]);
  }
  lua_pushcfunction(L, math_atan);
  lua_setfield(L, -2, "atan2"); // LÖVE games know it by this name
  lua_pop(L, 1);
  lua_pushcfunction(L, core_tick_reaching);
  lua_setfield(L, -2, "tick_reaching");
}
