// The quiver command: an ordinary host of the public headers.
#include "platform/process.h"
#include "player/commands.h"

#include <quiver/engine.h>

extern const qv_file notice_files[];

int main(int argc, char **argv) {
  (void)argc;
  options given;
  if (!options_parse(&given, process_prepare(argv))) return STATUS_USAGE;
  if (given.help)
    options_print_help();
  else if (given.version)
    printf("quiver %s\n", qv_version());
  else if (given.licences)
    fputs(notice_files->data, stdout);
  else if (given.command == COMMAND_NEW)
    return new_game(&given);
  else if (given.command == COMMAND_PACK)
    return pack_game(&given);
  else if (given.command == COMMAND_TEST)
    return test_game(&given);
  else if (given.seeds)
    return run_batch(&given);
  else
    return run_game(&given);
  return STATUS_OK;
}
