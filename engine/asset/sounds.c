#include "asset/sounds.h"

#include <stdlib.h>

typedef struct sound {
  qv_sound_file file; // first, for key_map_find_name; owns its name; has no data until a host asks
  sound_data *data;
  uint8_t *converted;
  uint32_t id;
  uint64_t digest;
} sound;

void sounds_init(sounds *set, heap *system) {
  *set = (sounds){.loaded = {.system = system, .record_size = sizeof(sound)}};
}

static sound *sound_of(const sounds *set, uint32_t id) { return key_map_at(&set->loaded, id - 1); }

static void drop_data(sound *target) {
  sound_data_release(target->data);
  free(target->converted);
  target->file.data = target->converted = NULL;
}

void sounds_free(sounds *set) {
  for (uint32_t id = 1; id <= set->loaded.count; id++) {
    free((void *)sound_of(set, id)->file.name);
    drop_data(sound_of(set, id));
  }
  key_map_free(&set->loaded);
}

const char *sounds_name(const sounds *set, uint32_t id) { return sound_of(set, id)->file.name; }
sound_data *sounds_data(const sounds *set, uint32_t id) { return sound_of(set, id)->data; }
uint32_t sounds_revision(const sounds *set, uint32_t id) {
  return sound_of(set, id)->file.revision;
}

const qv_sound_file *sounds_file(sounds *set, uint32_t id) {
  // One frame of it, for when memory is short.
  static const char silence[] = "RIFF&\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\x88\x58\1\0"
                                "\2\0\20\0data\2\0\0\0\0";
  if (id < 1 || id > set->loaded.count) return NULL;
  sound *asked = sound_of(set, id);
  qv_sound_file *file = &asked->file;
  if (file->data) return file;
  if (asked->data->info.plain) {
    file->data = asked->data->bytes;
    file->size = asked->data->size;
    return file;
  }
  file->data = asked->converted = sound_to_wav(set->loaded.system, asked->data, &file->size);
  if (!file->data) {
    file->data = silence;
    file->size = sizeof silence;
  }
  return file;
}

static asset_status read_data(sounds *set, files *game, sound *target, error *failure) {
  const char *name = target->file.name;
  qv_file file;
  asset_status status = files_read_changed(game, name, &target->digest, &file, failure);
  if (status != ASSET_OK) return status;
  size_t bytes = set->bytes + file.size - (target->data ? target->data->size : 0);
  if (bytes > (size_t)MAX_SOUNDS_MIB << 20)
    return ASSET_FAIL(ASSET_INVALID, failure, "with '%s', the game's sounds would take over %d MiB",
                      name, MAX_SOUNDS_MIB);
  sound_data *data;
  status = sound_data_create(game->system, &file, &data, failure);
  if (status != ASSET_OK) return status;
  drop_data(target);
  target->data = data;
  target->file.revision++;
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
  return read_data(set, game, sound_of(set, id), failure);
}
