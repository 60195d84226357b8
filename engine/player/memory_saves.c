#include "player/memory_saves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 65 };

typedef struct kept_save {
  struct kept_save *next;
  char game[NAME_BYTES], name[NAME_BYTES];
  size_t size;
  char bytes[];
} kept_save;

// The link that leads to it, or else the one at the end.
static kept_save **find(memory_saves *saves, const char *game, const char *name) {
  kept_save **link = &saves->first;
  while (*link && (strcmp((*link)->game, game) != 0 || strcmp((*link)->name, name) != 0))
    link = &(*link)->next;
  return link;
}

static void drop(kept_save **link) {
  kept_save *save = *link;
  if (save) *link = save->next;
  free(save);
}

static bool read_save(void *user, const char *game, const char *name, const void **bytes,
                      size_t *size) {
  const kept_save *save = *find(user, game, name);
  *bytes = save ? save->bytes : NULL;
  *size = save ? save->size : 0;
  return true;
}

static bool write_save(void *user, const char *game, const char *name, const void *bytes,
                       size_t size) {
  kept_save *save = malloc(sizeof *save + size), **link = find(user, game, name);
  if (!save) return false;
  drop(link);
  *save = (kept_save){.next = *link, .size = size};
  snprintf(save->game, NAME_BYTES, "%s", game);
  snprintf(save->name, NAME_BYTES, "%s", name);
  memcpy(save->bytes, bytes, size);
  *link = save;
  return true;
}

static bool erase_save(void *user, const char *game, const char *name) {
  drop(find(user, game, name));
  return true;
}

static const char *name_at(void *user, const char *game, size_t index) {
  const memory_saves *saves = user;
  for (const kept_save *save = saves->first; save; save = save->next)
    if (strcmp(save->game, game) == 0 && index-- == 0) return save->name;
  return NULL;
}

void memory_saves_attach(memory_saves *saves, qv_desc *desc) {
  *saves = (memory_saves){.callbacks = {.read = read_save,
                                        .write = write_save,
                                        .erase = erase_save,
                                        .name_at = name_at,
                                        .user = saves}};
  desc->saves = &saves->callbacks;
}

void memory_saves_clear(memory_saves *saves) {
  while (saves->first) drop(&saves->first);
}
