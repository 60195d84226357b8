#include "asset/sounds.h"

#include "asset/formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct sound {
  qv_sound_file file; // owns its name and data
  uint32_t id;
  uint64_t digest;
} sound;

void sounds_init(sounds *set, heap *system) {
  *set = (sounds){.loaded = {.system = system, .record_size = sizeof(sound)}};
}

static qv_sound_file *file_of(const sounds *set, uint32_t id) {
  return &((sound *)key_map_at(&set->loaded, id - 1))->file;
}

void sounds_free(sounds *set) {
  for (uint32_t id = 1; id <= set->loaded.count; id++) {
    free((void *)file_of(set, id)->name);
    free((void *)file_of(set, id)->data);
  }
  key_map_free(&set->loaded);
}

const qv_sound_file *sounds_file(const sounds *set, uint32_t id) {
  return id >= 1 && id <= set->loaded.count ? file_of(set, id) : NULL;
}

static asset_status read_data(sounds *set, files *game, sound *owner, error *failure) {
  qv_sound_file *target = &owner->file;
  qv_file file;
  asset_status status = files_read_changed(game, target->name, &owner->digest, &file, failure);
  if (status == ASSET_OK) status = check_sound_format(&file, failure);
  if (status != ASSET_OK) return status;
  size_t bytes = set->bytes + file.size - target->size;
  if (bytes > (size_t)MAX_SOUNDS_MIB << 20)
    return ASSET_FAIL(ASSET_INVALID, failure, "with '%s', the game's sounds would take over %d MiB",
                      target->name, MAX_SOUNDS_MIB);
  void *copy = heap_resize(game->system, (void *)target->data, file.size);
  if (!copy) return asset_no_memory(failure);
  target->data = memcpy(copy, file.data, file.size);
  target->size = file.size;
  target->revision++;
  set->bytes = bytes;
  return ASSET_OK;
}

asset_status sounds_load(sounds *set, files *game, const char *name, uint32_t *id, error *failure) {
  uint64_t key;
  const sound *known = key_map_find_name(&set->loaded, name, &key);
  if (known) {
    *id = known->id;
    return ASSET_OK;
  }
  if (!key_map_reserve(&set->loaded)) return asset_no_memory(failure);
  char *own_name = heap_copy_string(game->system, name);
  if (!own_name) return asset_no_memory(failure);
  sound added = {.file.name = own_name, .id = set->loaded.count + 1};
  asset_status status = read_data(set, game, &added, failure);
  if (status != ASSET_OK) {
    free(own_name);
    return status;
  }
  key_map_add(&set->loaded, key, &added);
  *id = added.id;
  return ASSET_OK;
}

asset_status sounds_reload(sounds *set, files *game, uint32_t id, error *failure) {
  return read_data(set, game, key_map_at(&set->loaded, id - 1), failure);
}
