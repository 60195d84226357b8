#include "services/services.h"

#include "base/lanes.h"
#include "render/canvas.h"
#include "services/host_saves.h"

#include <stdio.h>

enum { DEFAULT_MEMORY_LIMIT = 1 << 30 };

static void log_to_standard_streams(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user;
  FILE *stream = kind == QV_LOG_PRINT ? stdout : stderr;
  fwrite(text, 1, length, stream);
  fputc('\n', stream);
  fflush(stream);
}

bool services_open(services *all, qv_engine *engine, const qv_desc *desc) {
  all->host.engine = engine;
  all->host.handle_key = system_entropy();
  all->host.log = desc->log ? desc->log : log_to_standard_streams;
  all->host.clock = desc->clock;
  all->host.user = desc->user;
  all->indexes.space = &all->scratch;
  all->scratch.system = &all->system;
  all->memory = arena_create(&all->system, DEFAULT_MEMORY_LIMIT);
  all->assets = assets_create(&all->system);
  if (!all->memory || !all->assets) return false;
  all->canvas = canvas_create(&all->system, all->assets);
  all->world = world_create(all->memory, desc->seed, lanes_supported(desc->vector_width));
  all->game = arena_alloc(all->memory, sizeof *all->game);
  if (!all->canvas || !all->world || !all->game) return false;
  *all->game = (game_state){.config = {.title = "Quiver", .background = 0x10131C, .time_limit = 5},
                            .seed = desc->seed,
                            .random_seed = desc->seed,
                            .speed = 1,
                            .volumes = {1, 1, 1}};
  all->host.time_limit = all->game->config.time_limit;
  if (!desc->saves) return save_store_open(&all->saves, &all->system, desc->save_folder);
  host_saves_open(all, desc->saves);
  return true;
}

void services_close(services *all) {
  host_entries_free(&all->host.functions);
  host_entries_free(&all->host.listeners);
  save_store_close(&all->saves);
  indexes_free(&all->indexes);
  scratch_free(&all->scratch);
  canvas_destroy(all->canvas);
  assets_destroy(all->assets);
  arena_destroy(all->memory);
}
