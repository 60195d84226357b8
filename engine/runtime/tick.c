// The order of a tick.
#include "runtime/tick.h"

#include "base/ticks.h"
#include "script/check.h"
#include "script/hook_names.h"
#include "script/library/finalizers.h"
#include "script/motion/motion.h"
#include "script/objects/lifecycle.h"
#include "script/objects/rules.h"
#include "sim/family.h"
#include "sim/move.h"

static void call_hook(lua_State *L, const char *name, bool with_dt) {
  script_push(L, REF_GAME);
  lua_pushstring(L, name);
  if (lua_rawget(L, -2) != LUA_TNIL) {
    if (!lua_isfunction(L, -1))
      script_fail(L, "game.%s must be a function, not a %s", name, luaL_typename(L, -1));
    if (with_dt) lua_pushnumber(L, TICK_SECONDS);
    lua_call(L, with_dt, 1);
  }
  lua_pop(L, 2);
}

static void call_prelude(lua_State *L, const char *name) {
  script_push_prelude(L, name);
  lua_call(L, 0, 0);
}

static void run_updates(lua_State *L, const object_type *type) {
  push_ref(L, type->hooks[HOOK_UPDATE]);
  FOR_SLOTS (slot, type->pool, MASK_MOVING) motion_call(L, (object){type->pool, slot});
  lua_pop(L, 1);
}

static void move_objects(lua_State *L) {
  script *s = script_of(L);
  world *w = s->world;
  if (!move_begin(w)) fail_memory(L);
  for (uint32_t i = 0; i < w->pool_count; i++) {
    object_type *type = s->state->types[i];
    bool scripted = type_has_hook(type, HOOK_UPDATE) || type_has_hook(type, HOOK_MOTION);
    move_open(w, type->pool, scripted);
    if (type_has_hook(type, HOOK_UPDATE)) run_updates(L, type);
    if (type_has_hook(type, HOOK_MOTION)) motion_run(L, type);
    if (!move_close(w, type->pool, scripted, &s->scratch)) fail_memory(L);
  }
  family_follow_all(w);
  rules_separate(L);
}

static void end_lives(lua_State *L) {
  enum { LOOK_AHEAD = 8 };
  world *w = script_of(L)->world;
  FOR_POOLS (p, w, EVERYTHING) {
    if (!p->active) continue;
    move_mark_endings(w, p);
    uint32_t ahead = 0;
    for (int i = 0; i < LOOK_AHEAD; i++) ahead = move_prefetch_ending(p, ahead);
    FOR_SLOTS (slot, p, MASK_ENDING) {
      ahead = move_prefetch_ending(p, ahead);
      object o = {p, slot};
      ending why = move_ending(w, o);
      if (why != ENDING_NONE)
        lifecycle_release(L, o, why == ENDING_EXPIRED ? REASON_EXPIRED : REASON_BOUNDS);
    }
  }
}

static void start(lua_State *L) {
  world *w = script_of(L)->world;
  call_hook(L, "on_start", false);
  w->previous_camera = w->camera;
}

static void restart(lua_State *L) {
  script *s = script_of(L);
  s->clearing = true;
  lifecycle_release_all(L, EVERYTHING);
  s->clearing = false;
  rules_drop_undeclared(L);
  call_prelude(L, "drop_tasks");
  call_prelude(L, "drop_subscriptions");
  call_prelude(L, "reset_difficulty");
  s->state->restarting = s->state->paused = false;
  s->world->tick = 0;
  world_reset_camera(s->world);
  start(L);
}

int tick_load(lua_State *L) {
  script *s = script_of(L);
  script_push_prelude(L, "run_main");
  lua_pushstring(L, assets_main_script(s->assets));
  s->declaring = true;
  lua_call(L, 1, 0);
  s->declaring = false;
  if (!s->state->quitting) start(L);
  warn_of_misnamed_hooks(L);
  types_check_names(L);
  return 0;
}

int tick_run(lua_State *L) {
  script *s = script_of(L);
  s->state->was_down = s->state->input.down;
  s->state->input = *(const input_frame *)lua_touserdata(L, 1);
  s->world->previous_camera = s->world->camera;
  stopwatch_start(&s->phases);
  if (s->state->paused) {
    call_hook(L, "on_update", true);
    stopwatch_lap(&s->phases, PHASE_UPDATE);
  } else {
    s->world->tick++;
    call_prelude(L, "step_difficulty");
    stopwatch_lap(&s->phases, PHASE_DIFFICULTY);
    call_prelude(L, "step_tasks");
    stopwatch_lap(&s->phases, PHASE_TASKS);
    call_hook(L, "on_update", true);
    stopwatch_lap(&s->phases, PHASE_UPDATE);
    move_objects(L);
    stopwatch_lap(&s->phases, PHASE_MOVEMENT);
    rules_run(L);
    stopwatch_lap(&s->phases, PHASE_COLLISION);
    end_lives(L);
    stopwatch_lap(&s->phases, PHASE_ENDINGS);
    call_hook(L, "on_late_update", true);
  }
  run_finalizers(L);
  if (s->state->restarting) restart(L);
  types_check_names(L);
  stopwatch_lap(&s->phases, PHASE_LATE_UPDATE);
  collector_step(&s->state->collector, L);
  stopwatch_lap(&s->phases, PHASE_GARBAGE);
  return 0;
}

int tick_restart(lua_State *L) {
  restart(L);
  types_check_names(L);
  return 0;
}

void tick_reloaded(lua_State *L) {
  call_hook(L, "on_reload", false);
  warn_of_misnamed_hooks(L);
  types_check_names(L);
  lua_gc(L, LUA_GCCOLLECT); // the old code, and the reloader's notes
}

int tick_draw(lua_State *L) {
  script *s = script_of(L);
  s->drawing = true;
  call_hook(L, "on_draw", false);
  error failure;
  asset_status status = canvas_finish(s->canvas, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s", failure.text);
  return 0;
}

int tick_finish(lua_State *L) {
  script *s = script_of(L);
  call_hook(L, "on_quit", false);
  s->clearing = true;
  for (uint32_t i = 0; i < s->world->pool_count; i++) lifecycle_dispose_all(L, s->state->types[i]);
  return 0;
}
