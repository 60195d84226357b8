// The `task` module.
#include "base/ticks.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/lifecycle.h"
#include "script/tasks/tasks.h"

// At least one.
static double check_ticks(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) == INFINITY) return INFINITY;
  return fmax(check_size(L, index, what) * TICK_RATE, 1);
}

// What messages call a function and its arguments.
typedef struct titles {
  const char *function, *task, *owner;
} titles;

#define TITLES(name) ((titles){name, name ": the task", name ": the owner"})

// The arguments from `first` on are the function, the owner and pool.get's second result.
static int add_task(lua_State *L, titles title, int first, double delay, double period) {
  lua_settop(L, first + 2);
  check_owner_was_got(L, first + 1, title.function);
  check_playing(L, title.function);
  check_function(L, first, title.task);
  handle owner = lua_isnil(L, first + 1) ? 0 : lifecycle_watch(L, first + 1, title.owner);
  lua_pushinteger(L, tasks_add(L, first, owner, delay, period));
  return 1;
}

static int task_start(lua_State *L) { return add_task(L, TITLES("task.start"), 1, 0, 0); }

static int task_after(lua_State *L) {
  lua_settop(L, 4);
  return add_task(L, TITLES("task.after"), 2, check_ticks(L, 1, "task.after: the time"), 0);
}

static int task_every(lua_State *L) {
  lua_settop(L, 4);
  double period = check_ticks(L, 1, "task.every: the time");
  return add_task(L, TITLES("task.every"), 2, period, period);
}

static int task_wait(lua_State *L) {
  if (!tasks_can_wait(L))
    script_fail(L,
                "task.wait works only in a task; put this code in task.start(function() ... end)");
  return tasks_wait(L, lua_toboolean(L, 1) ? check_ticks(L, 1, "task.wait: the time") : 1);
}

static int task_cancel(lua_State *L) {
  lua_settop(L, 1);
  check_not_drawing(L, "task.cancel");
  if (!lua_isinteger(L, 1)) fail_expected(L, 1, "task.cancel: the id", "a task's id");
  lua_pushboolean(L, tasks_cancel(L, lua_tointeger(L, 1)));
  return 1;
}

static int restart(lua_State *L) {
  tasks_end_all(L);
  return 0;
}

// With all its room from the start, the list of spares never allocates.
static void open(lua_State *L) {
  lua_createtable(L, SPARE_WORKERS, 0);
  lua_rawseti(L, LUA_REGISTRYINDEX, script_of(L)->refs[REF_TASK_SPARES]);
}

static const luaL_Reg functions[] = {{"start", task_start},   {"after", task_after},
                                     {"every", task_every},   {"wait", task_wait},
                                     {"cancel", task_cancel}, {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart}, {NULL, NULL}};

const module task_module = {"task", .functions = functions, .events = events, .open = open};
