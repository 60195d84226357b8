// A script that runs too long or nests too deep is stopped, with no help from its host.
#include "hosting.h"

#include <pthread.h>
#include <time.h>

#define LIMITED "game.config { time_limit = 0.05 }\n"

static void the_time_limit_holds_in_loads_ticks_and_draws(void **state) {
  (void)state;
  qv_engine *engine = qv_create(NULL);
  assert_int_equal(load_text(engine, LIMITED "::again:: goto again"), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:2: interrupted");
  qv_destroy(engine);

  engine = playing(LIMITED "local function spin() return spin() end game.on_update = spin");
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:2: interrupted");
  qv_destroy(engine);

  engine = playing(LIMITED "function game.on_draw() for _ = 1, math.huge do end end");
  OK(engine, qv_tick(engine));
  assert_int_equal(qv_draw(engine, NULL), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:2: interrupted");
  qv_destroy(engine);
}

static void work_long(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)user, (void)engine, (void)args, (void)count;
  for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC * 3 / 10;) continue;
}

static void a_slow_callback_is_not_charged_to_the_script(void **state) {
  (void)state;
  qv_engine *engine = playing("game.config { time_limit = 0.2 } function game.on_update()\n"
                              "for _ = 1, 2 do host.work() for _ = 1, 9999 do end end end");
  OK(engine, qv_define(engine, "work", work_long, NULL));
  OK(engine, qv_tick(engine));
  qv_destroy(engine);
}

static void *interrupt(void *engine) {
  qv_interrupt(engine);
  return NULL;
}

static void start_interrupter(void *thread, qv_engine *engine, const qv_value *args, size_t count) {
  (void)args, (void)count;
  assert_false(pthread_create(thread, NULL, interrupt, engine));
}

static void another_thread_can_interrupt(void **state) {
  (void)state;
  pthread_t thread;
  qv_engine *engine = playing("game.config { time_limit = 3600 }\n"
                              "function game.on_update() host.start() while true do end end");
  OK(engine, qv_define(engine, "start", start_interrupter, &thread));
  assert_int_equal(qv_tick(engine), QV_ERROR_SCRIPT);
  ERROR_HAS(engine, "main.lua:2: interrupted");
  pthread_join(thread, NULL);
  qv_destroy(engine);
}

// The least that docs/limits.md states.
enum { LEAST_STACK = 256 << 10 };

typedef struct run {
  qv_engine *engine;
  const char *source, *folder;
  qv_status status;
} run;

static void *play(void *argument) {
  run *r = argument;
  r->status = r->folder ? qv_load(r->engine, r->folder) : load_text(r->engine, r->source);
  for (int tick = 0; tick < 300 && r->status == QV_OK; tick++) r->status = qv_tick(r->engine);
  if (r->status == QV_OK) r->status = qv_draw(r->engine, NULL);
  return NULL;
}

static void play_on_a_small_stack(run *r) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  assert_false(pthread_attr_setstacksize(&attributes, LEAST_STACK));
  assert_false(pthread_create(&thread, &attributes, play, r));
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

static void the_games_play_on_the_least_stack(void **state) {
  (void)state;
  static const char *const folders[] = {
      QUIVER_SOURCE_DIR "/scripts/dodge", QUIVER_SOURCE_DIR "/scripts/survivors",
      QUIVER_SOURCE_DIR "/scripts/boss", QUIVER_SOURCE_DIR "/scripts/crypt"};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    const char *args[] = {"--bot", "--immortal"};
    run r = {.engine = qv_create(&(qv_desc){.args = args, .arg_count = 2}), .folder = folders[i]};
    play_on_a_small_stack(&r);
    OK(r.engine, r.status);
    qv_destroy(r.engine);
  }
}

// Each way to recurse through C is tried with each large frame on top of it, at every depth.
static void no_recursion_overflows_the_least_stack(void **state) {
  (void)state;
  static const char *const descents[] = {"spawn.ring('p', { count = 1 })",
                                         "pool.get('p')",
                                         "string.gsub('a', 'a', f)",
                                         "coroutine.wrap(f)()",
                                         "task.start(f)",
                                         "table.sort({ 1, 2 }, f)",
                                         "assert(pcall(f))",
                                         "tostring(setmetatable({}, { __tostring = f }))"};
  static const char *const loads[] = {
      "load('return ' .. ('('):rep(190) .. '1' .. (')'):rep(190))",
      "string.find(('a'):rep(190), ('a?'):rep(190))",
      "collide.within('q', 0, 0, 99) collide.nearest('q', 0, 0) spawn.fan('q', { count = 9 })",
      "pool.define('m', { motion = function(o) o.x = deep(o.x) end })",
      "save.write('s', nested) save.read('s')",
      "for _ in pairs(_G) do end draw.measure('text') debug.traceback()"};
  for (size_t i = 0; i < sizeof descents / sizeof *descents; i++) {
    for (size_t j = 0; j < sizeof loads / sizeof *loads; j++) {
      char source[1024];
      snprintf(source, sizeof source,
               "game.config { id = 't' } local nested, deep = {}, math.abs "
               "for _ = 1, 60 do nested = { nested } end "
               "for _ = 1, 15 do local g = deep deep = function(x) return g(x) + 1 end end "
               "local function f() pcall(function() %s end) %s end "
               "pool.define('p', { on_spawn = f }) pool.define('q', { radius = 1 }) "
               "game.on_start = f",
               loads[j], descents[i]);
      run r = {.engine = qv_create(NULL), .source = source};
      play_on_a_small_stack(&r);
      assert_int_equal(r.status, QV_ERROR_SCRIPT);
      ERROR_HAS(r.engine, "main.lua:1:");
      ERROR_HAS(r.engine, "stack overflow");
      qv_destroy(r.engine);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_time_limit_holds_in_loads_ticks_and_draws),
      cmocka_unit_test(a_slow_callback_is_not_charged_to_the_script),
      cmocka_unit_test(another_thread_can_interrupt),
      cmocka_unit_test(the_games_play_on_the_least_stack),
      cmocka_unit_test(no_recursion_overflows_the_least_stack),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
