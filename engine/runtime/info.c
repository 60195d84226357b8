// What a host can ask about a game, and what it is to play.
#include "asset/icon.h"
#include "asset/sounds.h"
#include "audio/mixer.h"
#include "runtime/engine.h"
#include "script/bind/report.h"
#include "script/objects/object_type.h"

const qv_game_info *qv_game(qv_engine *engine) {
  if (!engine) return NULL;
  const game_state *state = engine->services.game;
  const world *w = engine->services.world;
  engine->info = (qv_game_info){.title = state->config.title,
                                .width = w->width,
                                .height = w->height,
                                .seed = state->seed,
                                .tick = w->tick,
                                .paused = state->paused,
                                .exit_code = state->exit_code,
                                .time_limit = state->config.time_limit,
                                .pixels = state->config.pixels,
                                .speed = state->paused ? 1 : state->speed,
                                .typing = state->typing,
                                .hides_cursor = state->window.hides_cursor,
                                .fullscreen = state->window.fullscreen,
                                .window_scale = state->window.scale,
                                .fullscreen_requests = engine->services.fullscreen_requests,
                                .scale_requests = engine->services.scale_requests};
  return &engine->info;
}

void qv_warn(qv_engine *engine, const char *text) {
  if (engine_check_idle(engine) == QV_OK && text) host_warn(&engine->services.host, "%s", text);
}

bool qv_game_icon(qv_engine *engine, int side, uint8_t *pixels) {
  enum { LARGEST_SIDE = 1024 };
  if (engine_check_idle(engine) != QV_OK || !pixels || side < 1 || side > LARGEST_SIDE)
    return false;
  const char *name = engine->services.game->config.icon;
  error failure;
  return *name && icon_render(assets_files(engine->services.assets), name, side, pixels,
                              &failure) == ASSET_OK;
}

const qv_stats *qv_get_stats(qv_engine *engine) {
  if (!engine) return NULL;
  lua_State *L = engine->script.lua;
  engine->stats = (qv_stats){.ticks = engine->ticks,
                             .lua_bytes = (uint64_t)lua_gc(L, LUA_GCCOUNT) * 1024 +
                                          (uint64_t)lua_gc(L, LUA_GCCOUNTB),
                             .state_bytes = arena_used(engine->services.memory),
                             .system_allocations = engine->tick_allocations,
                             .pool_count = engine->services.world->pool_count,
                             .vector_width = engine->services.world->lanes};
  return &engine->stats;
}

static void describe_execution(const object_type *type, qv_pool_stats *stats) {
  const verdict *last = &type->update;
  if (type_has_hook(type, HOOK_UPDATE) && !last->compiled) {
    stats->execution = QV_EXECUTION_INTERPRETED;
    stats->obstacle = last->excuse ? last->excuse : last->obstacle;
  } else if (type_has_hook(type, HOOK_UPDATE) || type_has_hook(type, HOOK_MOTION)) {
    stats->execution = QV_EXECUTION_COMPILED;
  }
}

const qv_pool_stats *qv_pool_stats_at(qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const world *w = engine->services.world;
  if (index >= w->pool_count) return NULL;
  const pool *p = w->pools[index];
  engine->pool_stats = (qv_pool_stats){.name = p->name,
                                       .active = p->active,
                                       .free = p->capacity - p->active,
                                       .capacity = p->capacity,
                                       .max = p->traits.max,
                                       .peak = p->peak,
                                       .dropped = p->dropped,
                                       .obstacle = ""};
  describe_execution(type_of(&engine->script, p), &engine->pool_stats);
  return &engine->pool_stats;
}

const char *qv_report_at(qv_engine *engine, uint32_t index, qv_value *value) {
  return engine ? reported_at(engine->script.lua, index, value ? value : &(qv_value){0}) : NULL;
}

const qv_phase *qv_phase_at(qv_engine *engine, uint32_t index) {
  if (!engine || !tick_step_name(index)) return NULL;
  engine->phase = (qv_phase){tick_step_name(index), engine->services.step_times[index]};
  return &engine->phase;
}

double qv_time_limit(const qv_engine *engine) {
  return engine ? engine->services.host.time_limit : 0;
}

const qv_sound_list *qv_get_sound_list(qv_engine *engine) {
  if (!engine) return NULL;
  const double *volumes = engine->services.game->volumes;
  qv_sound_list *list = &engine->services.sounds.list;
  list->sounds_volume = (float)(volumes[VOLUME_MASTER] * volumes[VOLUME_SOUNDS]);
  list->music_volume = (float)(volumes[VOLUME_MASTER] * volumes[VOLUME_MUSIC]);
  return list;
}

const qv_sound_command *qv_sound_command_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const sound_queue *queue = &engine->services.sounds;
  return index < queue->list.command_count ? &queue->requests[index].command : NULL;
}

const qv_sound_file *qv_sound_file_of(const qv_engine *engine, uint32_t sound) {
  return engine ? sounds_file(assets_sounds(engine->services.assets), sound) : NULL;
}

bool qv_mixer_play(qv_mixer *mixer, qv_engine *engine) {
  if (!mixer) return false;
  if (!engine) return mixer_refuse(mixer, "the engine is NULL");
  qv_get_sound_list(engine); // for its volumes
  bool running = engine->stage == STAGE_PLAYING && engine->failure == QV_OK;
  return mixer_follow(mixer, &engine->services, running);
}
