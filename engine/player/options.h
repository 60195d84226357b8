// The command line.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

// For a number that the command line left out.
enum { NOT_GIVEN = -1 };

typedef enum command_kind { COMMAND_RUN, COMMAND_NEW, COMMAND_PACK } command_kind;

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
  bool no_watch, headless, no_draw, dev_keys, help, version, licences;
  const char *from; // for new
  // For pack. The target has its default applied.
  const char *output, *target_name, *fonts;
  target_kind target;
  int64_t memory;
} options;

// Returns false after saying on standard error what is wrong.
bool options_parse(options *parsed, const char *const *argv);

void options_print_help(void);
