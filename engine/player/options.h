// The command line.
#pragma once

#include <quiver/engine.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

// For a number that the command line left out.
enum { NOT_GIVEN = -1 };

// How long a test, or a seed of a batch, may last without --ticks.
enum { HOUR_OF_TICKS = 60 * 60 * QV_TICK_RATE };

typedef enum command_kind { COMMAND_RUN, COMMAND_TEST, COMMAND_NEW, COMMAND_PACK } command_kind;

typedef enum target_kind { TARGET_ZIP, TARGET_LINUX, TARGET_WINDOWS, TARGET_WEB } target_kind;

// Its strings point into argv.
typedef struct options {
  command_kind command;
  const char *game; // NULL for the bundled or packed one
  const char *screenshot, *stats;
  const char *record, *replay;
  const char *const *args;
  int arg_count;
  int64_t ticks, seed, vector_width;
  bool watch; // with the default applied
  bool no_watch, headless, no_draw, no_saves, dev_keys, help, version, licences;
  const char *seeds; // for a batch
  int64_t first_seed, last_seed, jobs;
  const char *only; // for test
  const char *from; // for new
  // For pack. The target has its default applied.
  const char *output, *target_name, *fonts;
  target_kind target;
  int64_t memory;
} options;

// Returns false after saying on standard error what is wrong.
bool options_parse(options *parsed, const char *const *argv);

// The seed, the arguments and the vector width, and whether the game can be reloaded.
qv_desc options_desc(const options *given, uint64_t default_seed);

void options_print_help(void);
