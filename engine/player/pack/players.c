#include "player/pack/targets.h"

#include "base/text.h"
#include "platform/process.h"

// Beside the program in a build folder or on Windows, and under an installed prefix.
static const char *const PLACES[] = {"players", "../lib/quiver/players"};

static bool is_in(const char *folder, const char *place, const char *name,
                  char path[MAX_PATH_BYTES]) {
  return snprintf(path, MAX_PATH_BYTES, "%s%s/%s", folder, place, name) < MAX_PATH_BYTES &&
         file_look(path, NULL) == FILE_PLAIN;
}

bool find_player(const char *name, char path[MAX_PATH_BYTES]) {
  char folder[MAX_PATH_BYTES];
  if (process_variable("QUIVER_PLAYERS", folder)) return is_in(folder, "", name, path);
  if (!path_resolve(process_file(), folder)) return false;
  folder[path_leaf(folder) - folder] = '\0';
  return is_in(folder, PLACES[0], name, path) || is_in(folder, PLACES[1], name, path);
}

static bool advise_building(const char *name, const char *trouble) {
  int length = (int)strcspn(name, "/");
  fprintf(stderr,
          "quiver: the runner for %.*s %s. In Quiver's source folder, run this, and then install "
          "again if you had installed:\n  ./dev players %.*s\n",
          length, name, trouble, length, name);
  return false;
}

bool read_player(const char *name, file_copy *file) {
  char path[MAX_PATH_BYTES];
  *file = (file_copy){0};
  return find_player(name, path) ? file_copy_read(file, path) : advise_building(name, "is missing");
}

bool check_version(const file_copy *player, const char *target) {
  return bytes_find(player->bytes, player->size, PLAYER_STAMP, strlen(PLAYER_STAMP)) ||
         advise_building(target, "is damaged, or of another version of Quiver");
}
