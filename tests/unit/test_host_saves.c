// Saves that a host keeps through qv_saves.
#include "hosting.h"
#include "live_game.h"

// It has room for one save.
typedef struct shelf {
  char name[65], bytes[256];
  size_t size;
  bool broken;
} shelf;

static bool read_save(void *user, const char *game, const char *name, const void **bytes,
                      size_t *size) {
  const shelf *s = user;
  assert_string_equal(game, "kept");
  if (strcmp(name, s->name) == 0) *bytes = s->bytes, *size = s->size;
  return !s->broken;
}

static bool write_save(void *user, const char *game, const char *name, const void *bytes,
                       size_t size) {
  shelf *s = user;
  assert_string_equal(game, "kept");
  if (s->broken || size > sizeof s->bytes) return false;
  snprintf(s->name, sizeof s->name, "%s", name);
  memcpy(s->bytes, bytes, s->size = size);
  return true;
}

static bool erase_save(void *user, const char *game, const char *name) {
  shelf *s = user;
  assert_string_equal(game, "kept");
  if (!s->broken && strcmp(name, s->name) == 0) s->name[0] = '\0';
  return !s->broken;
}

static const char *save_name_at(void *user, const char *game, size_t index) {
  assert_string_equal(game, "kept");
  const char *names[] = {"../no", "two\nlines", ((const shelf *)user)->name, "a", NULL};
  return names[index];
}

static qv_saves saves_on(shelf *s) {
  return (qv_saves){read_save, write_save, erase_save, save_name_at, .user = s};
}

// Replaces the fixture's engine. Each event of the game runs its argument.
static void start_keeping(live_game *g, qv_desc desc) {
  qv_destroy(g->engine);
  desc.log = keep_line, desc.user = g, desc.save_folder = g->folder;
  g->engine = qv_create(&desc);
  start_with(g, "game.config { id = 'kept' } first = save.read('slot')\n"
                "event.on('run', function(code) load(code)() end)\n"
                "function game.on_update() math.randomseed(first[1]) end");
}

static const char *output_of(live_game *g, const char *code) {
  g->output[0] = '\0';
  OK(g->engine, qv_emit(g->engine, "run", (qv_value[]){qv_string(code)}, 1));
  return g->output;
}

static void expect_no_folder(const live_game *g) {
  char path[128];
  snprintf(path, sizeof path, "%s/kept", g->folder);
  assert_int_equal(stat(path, &(struct stat){0}), -1);
}

static void saves_go_to_the_host_and_to_no_file(void **state) {
  live_game *g = *state;
  shelf s = {0};
  qv_saves saves = saves_on(&s);
  start_keeping(g, (qv_desc){.saves = &saves});
  saves = (qv_saves){0}; // the engine has its own copy
  assert_string_equal(output_of(g, "print(first, save.write('slot', { 7 }))"), "nil true");
  assert_memory_equal(s.bytes, "quiver save 1", 13);
  assert_string_equal(output_of(g, "print(table.unpack(save.list()))"), "a slot");
  for (int i = 0; i < 2; i++) OK(g->engine, qv_reset(g->engine, 1));
  assert_string_equal(output_of(g, "print(first[1], save.delete('slot'))"), "7 true");
  OK(g->engine, qv_reset(g->engine, 1));
  assert_string_equal(output_of(g, "print(first)"), "nil");
  expect_no_folder(g);
}

static void with_no_functions_nothing_is_kept(void **state) {
  live_game *g = *state;
  start_keeping(g, (qv_desc){.saves = &(qv_saves){0}});
  const char *code = "print(save.write('a', {}), save.read('a'), #save.list(), save.delete('a'))";
  assert_string_equal(output_of(g, code), "true nil 0 true");
  expect_no_folder(g);
  assert_null(qv_create(&(qv_desc){.saves = &(qv_saves){.reserved[7] = 1}}));
}

static void expect_refusal(live_game *g, const char *call, const char *message) {
  char code[128];
  snprintf(code, sizeof code, "local ok, why = %s assert(ok == nil and why)", call);
  if (!strstr(output_of(g, code), message)) fail_msg("the warning is: %s", g->output);
}

static void a_failure_is_the_scripts_to_handle(void **state) {
  live_game *g = *state;
  shelf s = {.name = "junk", .bytes = "nonsense", .size = 8};
  qv_saves saves = saves_on(&s);
  start_keeping(g, (qv_desc){.saves = &saves});
  expect_refusal(g, "save.read('junk')", "cannot read save 'junk'");
  s.size = SIZE_MAX;
  expect_refusal(g, "save.read('junk')", "larger than a save can be");
  s.broken = true;
  expect_refusal(g, "save.read('a')", "cannot read save 'a': the host reported a failure");
  expect_refusal(g, "save.write('a', {})", "cannot write save 'a': the host reported a failure");
  expect_refusal(g, "save.delete('a')", "cannot delete save 'a': the host reported a failure");
}

static void a_replay_holds_what_the_host_gave(void **state) {
  live_game *g = *state;
  shelf s = {0};
  qv_saves saves = saves_on(&s);
  start_keeping(g, (qv_desc){.saves = &saves});
  output_of(g, "save.write('slot', { 7 })");
  recording made = {0};
  start_keeping(g, (qv_desc){.saves = &saves, .record = keep_recording, .record_user = &made});
  run_ticks(g, 1);
  uint64_t hash = qv_hash(g->engine);
  OK(g->engine, qv_record_end(g->engine));

  s.broken = true;
  qv_replay *replay = qv_replay_open(made.bytes, made.size, NULL, 0);
  start_keeping(g, (qv_desc){.saves = &saves, .replay = replay});
  run_ticks(g, 1);
  assert_int_equal(qv_hash(g->engine), hash);
  qv_destroy(g->engine);
  g->engine = NULL;
  qv_replay_free(replay);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(saves_go_to_the_host_and_to_no_file), LIVE_TEST(with_no_functions_nothing_is_kept),
      LIVE_TEST(a_failure_is_the_scripts_to_handle), LIVE_TEST(a_replay_holds_what_the_host_gave)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
