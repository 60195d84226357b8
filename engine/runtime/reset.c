// qv_reset.
//
// Going back to the blank arena and loading again is always right, but compiling the files and
// running their top levels is a large part of what a new engine costs. So a reset observes that
// part of its load. If it used no seed, asked the outside nothing and told it nothing, any seed
// would have left the same arena, and a copy is kept. Later resets restore the copy and put their
// own seed in, for as long as the files and saves that were read, the assets and the host's names
// stay as they were. Each then runs on_start.
#include "asset/files.h"
#include "render/canvas.h"
#include "runtime/engine.h"

// In reset_cache.reads, each is followed by two strings: the game's id, or "" for a file, and a
// name.
typedef uint64_t read_digest;

static void note_read(qv_engine *engine, const char *game, const char *name, read_digest digest) {
  reset_cache *cache = &engine->reset;
  size_t game_size = strlen(game) + 1, name_size = strlen(name) + 1;
  size_t end = cache->reads_size + sizeof digest + game_size + name_size;
  cache->repeatable &= buffer_reserve(&engine->services.system, &cache->reads, end);
  if (!cache->repeatable) return;
  char *at = (char *)cache->reads.data + cache->reads_size;
  memcpy(at, &digest, sizeof digest);
  memcpy(at + sizeof digest, game, game_size);
  memcpy(at + sizeof digest + game_size, name, name_size);
  cache->reads_size = end;
}

static bool is_unchanged(services *all, const char *game, const char *name, read_digest digest) {
  qv_file file = {0};
  error failure;
  asset_status status = *game ? save_store_read(&all->saves, game, name, &file.size, &failure)
                              : files_peek(assets_files(all->assets), name, &file, &failure);
  if (*game) file.data = all->saves.bytes.data;
  if (status == ASSET_MISSING) return digest == file_digest(NULL);
  return status == ASSET_OK && digest == file_digest(&file);
}

static uint64_t revision_of(const services *all) {
  return (uint64_t)assets_revision(all->assets) + all->host.functions.revision +
         all->host.listeners.revision;
}

static bool top_levels_would_repeat(qv_engine *engine) {
  const reset_cache *cache = &engine->reset;
  if (!cache->declared || cache->revision != revision_of(&engine->services)) return false;
  const char *reads = cache->reads.data;
  for (size_t at = 0; at < cache->reads_size;) {
    read_digest digest;
    memcpy(&digest, reads + at, sizeof digest);
    const char *game = reads + at + sizeof digest, *name = game + strlen(game) + 1;
    if (!is_unchanged(&engine->services, game, name, digest)) return false;
    at = (size_t)(name - reads) + strlen(name) + 1;
  }
  return true;
}

static void observe_file(void *engine, const char *name, const qv_file *file) {
  note_read(engine, "", name, file_digest(file));
}

// Every access is a read, since a file's top level cannot write a save.
static void observe_save(void *user, const save_access *access) {
  qv_engine *engine = user;
  qv_file save = {.data = access->bytes, .size = access->size};
  note_read(engine, engine->services.game->config.id, access->name,
            file_digest(access->status == ASSET_MISSING ? NULL : &save));
}

static void observe_answer(void *engine, const char *question, const char *answer) {
  (void)question, (void)answer;
  ((qv_engine *)engine)->reset.repeatable = false;
}

static void set_observed(qv_engine *engine, bool observed) {
  services *all = &engine->services;
  assets_files(all->assets)->tap = (file_tap){observed ? observe_file : NULL, engine};
  all->saves.tap = (save_tap){.observe = observed ? observe_save : NULL, .user = engine};
  all->answer_tap = (answer_tap){.observe = observed ? observe_answer : NULL, .user = engine};
}

static void restore_with_seed(qv_engine *engine, const qv_snapshot *snapshot, uint64_t seed) {
  services *all = &engine->services;
  snapshot_restore(engine, snapshot);
  all->world->random = random_seeded(seed);
  all->game->seed = all->game->random_seed = seed;
  all->host.time_limit = all->game->config.time_limit;
  engine->script.draw_random = random_seeded(~seed);
}

static qv_status run_top_levels(qv_engine *engine) {
  services *all = &engine->services;
  reset_cache *cache = &engine->reset;
  qv_snapshot_free(cache->declared);
  *cache = (reset_cache){.blank = cache->blank,
                         .reads = cache->reads,
                         .revision = revision_of(all),
                         .repeatable = true};
  random_stream unused = all->world->random;
  uint64_t messages = all->host.messages, seed_uses = all->seed_uses;
  uint32_t fullscreen_requests = all->fullscreen_requests, scale_requests = all->scale_requests;

  set_observed(engine, true);
  qv_status status = script_run(&engine->script, tick_declare, NULL);
  set_observed(engine, false);

  if (status != QV_OK || !cache->repeatable || all->host.messages != messages ||
      all->seed_uses != seed_uses || memcmp(&all->world->random, &unused, sizeof unused) != 0)
    return status;
  cache->declared = snapshot_take(engine); // without it, the next reset is only slower
  cache->sounds = all->sounds;
  cache->fullscreen_requests = all->fullscreen_requests - fullscreen_requests;
  cache->scale_requests = all->scale_requests - scale_requests;
  return QV_OK;
}

static void restore_top_levels(qv_engine *engine, uint64_t seed) {
  services *all = &engine->services;
  const reset_cache *cache = &engine->reset;
  restore_with_seed(engine, cache->declared, seed);
  uint64_t serial = all->sounds.list.serial;
  all->sounds = cache->sounds;
  all->sounds.list.serial = serial;
  all->fullscreen_requests += cache->fullscreen_requests;
  all->scale_requests += cache->scale_requests;
}

// As live_load does, it leaves qv_reload a blank arena if it fails.
static qv_status load(qv_engine *engine, uint64_t seed) {
  restore_with_seed(engine, engine->reset.blank, seed);
  engine->live.blank = snapshot_take(engine);
  if (!engine->live.blank) return QV_ERROR_MEMORY;
  qv_status status = QV_OK;
  if (top_levels_would_repeat(engine))
    restore_top_levels(engine, seed);
  else
    status = run_top_levels(engine);
  if (status == QV_OK) status = script_run(&engine->script, tick_start, NULL);
  if (status != QV_OK) return status;
  qv_snapshot_free(engine->live.blank);
  engine->live.blank = NULL;
  return QV_OK;
}

// What the last game left outside the arena.
static void forget_play(qv_engine *engine) {
  services *all = &engine->services;
  all->host.handle_key = system_entropy(); // snapshots and mixers know an engine by it too
  input_let_go(&all->input);
  sound_queue_clear(&all->sounds);
  canvas_clear(all->canvas);
  assets_forget_reloaded(all->assets);
  memset(all->step_times, 0, sizeof all->step_times);
  qv_snapshot_free(engine->live.blank);
  engine->live = (live){.sources = engine->live.sources, .changed = engine->live.changed};
  engine->tick_allocations = 0;
  engine->script.last_draw_serial = 0;
  engine->script.failure.text[0] = '\0';
}

qv_status qv_reset(qv_engine *engine, uint64_t seed) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (engine->stage == STAGE_EMPTY)
    return engine_refuse(engine, QV_ERROR_USAGE, "no game is loaded");
  if (engine->tape)
    return engine_refuse(engine, QV_ERROR_USAGE,
                         "a recording or replay is of one run; make a new engine for the next");
  forget_play(engine);
  engine->failure = load(engine, seed);
  return live_prepare(engine);
}
