#include "player/executable.h"

#include "base/text.h"
#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>

typedef struct zip_place {
  char tag[32];
  uint64_t offset, size;
} zip_place;

// Packing finds this in its copy of the player and fills it in. Unlike a mark at the file's end, it
// survives truncation and `strip`, so a game that lost its zip says so instead of playing dodge.
static volatile zip_place place = {.tag = PLAYER_STAMP " Game"};

bool executable_is_packed(void) { return place.size != 0; }

bool file_copy_read(file_copy *copy, const char *path) {
  uint64_t size;
  FILE *file = file_open_plain(path, &size);
  *copy = (file_copy){file ? calloc(size + 1, 1) : NULL, 0};
  bool whole = copy->bytes && (copy->size = fread(copy->bytes, 1, size, file)) == size;
  if (!whole) fprintf(stderr, "quiver: cannot read %s: %s\n", path, strerror(errno));
  if (file) fclose(file);
  return whole;
}

bool executable_find_zip(const file_copy *self, qv_file *zip) {
  if (place.offset > self->size || place.size > self->size - place.offset) return false;
  *zip = (qv_file){.data = self->bytes + place.offset, .size = place.size};
  return true;
}

bool executable_announce_zip(file_copy *player, size_t zip_size) {
  zip_place filled = place;
  const char *found = bytes_find(player->bytes, player->size, &filled, sizeof filled);
  if (!found) {
    fputs("quiver: the runner's file was altered, so only a .zip can be packed\n", stderr);
    return false;
  }
  filled.offset = player->size;
  filled.size = zip_size;
  memcpy(player->bytes + (found - player->bytes), &filled, sizeof filled);
  return true;
}
