// The sound files that a game has named.
#pragma once

#include "asset/files.h"
#include "asset/key_map.h"
#include "asset/sound_decoder.h"

#include <quiver/sound.h>

enum { MAX_SOUNDS_MIB = 1024 };

typedef struct sounds {
  key_map loaded; // by name; an id is a position here, counting from 1
  size_t bytes;   // of all their files
} sounds;

void sounds_init(sounds *set, heap *system);
void sounds_free(sounds *set);

asset_status sounds_load(sounds *set, files *game, const char *name, uint32_t *id, error *failure);

// These three take a sound's id.
const char *sounds_name(const sounds *set, uint32_t id);
sound_data *sounds_data(const sounds *set, uint32_t id);
uint32_t sounds_revision(const sounds *set, uint32_t id);

// For a host that decodes sounds itself; NULL unless it is a sound's id. A file that is not plain
// becomes a WAV file when it is first asked for.
const qv_sound_file *sounds_file(sounds *set, uint32_t id);

// Reads the file again and raises its revision. After a failure the sound is as it was.
asset_status sounds_reload(sounds *set, files *game, uint32_t id, error *failure);
