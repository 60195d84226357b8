// Lua runs a __gc inside any allocation, where the engine may be halfway through a change, and with
// hooks off, where nothing could stop a loop. So Lua is never told of a game's __gc. A sentinel
// that lives exactly as long as the table has the engine's instead, which queues the table. The
// game's runs later, on a coroutine of its own.
#include "script/library/finalizers.h"
#include "script/bindings.h"
#include "script/interrupt.h"
#include "script/report.h"

enum { ORIGINAL = 1, SENTINELS, SENTINEL_METATABLE };

static int call_finalizer(lua_State *L) {
  if (luaL_getmetafield(L, 1, "__gc") == LUA_TNIL) return 0;
  lua_insert(L, 1);
  lua_call(L, 1, 0);
  return 0;
}

// The upvalue is the table of sentinels.
static int finalize(lua_State *L) {
  script_state *state = script_of(L)->state;
  lua_rawgeti(L, 1, 1);
  lua_pushvalue(L, -1);
  lua_pushnil(L);
  lua_rawset(L, lua_upvalueindex(1));
  script_push(L, REF_UNREACHABLE);
  lua_insert(L, -2);
  lua_rawseti(L, -2, state->unreachable_tail + 1);
  state->unreachable_tail++;
  return 0;
}

// As in Lua, a failure is only a warning.
static void run_first(lua_State *L, script *s) {
  lua_State *thread = lua_newthread(L);
  lua_pushcfunction(thread, call_finalizer);
  script_push(L, REF_UNREACHABLE);
  lua_rawgeti(L, -1, ++s->state->unreachable_head);
  lua_xmove(L, thread, 1);
  lua_pushnil(L);
  lua_rawseti(L, -2, s->state->unreachable_head);
  s->finalizing = true;
  int results, status = script_resume(s, thread, L, 1, &results);
  s->finalizing = false;
  check_interruption(L);
  if (status == LUA_OK || lua_type(thread, -1) != LUA_TSTRING) return;
  lua_pushfstring(L, "%s%s (in a __gc)", assets_path_prefix(s->assets), lua_tostring(thread, -1));
  script_log(s, QV_LOG_WARNING, lua_tostring(L, -1), lua_rawlen(L, -1));
}

void run_finalizers(lua_State *L) {
  script *s = script_of(L);
  script_state *state = s->state;
  if (s->finalizing) return;
  int top = lua_gettop(L);
  for (int64_t last = state->unreachable_tail; state->unreachable_head < last; lua_settop(L, top))
    run_first(L, s);
  if (state->unreachable_head == state->unreachable_tail)
    state->unreachable_head = state->unreachable_tail = 0;
}

static int base_collectgarbage(lua_State *L) {
  int results = lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
  run_finalizers(L);
  return results;
}

static void add_sentinel(lua_State *L) {
  lua_pushvalue(L, 1);
  if (lua_rawget(L, lua_upvalueindex(SENTINELS)) != LUA_TNIL) return;
  lua_pushvalue(L, 1);
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  lua_pushvalue(L, lua_upvalueindex(SENTINEL_METATABLE));
  lua_setmetatable(L, -2);
  lua_rawset(L, lua_upvalueindex(SENTINELS));
}

static int base_setmetatable(lua_State *L) {
  enum { KEY = 3, FINALIZER };
  lua_CFunction original = lua_tocfunction(L, lua_upvalueindex(ORIGINAL));
  if (!lua_istable(L, 1) || !lua_istable(L, 2)) return original(L);
  lua_settop(L, 2);
  lua_pushliteral(L, "__gc");
  lua_pushvalue(L, KEY);
  if (lua_rawget(L, 2) == LUA_TNIL || luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
    return original(L);
  add_sentinel(L);
  lua_pushvalue(L, KEY);
  lua_pushnil(L);
  lua_rawset(L, 2);
  lua_pushvalue(L, 2);
  lua_setmetatable(L, 1);
  lua_settop(L, FINALIZER);
  lua_rawset(L, 2);
  lua_settop(L, 1);
  run_finalizers(L); // so that a loop that makes such tables does not pile them up
  return 1;
}

void bind_finalizers(lua_State *L) {
  lua_getglobal(L, "collectgarbage");
  lua_pushcclosure(L, base_collectgarbage, 1);
  lua_setglobal(L, "collectgarbage");
  lua_getglobal(L, "setmetatable");
  lua_newtable(L);
  make_keys_weak(L);
  lua_createtable(L, 0, 1);
  lua_pushvalue(L, -2);
  lua_pushcclosure(L, finalize, 1);
  lua_setfield(L, -2, "__gc");
  lua_pushcclosure(L, base_setmetatable, SENTINEL_METATABLE);
  lua_setglobal(L, "setmetatable");
}
