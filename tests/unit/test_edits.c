// Edits take effect in running code, or are named in a notice. The cases are in edits/:
//
//   === NAME            begins one; its main.lua follows
//   <<FIRST|SECOND>>    what stands there in each version of the file
//   --- FILE            begins another file
//   --@ 3 3             ticks to run with each version; this is the default
//   --> OUTPUT          of the last save and the ticks after it, with | between lines
//
// A notice shows as "!LINE WORDS", and a tick that fails as "error at LINE".
#include "live_game.h"

enum { MOST_VERSIONS = 4 };

typedef struct edit_case {
  char name[128], source[2048], expected[256];
  int ticks[MOST_VERSIONS], versions;
  bool is_task;
} edit_case;

// `prefix` goes before each file's first line.
static void write_version(const live_game *g, const edit_case *c, int version, const char *prefix) {
  char text[4096], name[64] = "main.lua";
  int length = snprintf(text, sizeof text, "%s%s", prefix,
                        c->is_task ? "function game.on_start() task.start(function() " : "");
  int choice = -1;
  for (const char *at = c->source;; at++) {
    if (!*at || strncmp(at, "--- ", 4) == 0) {
      snprintf(text + length, 16, "%s", c->is_task ? "end) end" : "");
      write_script(g, name, text);
      if (!*at) return;
      snprintf(name, sizeof name, "%.*s", (int)strcspn(at + 4, "\n"), at + 4);
      at = strchr(at, '\n');
      length = snprintf(text, sizeof text, "%s", prefix);
    } else if (strncmp(at, choice < 0 ? "<<" : ">>", 2) == 0) {
      choice = choice < 0 ? 0 : -1;
      at++;
    } else if (choice >= 0 && *at == '|') {
      choice++;
    } else if (choice < 0 || choice == version) {
      text[length++] = *at;
    }
  }
}

static int line_in(const char *message) {
  return (int)strtol(strstr(message, ".lua:") + strlen(".lua:"), NULL, 10);
}

static void abridge(void *user, qv_log_kind kind, const char *text, size_t length) {
  static const char *const gists[] = {"already run", "cannot take", "cannot reach", "removed"};
  char line[512];
  snprintf(line, sizeof line, "%.*s", (int)length, text);
  for (size_t i = 0; kind == QV_LOG_WARNING && i < sizeof gists / sizeof *gists; i++)
    if (strstr(line, gists[i])) snprintf(line, sizeof line, "!%d %s", line_in(line), gists[i]);
  keep_line(user, kind, line, strlen(line));
}

// As under --watch, a tick that fails is taken back.
static void play(live_game *g, int ticks) {
  for (bool failed = false; ticks-- && !failed;) {
    qv_snapshot *before = qv_snapshot_save(g->engine);
    if ((failed = qv_tick(g->engine) != QV_OK)) {
      char line[32];
      snprintf(line, sizeof line, "error at %d", line_in(qv_error(g->engine)));
      keep_line(g, QV_LOG_PRINT, line, strlen(line));
      qv_snapshot_restore(g->engine, before);
    }
    qv_snapshot_free(before);
  }
}

static live_game *begin(void **state, const edit_case *c) {
  assert_int_equal(open_live_game(state), 0);
  live_game *g = *state;
  qv_destroy(g->engine);
  g->engine = qv_create(&(qv_desc){.log = abridge, .user = g, .save_folder = g->folder});
  write_version(g, c, 0, "");
  expect_ok(g, qv_load(g->engine, g->folder));
  return g;
}

static bool ends_with(void **state, const edit_case *c, const char *how, const char *expected) {
  const live_game *g = *state;
  bool same = strcmp(g->output, expected) == 0;
  if (!same) print_error("%s (%s): '%s', not '%s'\n", c->name, how, g->output, expected);
  assert_int_equal(close_live_game(state), 0);
  return same;
}

// With `rewinds`, the last save comes later, and the game is then taken back to meet it.
static bool takes_the_edit(void **state, const edit_case *c, bool rewinds) {
  live_game *g = begin(state, c);
  for (int version = 1; version < c->versions; version++) {
    play(g, c->ticks[version - 1]);
    qv_snapshot *then = rewinds && version == c->versions - 1 ? qv_snapshot_save(g->engine) : NULL;
    if (then) play(g, 2);
    g->output[0] = '\0';
    write_version(g, c, version, "");
    expect_ok(g, qv_reload(g->engine));
    if (then) g->output[0] = '\0', qv_snapshot_restore(g->engine, then);
    qv_snapshot_free(then);
  }
  play(g, c->ticks[c->versions - 1]);
  return ends_with(state, c, rewinds ? "after a rewind" : "edited", c->expected);
}

// A comment only renumbers lines, while an empty block takes everything through a whole reload.
static bool ignores_idle_saves(void **state, const edit_case *c) {
  enum { TICKS = 6 };
  if (strstr(c->source, "on_reload")) return true;
  live_game *g = begin(state, c);
  for (int tick = 0; tick < TICKS; tick++) play(g, 1);
  char undisturbed[sizeof g->output];
  snprintf(undisturbed, sizeof undisturbed, "%s", g->output);
  assert_int_equal(close_live_game(state), 0);
  g = begin(state, c);
  for (int tick = 0; tick < TICKS; tick++) {
    write_version(g, c, 0, (const char *[]){"", "do end ", "--[[a]] do end "}[tick / 2]);
    expect_ok(g, qv_reload(g->engine));
    play(g, 1);
  }
  return ends_with(state, c, "idle saves", undisturbed);
}

static void check_cases(void **state, const char *name, bool are_tasks, int least) {
  char path[512], line[512];
  snprintf(path, sizeof path, QUIVER_SOURCE_DIR "/tests/unit/edits/%s", name);
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  int passed = 0, count = 0;
  for (edit_case c = {0}; fgets(line, sizeof line, file);) {
    int length = (int)strlen(line) - 5;
    if (strncmp(line, "=== ", 4) == 0) {
      c = (edit_case){.ticks = {3, 3}, .versions = 2, .is_task = are_tasks};
      snprintf(c.name, sizeof c.name, "%.*s", length, line + 4);
    } else if (strncmp(line, "--@ ", 4) == 0) {
      c.versions = 0;
      for (char *at = line + 3; *at == ' ';) c.ticks[c.versions++] = (int)strtol(at, &at, 10);
    } else if (strncmp(line, "--> ", 4) == 0) {
      snprintf(c.expected, sizeof c.expected, "%.*s", length, line + 4);
      count++;
      passed += takes_the_edit(state, &c, false) && takes_the_edit(state, &c, true) &&
                ignores_idle_saves(state, &c);
    } else {
      size_t used = strlen(c.source);
      snprintf(c.source + used, sizeof c.source - used, "%s", line);
    }
  }
  fclose(file);
  assert_int_equal(passed, count);
  assert_true(count >= least);
}

static void edits_to_waiting_tasks(void **state) { check_cases(state, "calls.txt", true, 60); }
static void edits_to_whole_games(void **state) { check_cases(state, "games.txt", false, 40); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(edits_to_waiting_tasks),
      cmocka_unit_test(edits_to_whole_games),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
