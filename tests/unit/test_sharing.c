// Engines share nothing with each other or with a host's own Lua. `./dev threads` runs this under
// ThreadSanitizer.
#include "hosting.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <locale.h>
#include <pthread.h>

enum { GAME_COUNT = 4, THREAD_COUNT = 2 * GAME_COUNT, TICKS = 240 };

static const char *const GAMES[GAME_COUNT] = {
    QUIVER_SOURCE_DIR "/scripts/dodge", QUIVER_SOURCE_DIR "/scripts/survivors",
    QUIVER_SOURCE_DIR "/scripts/boss", QUIVER_SOURCE_DIR "/scripts/crypt"};

typedef struct run {
  const char *game;
  lua_State *own_lua; // used between ticks and inside a callback
  uint64_t hash;      // stays 0 after a failure
  int heard;
} run;

static void use_own_lua(lua_State *L) {
  if (!L) return;
  assert_false(luaL_dostring(L, "math.randomseed(math.random(99)) string.format, pairs = nil, nil "
                                "assert(not pcall(error) and not pool) collectgarbage()"));
}

static void hear(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)engine, (void)args, (void)count;
  run *r = user;
  r->heard++;
  use_own_lua(r->own_lua);
}

static void *play(void *argument) {
  run *r = argument;
  const char *args[] = {"--bot", "--immortal"};
  qv_engine *engine = qv_create(&(qv_desc){.seed = 5, .args = args, .arg_count = 2});
  bool failed = qv_listen(engine, "ping", hear, r) || qv_load(engine, r->game);
  qv_snapshot *start = qv_snapshot_save(engine);
  for (int i = 1; i <= TICKS && !failed; i++) {
    use_own_lua(r->own_lua);
    failed = qv_tick(engine) || qv_emit(engine, "ping", NULL, 0);
    if (i % 20 == 0) failed = failed || qv_draw(engine, NULL);
    if (i == 40) failed = failed || qv_snapshot_restore(engine, start) || qv_reload(engine);
  }
  if (!failed && r->heard == TICKS) r->hash = qv_hash(engine);
  qv_snapshot_free(start);
  qv_destroy(engine);
  return NULL;
}

static uint64_t hash_of(const char *game, lua_State *own_lua) {
  run r = {.game = game, .own_lua = own_lua};
  play(&r);
  assert_int_not_equal(r.hash, 0);
  return r.hash;
}

// The threads go first, so that they would race for anything that is set up on first use.
static void threads_give_the_same_hashes(void **state) {
  (void)state;
  pthread_t threads[THREAD_COUNT];
  run runs[THREAD_COUNT];
  for (int i = 0; i < THREAD_COUNT; i++) {
    runs[i] = (run){.game = GAMES[i % GAME_COUNT]};
    assert_int_equal(pthread_create(&threads[i], NULL, play, &runs[i]), 0);
  }
  for (int i = 0; i < THREAD_COUNT; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < GAME_COUNT; i++) {
    assert_int_equal(runs[i].hash, hash_of(GAMES[i], NULL));
    assert_int_equal(runs[i].hash, runs[i + GAME_COUNT].hash);
  }
}

static void a_hosts_own_lua_changes_nothing(void **state) {
  (void)state;
  uint64_t expected = hash_of(GAMES[0], NULL);
  lua_State *L = luaL_newstate();
  luaL_requiref(L, LUA_GNAME, luaopen_base, true);
  luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
  luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
  assert_non_null(setlocale(LC_ALL, "C.UTF-8"));
  assert_int_equal(hash_of(GAMES[0], L), expected);
  lua_close(L);
  setlocale(LC_ALL, "C");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(threads_give_the_same_hashes),
                                     cmocka_unit_test(a_hosts_own_lua_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
