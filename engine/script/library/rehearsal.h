// Lua's pattern matcher can backtrack for years, and no hook stops it. So a search that could take
// long is first walked through here, where an interrupt is heard, and only then given to Lua.
#pragma once

#include <lua.h>

#include <stdbool.h>
#include <stddef.h>

typedef struct search {
  const char *whole, *subject, *subject_end; // the search begins at `subject`
  const char *pattern, *pattern_end;         // after any anchor
  bool anchored, plain;
  lua_Integer matches; // how many are wanted
} search;

// Returns once Lua would, by finishing or by finding fault with the pattern.
void rehearse(lua_State *L, const search *wanted);
