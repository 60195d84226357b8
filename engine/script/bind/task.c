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

// An object or a task.
static task_request check_owner(lua_State *L, int index, const char *what) {
  if (vm_to_handle(L, index)) return (task_request){.owner = lifecycle_watch(L, index, what)};
  task_index parent = lua_isinteger(L, index) ? tasks_find(L, lua_tointeger(L, index)) : NO_TASK;
  if (!parent) fail_expected(L, index, what, "an object, or a task that has not ended");
  return (task_request){.parent = parent};
}

// The arguments from `first` on are the function, the owner and those to pass on. Only task.start
// has any; for the others, that place may hold pool.get's second result.
static int add_task(lua_State *L, titles title, int first, double delay, double period) {
  if (lua_gettop(L) <= first) lua_settop(L, first + 1);
  check_owner_was_got(L, first + 1, title.function);
  check_playing(L, title.function);
  int further = delay == 0 ? lua_gettop(L) - first - 1 : 0;
  check_function(L, first, title.task);
  task_request wanted = {0};
  if (!lua_isnil(L, first + 1)) wanted = check_owner(L, first + 1, title.owner);
  wanted.function = first;
  wanted.arguments = further;
  wanted.delay = delay;
  wanted.period = period;
  lua_pushinteger(L, tasks_add(L, wanted));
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

static int task_current(lua_State *L) {
  const script *s = script_of(L);
  if (s->now.task)
    lua_pushinteger(L, s->state->schedule.tasks[s->now.task].id);
  else
    lua_pushnil(L);
  return 1;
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

static int task_alive(lua_State *L) {
  lua_settop(L, 1);
  if (!lua_isinteger(L, 1) && !lua_isnil(L, 1))
    fail_expected(L, 1, "task.alive: the id", "a task's id");
  lua_pushboolean(L, lua_isinteger(L, 1) && tasks_find(L, lua_tointeger(L, 1)) != NO_TASK);
  return 1;
}

// (owner, what): has the owner's end call the prelude's end_subscriptions.
static int core_watch(lua_State *L) {
  task_index parent = check_owner(L, 1, lua_tostring(L, 2)).parent;
  if (parent) script_of(L)->state->schedule.tasks[parent].has_subscriptions = true;
  return 0;
}

// (mark): the tasks started since then go on during a pause.
static int core_wake_tasks(lua_State *L) {
  script_state *state = script_of(L)->state;
  state->last_paused_task = mark_get(L, "task");
  state->wakes_tasks = true;
  return 0;
}

static int restart(lua_State *L) {
  tasks_end_since(L, 0);
  script_of(L)->state->wakes_tasks = false;
  return 0;
}

static int mark(lua_State *L) {
  mark_put(L, "task", script_of(L)->state->last_task_id);
  return 0;
}

static int end_since(lua_State *L) {
  script_state *state = script_of(L)->state;
  lua_Integer last_id = mark_get(L, "task");
  tasks_end_since(L, last_id);
  if (last_id <= state->last_paused_task) state->wakes_tasks = false;
  return 0;
}

// With all its room from the start, the list of spares never allocates.
static void open(lua_State *L) {
  lua_createtable(L, SPARE_WORKERS, 0);
  lua_rawseti(L, LUA_REGISTRYINDEX, script_of(L)->refs[REF_TASK_SPARES]);
}

static const luaL_Reg functions[] = {
    {"start", task_start},   {"after", task_after},     {"every", task_every}, {"wait", task_wait},
    {"cancel", task_cancel}, {"current", task_current}, {"alive", task_alive}, {NULL, NULL}};
static const luaL_Reg core[] = {
    {"watch", core_watch}, {"wake_tasks", core_wake_tasks}, {NULL, NULL}};
static const luaL_Reg events[] = {
    {"restart", restart}, {"mark", mark}, {"end_since", end_since}, {NULL, NULL}};

const module task_module = {"task", .functions = functions, .core = core, .events = events,
                            .open = open};
