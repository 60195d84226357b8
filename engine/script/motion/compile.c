// The compiler's way in.
#include "base/ticks.h"
#include "script/motion/compiler.h"
#include "script/objects/lifecycle.h"

#include <string.h>

enum { CACHE_LINE = 64 };

pool_layout layout_of(const object_type *type) {
  const pool *p = type->pool;
  return (pool_layout){type->definitions,           p->rows,
                       p->optional_count,           p->heading_lags,
                       pool_has_family(p),          p->links[LINK_PARENT] != NULL,
                       lifecycle_ends_quietly(type)};
}

// (compiler, function). It returns every value that the compiler refers to.
static int compile_protected(lua_State *L) {
  compiler *c = lua_touserdata(L, 1);
  c->function = 2;
  lua_Debug about;
  lua_pushvalue(L, c->function);
  lua_getinfo(L, ">S", &about);
  c->line = about.linedefined;
  program_begin(&c->code);
  values_begin(c);
  lua_pushnumber(L, TICK_SECONDS);
  value_list arguments = {2, {VALUE_SELF, uniform_from_top(c)}};
  compile_function(c, c->function, &arguments);

  self_add_stores(c);
  for (int i = 0; i < OUTCOME_COUNT; i++) c->code.kept[c->outcomes[i]] = true;
  for (uint32_t i = 0; i < c->cause_count; i++) c->code.kept[c->causes[i].rows] = true;
  c->code.kept[c->field_written[FIELD_FRAME] ? c->fields[FIELD_FRAME] : NO_ROWS] = true;
  if (!program_finish(&c->code)) refuse_whole(c, "be this long");
  return lua_gettop(L);
}

compiler *compiler_take(lua_State *L) {
  char *space =
      scratch_take(&services_of(L)->scratch, SCRATCH_MOTION, sizeof(compiler) + CACHE_LINE);
  return space ? (compiler *)(space + (-(uintptr_t)space & (CACHE_LINE - 1))) : NULL;
}

bool compile(compiler *c, lua_State *L, object_type *type, int function, bool strict) {
  memset(&c->lua, 0, offsetof(compiler, causes) - offsetof(compiler, lua));
  c->guards.count = c->frame_space_used = 0;
  c->guards.incomplete = false;
  c->lua = L;
  c->type = type;
  c->strict = strict;
  c->path = ALL_ROWS;
  c->heading_lags = type->pool->heading_lags;
  // A game must not be able to tell by the numbers of its tables that this has run.
  script_state *state = script_of(L)->state;
  uint32_t serial = state->last_serial;
  lua_pushcfunction(L, compile_protected);
  lua_pushlightuserdata(L, c);
  lua_pushvalue(L, function);
  bool compiled = lua_pcall(L, 2, LUA_MULTRET, 0) == LUA_OK;
  state->last_serial = serial;
  if (!compiled && strict) throw_top(L);
  return compiled && lua_checkstack(L, LUA_MINSTACK);
}
