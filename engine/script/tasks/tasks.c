// Running out of memory is an error that a game can catch, so whatever allocates comes before
// anything is changed.
#include "script/tasks/tasks.h"

#include "base/ticks.h"
#include "script/report.h"
#include "sim/freeze.h"

// A task's two places in REF_TASK_VALUES. They hold false when not in use, and so never allocate.
static lua_Integer function_place(task_index which) { return 2 * (lua_Integer)which - 1; }
static lua_Integer worker_place(task_index which) { return 2 * (lua_Integer)which; }

static schedule *schedule_of(lua_State *L) { return &script_of(L)->state->schedule; }
static task *task_at(lua_State *L, task_index which) { return &schedule_of(L)->tasks[which]; }
static double tick_now(lua_State *L) { return (double)script_of(L)->world->tick; }

// Pops the value.
static void set_value(lua_State *L, lua_Integer place) {
  script_push(L, REF_TASK_VALUES);
  lua_insert(L, -2);
  lua_rawseti(L, -2, place);
  lua_pop(L, 1);
}

static void clear_value(lua_State *L, lua_Integer place) {
  lua_pushboolean(L, false);
  set_value(L, place);
}

static void push_value(lua_State *L, lua_Integer place) {
  vm_push(L, vm_item(vm_ref(L, script_of(L)->refs[REF_TASK_VALUES]), place));
}

// REF_TASK_KEYS leads from an id to its task, and from an owner to its newest.
static task_index find(lua_State *L, vm_value key) {
  const vm_value *found = vm_entry(vm_ref(L, script_of(L)->refs[REF_TASK_KEYS]), &key);
  return found->tag == VM_INTEGER ? (task_index)found->integer : NO_TASK;
}

// A key that stays, even with NO_TASK, can be set again with no allocation.
static void set_key(lua_State *L, vm_value key, task_index which, bool removes) {
  script_push(L, REF_TASK_KEYS);
  vm_push(L, &key);
  if (removes)
    lua_pushnil(L);
  else
    lua_pushinteger(L, which);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

static void discard(lua_State *L, task_index which) {
  clear_value(L, function_place(which));
  clear_value(L, worker_place(which));
  schedule_free(schedule_of(L), which);
}

static void finish_childless(lua_State *L, task_index which) {
  task *t = task_at(L, which);
  int64_t subscriber = t->has_subscriptions ? t->id : 0;
  if (t->id) {
    if (t->older) task_at(L, t->older)->newer = t->newer;
    if (t->newer) task_at(L, t->newer)->older = t->older;
    if (t->parent && !t->newer) task_at(L, t->parent)->newest_child = t->older;
    if (t->owner && !t->parent && !t->newer)
      set_key(L, vm_of_handle(t->owner), t->older, !t->older);
    set_key(L, vm_of_integer(t->id), NO_TASK, true);
    schedule_remove(schedule_of(L), which);
    t->id = 0;
  }
  if (!t->running) discard(L, which);
  if (!subscriber) return;
  script_push_prelude(L, "end_subscriptions");
  lua_pushinteger(L, subscriber);
  lua_call(L, 1, 0);
}

// Its descendants go first, in a loop, since they may be many levels deep.
static void finish(lua_State *L, task_index which) {
  for (task_index at = which; task_at(L, which)->newest_child;) {
    while (task_at(L, at)->newest_child) at = task_at(L, at)->newest_child;
    task_index parent = task_at(L, at)->parent;
    finish_childless(L, at);
    at = parent;
  }
  finish_childless(L, which);
}

static int push_new_worker(lua_State *L) { return lua_newthread(L) != NULL; }

// False if memory is short; it then pushes the error.
static bool push_worker(lua_State *L) {
  script_push(L, REF_TASK_SPARES);
  lua_Integer spares = (lua_Integer)lua_rawlen(L, -1);
  if (!spares) {
    lua_pop(L, 1);
    lua_pushcfunction(L, push_new_worker);
    return lua_pcall(L, 0, 1, 0) == LUA_OK;
  }
  lua_rawgeti(L, -1, spares);
  lua_pushnil(L);
  lua_rawseti(L, -3, spares);
  lua_replace(L, -2);
  return true;
}

static void dismiss_worker(lua_State *L, task_index which) {
  script_push(L, REF_TASK_SPARES);
  lua_Integer spares = (lua_Integer)lua_rawlen(L, -1);
  if (spares < SPARE_WORKERS) {
    push_value(L, worker_place(which));
    lua_rawseti(L, -2, spares + 1);
  }
  lua_pop(L, 1);
  clear_value(L, worker_place(which));
  task_at(L, which)->worker = NULL;
}

// Gives the task a coroutine with its call ready, and pops `further` arguments for it. Returns the
// number of them all.
static int prepare_call(lua_State *L, task_index which, int further) {
  if (!push_worker(L)) {
    finish(L, which);
    throw_top(L);
  }
  task *t = task_at(L, which);
  t->worker = lua_tothread(L, -1);
  set_value(L, worker_place(which));
  if (further && !lua_checkstack(t->worker, further + LUA_MINSTACK)) {
    finish(L, which);
    fail_memory(L);
  }
  push_value(t->worker, function_place(which));
  if (t->parent)
    lua_pushinteger(t->worker, task_at(L, t->parent)->id);
  else if (t->owner)
    vm_push_handle(t->worker, t->owner);
  else if (further)
    lua_pushnil(t->worker);
  lua_xmove(L, t->worker, further);
  return lua_gettop(t->worker) - 1;
}

// Raises the error on top of the task's own stack, with the traceback that it has there.
static _Noreturn void fail(lua_State *L, task_index which) {
  lua_State *worker = task_at(L, which)->worker;
  report_trace(worker);
  push_value(L, function_place(which));
  report_blame(L, lua_gettop(L));
  lua_xmove(worker, L, 1);
  finish(L, which);
  throw_top(L);
}

// Repeat n is due n periods after the start, so the remainder carries.
static double next_repeat(const task *t, double now) {
  double elapsed = now - t->began, repeats = floor(elapsed / t->period) + 1;
  if (tick_reaching(repeats * t->period) <= elapsed) repeats++;
  return t->began + tick_reaching(repeats * t->period);
}

// Runs a task until it waits or ends.
static void run(lua_State *L, task_index which, bool was_due, int further) {
  script *s = script_of(L);
  task *t = task_at(L, which);
  int arguments = 0, results;
  if (!t->worker) {
    arguments = prepare_call(L, which, further);
  } else if (lua_status(t->worker) == LUA_OK) {
    lua_pushliteral(L,
                    "a task was run to its end by coroutine.resume; only the engine may resume it");
    lua_xmove(L, t->worker, 1);
    fail(L, which);
  }
  double now = tick_now(L);
  t->due = now + 1; // which a bare coroutine.yield leaves as it is
  t->running = true;
  task_index outer = s->now.task;
  s->now.task = which;
  int status = lua_resume(t->worker, L, arguments, &results);
  s->now.task = outer;
  t = task_at(L, which);
  t->running = false;
  if (status > LUA_YIELD) fail(L, which);
  if (results) lua_pop(t->worker, results);
  if (status == LUA_OK) dismiss_worker(L, which);
  if (!t->id || (status == LUA_OK && t->period == 0)) {
    finish(L, which);
    return;
  }
  if (status == LUA_OK) t->due = next_repeat(t, now);
  schedule_add(schedule_of(L), which, was_due && t->due == now + 1);
}

int64_t tasks_add(lua_State *L, task_request wanted) {
  script *s = script_of(L);
  handle owner = wanted.owner;
  task_index which = schedule_reserve(schedule_of(L), s->world->memory);
  if (!which) fail_memory(L);
  int64_t id = s->state->last_task_id + 1;
  task_index older = owner ? find(L, vm_of_handle(owner)) : NO_TASK;
  clear_value(L, worker_place(which));
  lua_pushvalue(L, wanted.function);
  set_value(L, function_place(which));
  if (owner && !older) set_key(L, vm_of_handle(owner), NO_TASK, false);
  set_key(L, vm_of_integer(id), which, false);

  s->state->last_task_id = id;
  if (owner) set_key(L, vm_of_handle(owner), which, false);
  if (wanted.parent) {
    task *parent = task_at(L, wanted.parent);
    older = parent->newest_child;
    owner = parent->owner;
    parent->newest_child = which;
  }
  if (older) task_at(L, older)->newer = which;
  double now = tick_now(L), due = now + tick_reaching(wanted.delay);
  schedule_claim(schedule_of(L), (task){due, id, .older = older, .parent = wanted.parent,
                                        .owner = owner, .began = now, .period = wanted.period});
  if (wanted.delay == 0)
    run(L, which, false, wanted.arguments);
  else
    schedule_add(schedule_of(L), which, false);
  return id;
}

bool tasks_can_wait(lua_State *L) {
  task_index running = script_of(L)->now.task;
  return running && task_at(L, running)->worker == L && lua_isyieldable(L);
}

int tasks_wait(lua_State *L, double ticks) {
  task_at(L, script_of(L)->now.task)->due = tick_now(L) + (ticks == 1 ? 1 : tick_reaching(ticks));
  return lua_yield(L, 0);
}

// Gives the task that follows `from` in the queue, and prefetches a part of its coroutine.
static task_index prefetch_next(const schedule *s, task_index from, int stage) {
  const task *ahead = &s->tasks[s->tasks[from].after];
  if (ahead->worker) vm_prefetch(ahead->worker, stage);
  return s->tasks[from].after;
}

// A frozen object's tasks fall a tick behind the game's clock. During a pause that clock holds, so
// the tasks that go on come a tick nearer instead.
static void shift_clocks(const script *game, schedule *s) {
  for (task_index which = 1; which < s->used; which++) {
    const task *t = &s->tasks[which];
    object owner = world_find(game->world, t->owner);
    bool frozen = owner.pool && is_frozen(owner);
    if (game->now.paused ? !frozen && t->id > game->state->last_paused_task : frozen)
      schedule_shift(s, which, game->now.paused ? -1 : 1);
  }
}

// Coroutines lie all over memory, so two cursors run ahead in the queue: the far one prefetches a
// coroutine, and the near one what that points to.
void tasks_run_due(lua_State *L) {
  enum { LEAD = 3 };
  schedule *s = schedule_of(L);
  const script *game = script_of(L);
  if (!s->used || (game->now.paused && !game->state->wakes_tasks)) return;
  if (game->now.paused || game->world->any_frozen) shift_clocks(game, s);
  task_index far = NO_TASK, near = NO_TASK;
  for (int i = 0; i < 2 * LEAD; i++) far = prefetch_next(s, far, 0);
  for (int i = 0; i < LEAD; i++) near = prefetch_next(s, near, 1);
  for (;;) {
    vm_spend(L, 1);
    task_index first_queued = s->tasks[NO_TASK].after, which = schedule_take(s, tick_now(L));
    if (!which) return;
    if (which == first_queued) {
      far = prefetch_next(s, far, 0);
      near = prefetch_next(s, near, 1);
    }
    run(L, which, true, 0);
  }
}

task_index tasks_find(lua_State *L, int64_t id) { return find(L, vm_of_integer(id)); }

void tasks_push_function(lua_State *L, task_index which) { push_value(L, function_place(which)); }

bool tasks_cancel(lua_State *L, int64_t id) {
  task_index which = tasks_find(L, id);
  if (which) finish(L, which);
  return which != NO_TASK;
}

void tasks_end_owned(lua_State *L, handle owner) {
  for (task_index which; (which = find(L, vm_of_handle(owner)));) finish(L, which);
}

void tasks_end_since(lua_State *L, int64_t last_id) {
  for (task_index which = schedule_of(L)->used; which-- > 1;)
    if (task_at(L, which)->id && task_at(L, which)->id > last_id) finish(L, which);
}
