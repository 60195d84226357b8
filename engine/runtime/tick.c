// The order of a tick.
#include "runtime/engine.h"

#include "asset/files.h"
#include "base/mirror.h"
#include "base/ticks.h"
#include "render/canvas.h"
#include "script/check.h"
#include "script/module.h"
#include "script/motion/motion.h"
#include "script/objects/animations.h"
#include "script/objects/lifecycle.h"
#include "script/objects/rules.h"
#include "script/tasks/tasks.h"
#include "sim/family.h"
#include "sim/move.h"
#include "sim/trail.h"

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

// Calls what plugin.on has added for that step. A game with no plugin runs no Lua for it.
static void call_plugins(lua_State *L, const char *step) {
  script_push_prelude(L, "plugins");
  bool any = lua_getfield(L, -1, step) != LUA_TNIL;
  for (int i = 1; any && lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
    lua_pushboolean(L, script_of(L)->now.paused);
    lua_call(L, 1, 0);
  }
  lua_pop(L, 2 + any);
}

static void move_by_plugins(lua_State *L) {
  script *s = script_of(L);
  s->now.sweeping = true;
  call_plugins(L, "move");
  s->now.sweeping = false;
  FOR_POOLS (p, s->world, EVERYTHING)
    if (p->active && p->changes != p->changes_when_moved) move_extend_paths(p);
}

static void move_objects(lua_State *L) {
  script *s = script_of(L);
  world *w = s->world;
  if (s->now.paused) {
    call_plugins(L, "move");
    return;
  }
  if (!move_begin(w)) fail_memory(L);
  for (uint32_t i = 0; i < w->pool_count; i++) {
    object_type *type = s->state->types[i];
    bool scripted = type_has_hook(type, HOOK_UPDATE) || type_has_hook(type, HOOK_MOTION);
    move_open(w, type->pool, scripted);
    if (scripted) motion_run(L, type);
    if (!move_close(w, type->pool, scripted, &s->services->scratch)) fail_memory(L);
  }
  move_by_plugins(L);
  family_follow_all(w);
  rules_separate(L);
  if (!blocking_apply(w, &s->services->scratch, &s->now.wall_hits)) fail_memory(L);
  trails_extend(w);
}

static void end_lives(lua_State *L) {
  enum { LOOK_AHEAD = 8 };
  world *w = script_of(L)->world;
  FOR_POOLS (p, w, EVERYTHING) {
    if (!p->active) continue;
    animations_report_ends(L, type_of(script_of(L), p));
    move_mark_endings(w, p);
    uint32_t ahead = 0;
    for (int i = 0; i < LOOK_AHEAD; i++) ahead = move_prefetch_ending(p, ahead);
    FOR_SLOTS (slot, p, MASK_ENDING) {
      ahead = move_prefetch_ending(p, ahead);
      object o = {p, slot};
      ending why = move_ending(w, o);
      if (why == ENDING_WRAPS && !move_wrap(w, o)) fail_memory(L);
      if (why == ENDING_EXPIRED || why == ENDING_BOUNDS)
        lifecycle_release(L, o, why == ENDING_EXPIRED ? REASON_EXPIRED : REASON_BOUNDS);
    }
  }
}

static void start(lua_State *L) {
  world *w = script_of(L)->world;
  call_hook(L, "on_start", false);
  call_plugins(L, "settle");
  w->previous_camera = w->camera;
}

int tick_declare(lua_State *L) {
  script *s = script_of(L);
  script_push_prelude(L, "run_main");
  lua_pushstring(L, files_main_script(assets_files(s->services->assets)));
  s->now.declaring = true;
  lua_call(L, 1, 0);
  s->now.declaring = false;
  return 0;
}

int tick_start(lua_State *L) {
  if (!script_of(L)->game->quitting) start(L);
  modules_send(L, "loaded");
  types_check_names(L);
  // Recording a load for reloads makes much garbage, which a history would keep.
  if (!script_of(L)->never_reloads) collector_finish(&script_of(L)->state->collector, L);
  return 0;
}

int tick_load(lua_State *L) {
  tick_declare(L);
  return tick_start(L);
}

int tick_restart(lua_State *L) {
  game_state *game = script_of(L)->game;
  modules_send(L, "before_restart");
  bool reseeds = game->reseeds;
  if (reseeds) game->random_seed = game->restart_seed;
  modules_send(L, "restart");
  if (reseeds) modules_send(L, "reseed");
  start(L);
  types_check_names(L);
  return 0;
}

int tick_after_request(lua_State *L) {
  if (script_of(L)->game->restarting) return tick_restart(L);
  types_check_names(L);
  return 0;
}

static void update(lua_State *L) {
  call_hook(L, "on_update", true);
  call_plugins(L, "update");
}

static void late_update(lua_State *L) { call_hook(L, "on_late_update", true); }

static void tidy_up(lua_State *L) {
  const script *s = script_of(L);
  finalizers_run(L);
  if (!s->game->restarting) call_plugins(L, "settle");
  if (s->game->restarting) tick_restart(L);
  types_check_names(L);
  collector_step(&s->state->collector, L);
}

// A step with no function here is a module's: the entry of that name in the core table.
static const struct step {
  const char *name;
  void (*run)(lua_State *L);
  bool runs_while_paused;
} steps[] = {
    {"difficulty", NULL, false},
    {"tasks", tasks_run_due, true},
    {"on_update", update, true},
    {"movement", move_objects, true},
    {"collision", rules_run, false},
    {"lifetime", end_lives, false},
    {"on_late_update", late_update, false},
    {"garbage", tidy_up, true},
};

_Static_assert(COUNT_OF(steps) <= MAX_TICK_STEPS, "each step has its time");

const char *tick_step_name(uint32_t index) {
  return index < COUNT_OF(steps) ? steps[index].name : NULL;
}

static void run_step(lua_State *L, const struct step *step) {
  if (step->run) {
    step->run(L);
    return;
  }
  script_push_prelude(L, step->name);
  lua_call(L, 0, 0);
}

static void latch_input(game_state *game, const input_frame *input) {
  game->was_down = game->input.down;
  game->input = *input;
  bool fullscreen = button_in(&input->down, BUTTON_FULLSCREEN);
  if (fullscreen != button_in(&game->was_down, BUTTON_FULLSCREEN))
    game->window.fullscreen = fullscreen;
}

int tick_run(lua_State *L) {
  services *all = services_of(L);
  const host_link *host = &all->host;
  bool paused = script_of(L)->now.paused = all->game->paused;
  latch_input(all->game, lua_touserdata(L, 1));
  all->world->previous_camera = all->world->camera;
  all->world->tick += !paused;
  if (all->game->config.pixels) world_forget_jumps(all->world);
  uint64_t time = host->clock ? host->clock(host->user) : 0;
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    all->step_times[i] = 0;
    if (paused && !steps[i].runs_while_paused) continue;
    run_step(L, &steps[i]);
    if (host->clock) time += all->step_times[i] = host->clock(host->user) - time;
  }
  return 0;
}

void tick_reloaded(lua_State *L) {
  call_hook(L, "on_reload", false);
  modules_send(L, "loaded");
  types_check_names(L);
  collector_finish(&script_of(L)->state->collector, L); // the old code, and the reloader's notes
  mirror_trim(services_of(L)->memory);
}

int tick_draw(lua_State *L) {
  script *s = script_of(L);
  s->now.drawing = true;
  call_hook(L, "on_draw", false);
  call_plugins(L, "draw");
  error failure;
  asset_status status = canvas_finish(s->services->canvas, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s", failure.text);
  return 0;
}

int tick_finish(lua_State *L) {
  script *s = script_of(L);
  call_hook(L, "on_quit", false);
  call_plugins(L, "quit");
  s->now.clearing = true;
  for (uint32_t i = 0; i < s->world->pool_count; i++) lifecycle_dispose_all(L, s->state->types[i]);
  return 0;
}
