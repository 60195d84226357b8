// The quiver command: an ordinary host of the public headers.
#include "platform/process.h"
#include "player/commands.h"

#include <quiver/engine.h>

int main(int argc, char **argv) {
  process_prepare();
  options given;
  if (!options_parse(&given, argc, (const char *const *)argv)) return STATUS_USAGE;
  if (given.help)
    options_print_help();
  else if (given.version)
    printf("quiver %s\n", qv_version());
  else if (given.command == COMMAND_NEW)
    return new_game(given.game);
  else if (given.command == COMMAND_PACK)
    return pack_game(&given);
  else
    return run_game(&given);
  return STATUS_OK;
}
