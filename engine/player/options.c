#include "player/options.h"

#include "base/text.h"
#include "platform/child.h"
#include "platform/files.h"
#include "platform/process.h"
#include "player/bundled.h"
#include "player/executable.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum option_kind { FLAG, NUMBER, TEXT } option_kind; // bool, int64_t, const char *

typedef struct option {
  const char *name, *value_name;
  option_kind kind;
  size_t member;
  const char *help;
} option;

#define MEMBER(name) offsetof(options, name)
static const option OPTIONS[] = {
    {"--headless", "", FLAG, MEMBER(headless), "no window; tick as fast as possible"},
    {"--no-draw", "", FLAG, MEMBER(no_draw), "without a window: skip on_draw and the draw list"},
    {"--watch", "", FLAG, MEMBER(watch), "reload on save, and rewind; default in a window"},
    {"--no-watch", "", FLAG, MEMBER(no_watch), "do not; a script error ends the run"},
    {"--ticks", "N", NUMBER, MEMBER(ticks), "stop after N ticks, paused ones included"},
    {"--seed", "N", NUMBER, MEMBER(seed), "seed the random stream (default: a fresh seed)"},
    {"--seeds", "A-B", TEXT, MEMBER(seeds), "play each seed headless, and sum up game.report"},
    {"--jobs", "N", NUMBER, MEMBER(jobs), "with --seeds: N at a time (default: one per core)"},
    {"--no-saves", "", FLAG, MEMBER(no_saves), "start with no saves, and keep none afterwards"},
    {"--screenshot", "F.png", TEXT, MEMBER(screenshot), "save the last frame; works headless"},
    {"--stats", "F.json", TEXT, MEMBER(stats), "write figures at exit; - is standard output"},
    {"--record", "F", TEXT, MEMBER(record), "write a replay of this run"},
    {"--replay", "F", TEXT, MEMBER(replay), "play a replay, and check every tick against it"},
    {"--vector-width", "N", NUMBER, MEMBER(vector_width), "use at most 4, 8 or 16 floats at once"},
    {"--dev-keys", "", FLAG, MEMBER(dev_keys), "let F1, F2 and F3 work in a shipped game"},
    {"--only", "TEXT", TEXT, MEMBER(only), "for test: those with TEXT in their name or file"},
    {"--from", "GAME", TEXT, MEMBER(from), "for new: copy " BUNDLED_NAMES},
    {"-o", "FILE", TEXT, MEMBER(output), "for pack: NAME.exe, .html, .zip, or else for Linux"},
    {"--target", "T", TEXT, MEMBER(target_name), "for pack: linux, windows or web"},
    {"--fonts", "F", TEXT, MEMBER(fonts), "for the web: all or basic (default: as needed)"},
    {"--memory", "MIB", NUMBER, MEMBER(memory), "for the web: the game's memory (default: 256)"},
    {"--licences", "", FLAG, MEMBER(licences), "show the licences of what this program holds"},
    {"--help", "", FLAG, MEMBER(help), "show this text"},
    {"--version", "", FLAG, MEMBER(version), "show the version"},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

enum { LEAST_MEMORY_MIB = 32, MOST_MEMORY_MIB = 1024, MOST_SEEDS = 10000000 };

static command_kind command_of(const option *row) {
  if (row->member == MEMBER(only)) return COMMAND_TEST;
  if (row->member == MEMBER(from)) return COMMAND_NEW;
  return row->member >= MEMBER(output) ? COMMAND_PACK : COMMAND_RUN;
}

void options_print_help(void) {
  bool packed = executable_is_packed();
  if (packed)
    printf("usage: %s [options] [-- ARGS]\n", process_name());
  else
    puts(
        "usage: quiver [options] [-- ARGS]            play the bundled dodge game\n"
        "       quiver run GAME [options] [-- ARGS]   play a folder with main.lua, a .lua file or "
        "a zip\n"
        "       quiver test GAME [options] [-- ARGS]  run the tests in GAME/tests\n"
        "       quiver new DIR [--from GAME]          make a game, with editor completion\n"
        "       quiver pack GAME -o FILE              make one file for Windows, Linux or the web");
  puts("\noptions:");
  for (const option *row = OPTIONS; row < OPTIONS + OPTION_COUNT; row++)
    if (!packed || command_of(row) == COMMAND_RUN)
      printf("  %s %-*s %s\n", row->name, 19 - (int)strlen(row->name), row->value_name, row->help);
  printf(
      "\nARGS reach the game as game.args. %sF11 switches fullscreen.\n"
      "Exit status: 0, or the code given to game.quit; 1 if the game failed; 2 for wrong usage.\n",
      packed ? "" : "F1 lists the function keys; ");
}

PRINTF_LIKE(1) static bool wrong_usage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("quiver: ", stderr);
  vfprintf(stderr, format, arguments);
  fprintf(stderr, "\nSee '%s --help'.\n", executable_is_packed() ? process_name() : "quiver");
  va_end(arguments);
  return false;
}

static const option *find_option(const char *name, size_t length) {
  for (const option *row = OPTIONS; row < OPTIONS + OPTION_COUNT; row++)
    if (strlen(row->name) == length && memcmp(row->name, name, length) == 0) return row;
  return NULL;
}

static bool parse_number(const char *name, const char *text, int64_t *number) {
  char *end;
  errno = 0;
  *number = strtoll(text, &end, 10);
  if (isdigit((unsigned char)*text) && !*end && !errno) return true;
  return wrong_usage("%s needs a whole number from 0 to %" PRId64 ", not '%s'", name, INT64_MAX,
                     text);
}

// Reads "--name", "--name=value" or "--name value", and leaves `at` on the last word used.
static bool parse_option(options *parsed, const char *const *argv, int *at, const option **found) {
  const char *word = argv[*at];
  if (strcmp(word, "-h") == 0) word = "--help";
  if (strcmp(word, "--licenses") == 0) word = "--licences";
  size_t length = strcspn(word, "=");
  const option *row = *found = find_option(word, length);
  if (!row) return wrong_usage("unknown option '%s'; the game's own arguments go after --", word);

  void *member = (char *)parsed + row->member;
  const char *value = word[length] ? word + length + 1 : NULL;
  if (row->kind == FLAG) {
    *(bool *)member = true;
    return !value || wrong_usage("%s takes no value", row->name);
  }
  if (!value && argv[*at + 1] && strncmp(argv[*at + 1], "--", 2) != 0) value = argv[++*at];
  if (!value || !*value)
    return wrong_usage("%s needs a value: %s %s", row->name, row->name, row->value_name);
  if (row->kind == NUMBER) return parse_number(row->name, value, member);
  *(const char **)member = value;
  return true;
}

// A name with no extension, such as /dev/stdout, promises no format.
static bool suits_png(const char *path) {
  return !strchr(path_leaf(path), '.') || has_extension(path, ".png");
}

static target_kind target_of(const char *output) {
  if (has_extension(output, ".zip")) return TARGET_ZIP;
  if (has_extension(output, ".html") || has_extension(output, ".htm")) return TARGET_WEB;
  return has_extension(output, ".exe") ? TARGET_WINDOWS : TARGET_LINUX;
}

static bool choose_target(options *parsed) {
  static const char *const names[][2] = {
      [TARGET_LINUX] = {"linux", "does not end in .exe, .html or .zip"},
      [TARGET_WINDOWS] = {"windows", "ends in .exe"},
      [TARGET_WEB] = {"web", "ends in .html, or in .zip for itch.io"}};
  target_kind implied = parsed->target = target_of(parsed->output);
  if (!parsed->target_name) return true;
  for (parsed->target = TARGET_LINUX; parsed->target <= TARGET_WEB; parsed->target++) {
    const char *const *name = names[parsed->target];
    if (strcmp(parsed->target_name, name[0]) != 0) continue;
    return implied == parsed->target || (implied == TARGET_ZIP && parsed->target == TARGET_WEB) ||
           wrong_usage("--target %s needs a name that %s, not '%s'", name[0], name[1],
                       parsed->output);
  }
  return wrong_usage("--target must be linux, windows or web, not '%s'", parsed->target_name);
}

static bool check_web_options(const options *parsed) {
  bool has_memory = parsed->memory != NOT_GIVEN;
  if ((parsed->fonts || has_memory) && parsed->target != TARGET_WEB)
    return wrong_usage("--fonts and --memory are only for the web");
  if (parsed->fonts && strcmp(parsed->fonts, "all") != 0 && strcmp(parsed->fonts, "basic") != 0)
    return wrong_usage("--fonts must be all or basic, not '%s'", parsed->fonts);
  if (has_memory && (parsed->memory < LEAST_MEMORY_MIB || parsed->memory > MOST_MEMORY_MIB))
    return wrong_usage("--memory must be from %d to %d", LEAST_MEMORY_MIB, MOST_MEMORY_MIB);
  return true;
}

static bool check_making(options *parsed, bool has_run_options) {
  bool complete = parsed->game && *parsed->game && !has_run_options;
  if (parsed->from && strcmp(parsed->from, "prism") == 0) parsed->from = "boss"; // its title
  if (parsed->from && !bundled_game(parsed->from, (qv_file[MAX_BUNDLED_FILES]){0}))
    return wrong_usage("--from must be " BUNDLED_NAMES ", not '%s'", parsed->from);
  if (parsed->command == COMMAND_NEW)
    return complete || wrong_usage("new takes one folder: quiver new DIR");
  if (!complete || !parsed->output)
    return wrong_usage("pack takes a game and a file to write: quiver pack GAME -o FILE");
  return choose_target(parsed) && check_web_options(parsed);
}

static command_kind command_named(const char *word) {
  if (word && strcmp(word, "test") == 0) return COMMAND_TEST;
  if (word && strcmp(word, "new") == 0) return COMMAND_NEW;
  return word && strcmp(word, "pack") == 0 ? COMMAND_PACK : COMMAND_RUN;
}

// A zip is a finished game, with nothing to edit.
static bool is_editable(const char *game) {
  return has_extension(game, ".lua") || file_look(game, NULL) == FILE_FOLDER;
}

// Gives one of the options that suit only a single run, if any was given.
static const char *single_run_option(const options *parsed) {
  if (parsed->watch) return "--watch";
  if (parsed->screenshot) return "--screenshot";
  if (parsed->record) return "--record";
  return parsed->replay ? "--replay" : NULL;
}

static bool take_seed(const char **at, int64_t *seed) {
  if (!isdigit((unsigned char)**at)) return false;
  errno = 0;
  *seed = strtoll(*at, (char **)at, 10);
  return !errno;
}

static bool check_batch(options *parsed) {
  const char *at = parsed->seeds;
  bool valid = take_seed(&at, &parsed->first_seed);
  parsed->last_seed = parsed->first_seed;
  if (valid && *at == '-') {
    at++;
    valid = take_seed(&at, &parsed->last_seed);
  }
  if (!valid || *at || parsed->last_seed < parsed->first_seed)
    return wrong_usage("--seeds needs a rising range of whole numbers, such as 1-200, not '%s'",
                       parsed->seeds);
  if (parsed->last_seed - parsed->first_seed >= MOST_SEEDS)
    return wrong_usage("--seeds takes at most %d seeds", MOST_SEEDS);
  if (parsed->jobs == 0 || parsed->jobs > MAX_CHILDREN)
    return wrong_usage("--jobs must be from 1 to %d", MAX_CHILDREN);
  const char *unfit = parsed->seed != NOT_GIVEN ? "--seed" : single_run_option(parsed);
  parsed->headless = true;
  return !unfit || wrong_usage("give --seeds or %s, not both", unfit);
}

static bool check_testing(options *parsed) {
  const char *unfit = parsed->seeds   ? "--seeds"
                      : parsed->stats ? "--stats"
                                      : single_run_option(parsed);
  if (unfit) return wrong_usage("%s is only for 'quiver run'", unfit);
  parsed->headless = true;
  return (parsed->game && *parsed->game) ||
         wrong_usage("test needs a game's folder: quiver test GAME");
}

static bool check_together(const options *parsed, const char *command) {
  if (command && strcmp(command, "run") != 0 && parsed->command != COMMAND_TEST)
    return wrong_usage("unknown command '%s'; to play a game, use 'quiver run GAME'", command);
  if (command && !parsed->game)
    return wrong_usage("run needs a GAME: a folder with main.lua, a .lua file or a zip");
  if (parsed->watch && parsed->no_watch) return wrong_usage("give --watch or --no-watch, not both");
  if (parsed->no_draw && !parsed->headless) return wrong_usage("--no-draw needs --headless");
  if (parsed->screenshot && !suits_png(parsed->screenshot))
    return wrong_usage("--screenshot writes a PNG, so needs a .png name, not '%s'",
                       parsed->screenshot);
  if (parsed->replay && (parsed->seed != NOT_GIVEN || parsed->arg_count))
    return wrong_usage("--replay takes no --seed or ARGS: it uses those that were recorded");
  if (parsed->replay && parsed->record) return wrong_usage("give --record or --replay, not both");
  if (parsed->record && strcmp(parsed->record, "-") == 0)
    return wrong_usage("--record needs a file, not standard output");
  int64_t width = parsed->vector_width;
  if (width != NOT_GIVEN && width != 4 && width != 8 && width != 16)
    return wrong_usage("--vector-width must be 4, 8 or 16, not %" PRId64, width);
  return true;
}

bool options_parse(options *parsed, const char *const *argv) {
  *parsed = (options){.ticks = NOT_GIVEN,
                      .seed = NOT_GIVEN,
                      .vector_width = NOT_GIVEN,
                      .jobs = NOT_GIVEN,
                      .memory = NOT_GIVEN};
  const char *command = NULL, *pack_option = NULL;
  bool has_run_options = false;
  for (int at = 1; argv[at]; at++) {
    const char *word = argv[at];
    if (strcmp(word, "--") == 0) {
      has_run_options = true;
      parsed->args = argv + at + 1;
      while (parsed->args[parsed->arg_count]) parsed->arg_count++;
      break;
    }
    if (word[0] == '-') {
      const option *row;
      if (!parse_option(parsed, argv, &at, &row)) return false;
      if (command_of(row) == COMMAND_PACK) pack_option = row->name;
      has_run_options |= command_of(row) == COMMAND_RUN;
    } else if (!command && !executable_is_packed()) {
      command = word;
    } else if (command && !parsed->game) {
      parsed->game = word;
    } else {
      return wrong_usage("unexpected '%s'; the game's own arguments go after --", word);
    }
  }
  if (parsed->help || parsed->version || parsed->licences) return true;
  parsed->command = command_named(command);
  if (pack_option && parsed->command != COMMAND_PACK)
    return wrong_usage("%s is only for 'quiver pack'", pack_option);
  if (parsed->from && parsed->command != COMMAND_NEW)
    return wrong_usage("--from is only for 'quiver new'");
  if (parsed->only && parsed->command != COMMAND_TEST)
    return wrong_usage("--only is only for 'quiver test'");
  if (parsed->command == COMMAND_NEW || parsed->command == COMMAND_PACK)
    return check_making(parsed, has_run_options);
  if (parsed->jobs != NOT_GIVEN && !parsed->seeds) return wrong_usage("--jobs needs --seeds");
  if (parsed->command == COMMAND_TEST && !check_testing(parsed)) return false;
  if (parsed->seeds && !check_batch(parsed)) return false;
  if (parsed->game && is_editable(parsed->game) && !parsed->headless && !parsed->replay &&
      !parsed->no_watch)
    parsed->watch = true;
  return check_together(parsed, command);
}

qv_desc options_desc(const options *given, uint64_t default_seed) {
  return (qv_desc){.seed = given->seed == NOT_GIVEN ? default_seed : (uint64_t)given->seed,
                   .args = given->args,
                   .arg_count = given->arg_count,
                   .vector_width = given->vector_width == NOT_GIVEN ? 0 : (int)given->vector_width,
                   .never_reloads = !given->watch};
}
