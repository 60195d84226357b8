// Lua would run a __gc inside any allocation, where the engine may be halfway through a change. So
// the table is only queued there, and its __gc runs later, on a coroutine of its own.
#include "script/module.h"
#include "script/report.h"

// Positions in REF_UNREACHABLE.
typedef struct finalizer_queue {
  lua_Integer head, tail;
  bool running;
} finalizer_queue;

extern const module finalizers_module;

int finalizers_defer(lua_State *L) {
  finalizer_queue *queue = module_state(L, &finalizers_module);
  script_push(L, REF_UNREACHABLE);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, queue->tail + 1);
  queue->tail++;
  return 0;
}

static int call_finalizer(lua_State *L) {
  if (luaL_getmetafield(L, 1, "__gc") == LUA_TNIL) return 0;
  lua_insert(L, 1);
  lua_call(L, 1, 0);
  return 0;
}

// As in Lua, a failure is only a warning.
static void run_first(lua_State *L, finalizer_queue *queue) {
  lua_State *thread = lua_newthread(L);
  lua_pushcfunction(thread, call_finalizer);
  script_push(L, REF_UNREACHABLE);
  lua_rawgeti(L, -1, ++queue->head);
  lua_xmove(L, thread, 1);
  lua_pushnil(L);
  lua_rawseti(L, -2, queue->head);
  queue->running = true;
  int results, status = lua_resume(thread, L, 1, &results);
  queue->running = false;
  if (status == LUA_OK || lua_type(thread, -1) != LUA_TSTRING) return;
  script_poll(L);
  report_warning(L, lua_tostring(thread, -1), " (in a __gc)");
}

void finalizers_run(lua_State *L) {
  finalizer_queue *queue = module_state(L, &finalizers_module);
  if (queue->running) return;
  int top = lua_gettop(L);
  for (lua_Integer last = queue->tail; queue->head < last; lua_settop(L, top)) run_first(L, queue);
  if (queue->head == queue->tail) queue->head = queue->tail = 0;
}

static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

static int base_collectgarbage(lua_State *L) {
  int results = call_original(L);
  script_poll(L);
  finalizers_run(L);
  return results;
}

// So that a loop that makes such tables does not pile them up.
static int base_setmetatable(lua_State *L) {
  call_original(L);
  if (luaL_getmetafield(L, 1, "__gc") != LUA_TNIL) finalizers_run(L);
  lua_settop(L, 1);
  return 1;
}

static void wrap_global(lua_State *L, const char *name, lua_CFunction wrapper) {
  lua_getglobal(L, name);
  lua_pushcclosure(L, wrapper, 1);
  lua_setglobal(L, name);
}

static void open(lua_State *L) {
  wrap_global(L, "collectgarbage", base_collectgarbage);
  wrap_global(L, "setmetatable", base_setmetatable);
}

const module finalizers_module = {.state_size = sizeof(finalizer_queue), .open = open};
