// Properties of reloading, over generated programs and the bundled games.
#include "live_game.h"

#include "base/random.h"
#include "base/text.h"

#include <stdarg.h>

static const qv_saves NO_SAVES = {0};

// How many seeds to try. More can be asked for by hand.
static uint64_t rounds(uint64_t usual) {
  const char *wanted = getenv("QUIVER_ROUNDS");
  return wanted ? strtoull(wanted, NULL, 10) : usual;
}

// A program is written from its `seed` alone. `padding` adds locals and calls that change nothing
// that it prints, and `mutation` writes some statements from other seeds.
typedef struct writer {
  uint64_t seed, padding, mutation;
  char text[1 << 16];
  size_t length;
  int names[64], name_count; // the numbers of the locals in scope
} writer;

static uint64_t mix(uint64_t a, uint64_t b) {
  random_stream stream = random_seeded(a * 0x9E3779B97F4A7C15 + b);
  return random_bits(&stream);
}

PRINTF_LIKE(2) static void put(writer *w, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  w->length +=
      (size_t)vsnprintf(w->text + w->length, sizeof w->text - w->length, format, arguments);
  va_end(arguments);
  assert_true(w->length < sizeof w->text);
}

static void pad(writer *w, uint64_t seed) {
  uint64_t choice = w->padding ? mix(seed, w->padding) : 9;
  int name = (int)(choice % 1000000);
  switch (choice % 10) {
  case 0: put(w, "local pad%d = %d * 2\n", name, name); break;
  case 1: put(w, "local pad%d, more%d\n", name, name); break;
  case 2:
    put(w, "local function pad%d() return v%d end\n", name, w->names[w->name_count - 1]);
    break;
  case 3: put(w, "collectgarbage('step', %d)\n", name % 7); break;
  case 4: put(w, "-- %d\n\n", name); break;
  default: break;
  }
}

static void write_block(writer *w, uint64_t seed, int depth);

static void write_statement(writer *w, uint64_t seed, int depth) {
  if (w->mutation && mix(seed, w->mutation) % 8 == 0) seed = mix(seed, w->mutation + 1);
  int id = (int)(seed % 1000000), v = w->names[mix(seed, 1) % (uint64_t)w->name_count];
  int kind = (int)(mix(seed, 2) % (depth < 3 ? 14 : 6));
  switch (kind) {
  case 0: put(w, "task.wait(%d / 60, %d)\n", 1 + id % 3, id); return;
  case 1: put(w, "v%d = (v%d * 3 + %d) %% 1000\n", v, v, id); return;
  case 2: put(w, "note(%d, v%d, rest(%d))\n", id, v, id % 2); return;
  case 3:
    put(w, "later[%d] = function() v%d = v%d + %d return v%d end\n", id % 4, v, v, id, v);
    return;
  case 4: put(w, "note(%d, later[%d] and later[%d]())\n", id, id % 4, id % 4); return;
  case 5:
    put(w, "local v%d = v%d + %d\n", id, v, id);
    w->names[w->name_count++] = id;
    return;
  case 6: put(w, "for i%d = 1, 2 do note(i%d)\n", id, id); break;
  case 7: put(w, "for _, k%d in ipairs { 5, 6 } do note(k%d)\n", id, id); break;
  case 8: put(w, "if (v%d + %d) %% 2 == 0 then\n", v, id); break;
  case 9: put(w, "do local c%d <close> = closer(%d)\n", id, id); break;
  case 10: put(w, "local n%d = 0 repeat n%d = n%d + 1\n", id, id, id); break;
  case 11: put(w, "local n%d = 0 while n%d < 2 do n%d = n%d + 1\n", id, id, id, id); break;
  case 12: put(w, "pcall(function(...) note(%d, ...)\n", id); break;
  default: put(w, "local function f%d() note(%d)\n", id, id); break;
  }
  write_block(w, seed, depth + 1);
  if (kind == 8) put(w, "else\n"), write_block(w, mix(seed, 3), depth + 1);
  if (kind == 10)
    put(w, "until n%d == 2\n", id);
  else
    put(w, kind == 12 ? "end, %d)\n" : kind == 13 ? "end f%d()\n" : "end -- %d\n", id);
}

static void write_block(writer *w, uint64_t seed, int depth) {
  int scope = w->name_count;
  for (uint64_t i = 0, count = depth ? 2 + seed % 3 : 6; i < count; i++) {
    pad(w, mix(seed, 10 + i));
    write_statement(w, mix(seed, 10 + i), depth);
  }
  w->name_count = scope;
}

static void write_program(const live_game *g, uint64_t seed, uint64_t padding, uint64_t mutation,
                          int comments) {
  static writer state;
  writer *w = &state;
  *w = (writer){seed, padding, mutation, .name_count = 1};
  for (int i = 0; i < comments; i++) put(w, "-- a comment\n");
  put(w, "pool.define('sum', {}) local later, sum = {}\n"
         "local function note(...) for _, n in pairs { ... } do\n"
         "  sum.x = (sum.x * 7 + n) %% 100003 end end\n"
         "local function rest(waits) if waits == 1 then task.wait() end return 1, 2 end\n"
         "local function closer(id)\n"
         "  return setmetatable({}, { __close = function() note(id) end }) end\n"
         "local function pattern(_, v0) while true do\n");
  write_block(w, seed, 0);
  put(w, "task.wait() end end\n"
         "function game.on_start() sum = pool.get('sum')\n"
         "  task.start(pattern, nil, 1) task.start(pattern, nil, 2) end\n"
         "function game.on_update() if game.tick %% 5 == 0 then collectgarbage() end end\n");
  write_script(g, "main.lua", w->text);
}

static void ignore(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user, (void)kind, (void)text, (void)length;
}

static qv_engine *load(const char *path) {
  qv_engine *engine = qv_create(&(qv_desc){.seed = 1,
                                           .args = (const char *[]){"--bot"},
                                           .arg_count = 1,
                                           .log = ignore,
                                           .saves = &NO_SAVES});
  if (qv_load(engine, path) != QV_OK) fail_msg("%s", qv_error(engine));
  return engine;
}

static void expect_same_tick(qv_engine *edited, qv_engine *undisturbed, uint64_t seed) {
  if (qv_tick(edited) != QV_OK) fail_msg("seed %d: %s", (int)seed, qv_error(edited));
  assert_int_equal(qv_tick(undisturbed), QV_OK);
  if (qv_hash(edited) != qv_hash(undisturbed)) fail_msg("seed %d differs", (int)seed);
}

static void reload(qv_engine *engine, uint64_t seed) {
  if (qv_reload(engine) != QV_OK) fail_msg("seed %d: %s", (int)seed, qv_error(engine));
}

// Comments, and then padding too, which moves every register and upvalue about.
static void saves_that_mean_the_same_change_no_hash(void **state) {
  const live_game *g = *state;
  for (uint64_t seed = 1; seed <= rounds(12); seed++) {
    write_program(g, seed, 0, 0, 0);
    qv_engine *edited = load(g->folder), *undisturbed = load(g->folder);
    for (uint64_t tick = 1; tick <= 40; tick++) {
      if (mix(seed, tick) % 6 == 0) {
        write_program(g, seed, seed % 3 ? tick : 0, 0, (int)tick);
        reload(edited, seed);
      }
      expect_same_tick(edited, undisturbed, seed);
    }
    qv_destroy(edited);
    qv_destroy(undisturbed);
  }
}

// Every version is a sound program, and so must be whatever mixture of them is running.
static void random_edits_and_rewinds_break_nothing(void **state) {
  const live_game *g = *state;
  for (uint64_t seed = 1; seed <= rounds(8); seed++) {
    write_program(g, seed, 0, 0, 0);
    qv_engine *engine = load(g->folder);
    qv_history *history = qv_history_create(engine, 1 << 26);
    for (uint64_t step = 1; step <= 40; step++) {
      assert_int_equal(qv_history_push(history), QV_OK);
      uint64_t choice = mix(seed, step), now = qv_get_stats(engine)->ticks;
      if (choice % 5 == 0) {
        write_program(g, seed, step % 2 ? step : 0, step % 4, 0);
        reload(engine, seed);
        if (choice % 3 == 0) continue;
      }
      if (choice % 11 == 0) assert_int_equal(qv_history_seek(history, now - now / 3), QV_OK);
      if (qv_tick(engine) != QV_OK) fail_msg("seed %d: %s", (int)seed, qv_error(engine));
    }
    qv_history_destroy(history);
    qv_destroy(engine);
  }
}

static const char *prefix;

static int prefix_script(const char *path, const struct stat *about, int kind, struct FTW *where) {
  static char text[1 << 16];
  (void)about, (void)where;
  if (kind != FTW_F || !strstr(path, ".lua")) return 0;
  FILE *file = fopen(path, "r+");
  size_t size = fread(text, 1, sizeof text, file);
  rewind(file);
  fputs(prefix, file);
  fwrite(text, 1, size, file);
  return fclose(file);
}

// An empty block is no comment, so it takes each file through a whole reload.
static void idle_saves_change_no_hash_in_the_bundled_games(void **state) {
  const live_game *g = *state;
  static const char *const games[] = {"dodge", "boss", "survivors", "crypt"};
  for (uint64_t seed = 0; seed < rounds(4); seed++) {
    char command[1024];
    snprintf(command, sizeof command, "cp -r '%s/scripts/%s/.' %s", QUIVER_SOURCE_DIR,
             games[seed % 4], g->folder);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
    qv_engine *edited = load(g->folder), *undisturbed = load(g->folder);
    for (uint64_t tick = 0; tick < 480; tick++) {
      if (tick < 360 && tick % 120 == mix(seed, tick / 120) % 120) {
        prefix = tick / 120 == 1 ? "do end\n" : "-- a comment\n";
        assert_int_equal(nftw(g->folder, prefix_script, 8, FTW_PHYS), 0);
        reload(edited, seed);
      }
      expect_same_tick(edited, undisturbed, seed);
    }
    qv_destroy(edited);
    qv_destroy(undisturbed);
  }
}

// One task never wakes, so it holds the first version throughout.
static void a_thousand_edits_to_running_code_leave_memory_flat(void **state) {
  live_game *g = *state;
  uint64_t early = 0;
  for (int i = 0; i < 1000; i++) {
    char source[512], expected[32];
    snprintf(source, sizeof source,
             "function game.on_start() local spare = {}\n"
             "task.start(function() task.wait(1e9) print(%d) end)\n"
             "task.every(1e9, function() print(%s) end)\n"
             "task.start(function() local n = 0 while true do\n"
             "  n = n + 1 task.wait() print(%d, n) end end) end",
             i, i % 2 ? "0" : "spare", i);
    write_script(g, "main.lua", source);
    expect_ok(g, i ? qv_reload(g->engine) : qv_load(g->engine, g->folder));
    if (i == 20) early = qv_get_stats(g->engine)->state_bytes;
    if (i == 998) assert_in_range(qv_get_stats(g->engine)->state_bytes, 0, early + 4096);
    snprintf(expected, sizeof expected, "%d %d", i, i + 1);
    assert_string_equal(next_output(g), expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(saves_that_mean_the_same_change_no_hash),
      LIVE_TEST(random_edits_and_rewinds_break_nothing),
      LIVE_TEST(idle_saves_change_no_hash_in_the_bundled_games),
      LIVE_TEST(a_thousand_edits_to_running_code_leave_memory_flat),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
