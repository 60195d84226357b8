// game.date.
#include "script/module.h"

#include <stdlib.h>

static int ask_date(lua_State *L) {
  local_time now = clock_local();
  lua_pushfstring(L, "%d %d %d %d %d %d %d", now.year, now.month, now.day, now.hour, now.minute,
                  now.second, now.weekday);
  return 1;
}

// The quotient counts the days before the month as if February had 30.
static int day_of_year(long year, long month, long day) {
  bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return (int)((367 * month - 362) / 12 + day - (month > 2 ? 2 - is_leap : 0));
}

// The names are those of Lua's os.date("*t").
static int game_date(lua_State *L) {
  static const char *const names[] = {"year", "month", "day", "hour", "min", "sec", "wday"};
  char *rest = (char *)outside_ask(L, "date", ask_date, NULL);
  long parts[COUNT_OF(names)];
  lua_createtable(L, 0, COUNT_OF(names) + 1);
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    parts[i] = strtol(rest, &rest, 10) % 100000; // a replay may hold anything
    lua_pushinteger(L, parts[i]);
    lua_setfield(L, -2, names[i]);
  }
  lua_pushinteger(L, day_of_year(parts[0], parts[1], parts[2]));
  lua_setfield(L, -2, "yday");
  return 1;
}

static const luaL_Reg core[] = {{"date", game_date}, {NULL, NULL}};

const module date_module = {.core = core};
