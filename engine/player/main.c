// The quiver command: an ordinary host of the public headers.
#include "player/new.h"
#include "player/options.h"
#include "player/pack.h"
#include "player/run.h"

#include <quiver/engine.h>

#include <stdio.h>

int main(int argc, char **argv) {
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
