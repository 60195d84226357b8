#include "player/executable.h"

#include "base/text.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>

typedef struct zip_place {
  char tag[32];
  uint64_t offset, size;
} zip_place;

// Packing finds this in its copy of the player and fills it in. Unlike a mark at the file's end, it
// survives truncation and `strip`, so a game that lost its zip says so instead of playing dodge.
static volatile zip_place place = {.tag = "where the packed game is"};

bool executable_is_packed(void) { return place.size != 0; }

bool executable_open(executable *self) {
  uint64_t size;
  FILE *file = file_open_plain(process_file(), &size);
  *self = (executable){file ? malloc(size) : NULL, 0};
  if (self->bytes && fread(self->bytes, size, 1, file) == 1)
    self->size = size;
  else
    fprintf(stderr, "quiver: cannot read this program's own file: %s\n", strerror(errno));
  if (file) fclose(file);
  return self->size != 0;
}

bool executable_find_zip(const executable *self, qv_file *zip) {
  if (place.offset > self->size || place.size > self->size - place.offset) {
    fputs("quiver: the game in this file is damaged: it was cut short or stripped\n", stderr);
    return false;
  }
  *zip = (qv_file){.data = self->bytes + place.offset, .size = place.size};
  return true;
}

bool executable_announce_zip(executable *self, size_t zip_size) {
  zip_place filled = place;
  const char *found = bytes_find(self->bytes, self->size, &filled, sizeof filled);
  if (!found) {
    fputs("quiver: this player's file was altered, so it can only pack a .zip\n", stderr);
    return false;
  }
  filled.offset = self->size;
  filled.size = zip_size;
  memcpy(self->bytes + (found - self->bytes), &filled, sizeof filled);
  return true;
}
