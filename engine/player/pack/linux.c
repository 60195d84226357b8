#include "player/pack/targets.h"

#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

#define PLAYER "linux/quiver"

bool ship_for_linux(const shipment *job) {
  char path[MAX_PATH_BYTES];
  bool everyday = !find_player(PLAYER, path) && strcmp(PROCESS_SYSTEM, "linux") == 0;
  file_copy player;
  bool ok = (everyday ? file_copy_read(&player, process_file()) : read_player(PLAYER, &player)) &&
            check_version(&player, "linux") && write_executable(job, &player);
  free(player.bytes);
  if (!ok) return false;
  fputs("It needs an OpenGL driver, and ", stdout);
  if (everyday) {
    process_print_needs();
    puts("For a game that starts on any Linux, run `./dev players linux` and pack again.");
  } else {
    puts("Linux on x86-64 with glibc 2.28 or later.");
  }
  return true;
}
