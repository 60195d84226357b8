// What a host can ask about a game.
#include "runtime/engine.h"

const qv_game_info *qv_game(qv_engine *engine) {
  if (!engine) return NULL;
  const script_state *state = engine->script.state;
  const world *w = engine->script.world;
  engine->info = (qv_game_info){.title = state->config.title,
                                .width = w->width,
                                .height = w->height,
                                .seed = state->seed,
                                .tick = w->tick,
                                .paused = state->paused,
                                .exit_code = state->exit_code,
                                .time_limit = state->config.time_limit};
  return &engine->info;
}

const qv_stats *qv_get_stats(qv_engine *engine) {
  if (!engine) return NULL;
  lua_State *L = engine->script.lua;
  engine->stats = (qv_stats){.ticks = engine->ticks,
                             .lua_bytes = (uint64_t)lua_gc(L, LUA_GCCOUNT) * 1024 +
                                          (uint64_t)lua_gc(L, LUA_GCCOUNTB),
                             .state_bytes = arena_used(engine->memory),
                             .system_allocations = engine->tick_allocations,
                             .pool_count = engine->script.world->pool_count,
                             .vector_width = engine->script.world->lanes};
  return &engine->stats;
}

const qv_pool_stats *qv_pool_stats_at(qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const world *w = engine->script.world;
  if (index >= w->pool_count) return NULL;
  const pool *p = w->pools[index];
  engine->pool_stats = (qv_pool_stats){.name = p->name,
                                       .active = p->active,
                                       .free = p->capacity - p->active,
                                       .capacity = p->capacity,
                                       .max = p->traits.max,
                                       .peak = p->peak,
                                       .dropped = p->dropped};
  return &engine->pool_stats;
}

const qv_phase *qv_phase_at(qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  static const char *const names[PHASE_COUNT] = {"difficulty",     "tasks",     "on_update",
                                                 "movement",       "collision", "lifetime",
                                                 "on_late_update", "garbage"};
  if (index >= PHASE_COUNT) return NULL;
  engine->phase = (qv_phase){names[index], engine->script.phases.laps[index]};
  return &engine->phase;
}

double qv_time_limit(const qv_engine *engine) {
  if (!engine) return 0;
  return engine->script.time_limit;
}
