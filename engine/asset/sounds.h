// The sound files that a game has named.
#pragma once

#include "asset/files.h"
#include "asset/key_map.h"

#include <quiver/sound.h>

enum { MAX_SOUNDS_MIB = 1024 };

typedef struct sounds {
  key_map loaded; // by name; an id is a position here, counting from 1
  size_t bytes;   // of all their files
} sounds;

void sounds_init(sounds *set, heap *system);
void sounds_free(sounds *set);

asset_status sounds_load(sounds *set, files *game, const char *name, uint32_t *id, error *failure);
const qv_sound_file *sounds_file(const sounds *set, uint32_t id); // NULL unless it is a sound's id

// Reads the file again and raises its revision. After a failure the sound is as it was.
asset_status sounds_reload(sounds *set, files *game, uint32_t id, error *failure);
