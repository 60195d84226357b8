#include "asset/shaders.h"

#include "asset/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void shaders_free(shaders *set) {
  for (uint32_t id = 0; id < set->count; id++) {
    free(set->loaded[id].path);
    free(set->loaded[id].source);
  }
}

static asset_status read_source(files *game, shader *target, error *failure) {
  qv_file file;
  asset_status status = files_read_changed(game, target->name, &target->digest, &file, failure);
  if (status != ASSET_OK) return status;
  if (file.size > (size_t)MAX_SHADER_KIB << 10)
    return ASSET_FAIL(ASSET_INVALID, failure, "the shader '%s' is over %d KiB", target->name,
                      MAX_SHADER_KIB);
  char *source = heap_alloc(game->system, script_text_room(file.size));
  if (!source) return asset_no_memory(failure);
  size_t length;
  if (!text_decode(&file, source, &length, failure)) {
    free(source);
    return ASSET_INVALID;
  }
  free(target->source);
  target->source = source;
  target->revision++;
  return ASSET_OK;
}

asset_status shaders_load(shaders *set, files *game, const char *name, uint32_t *id,
                          error *failure) {
  for (*id = 0; *id < set->count; ++*id)
    if (strcmp(set->loaded[*id].name, name) == 0) return ASSET_OK;
  if (set->count == MAX_SHADERS)
    return ASSET_FAIL(ASSET_INVALID, failure, "a game can use %d shaders at most", MAX_SHADERS);
  const char *prefix = files_path_prefix(game);
  size_t size = strlen(prefix) + strlen(name) + 1;
  shader added = {.path = heap_alloc(game->system, size)};
  if (!added.path) return asset_no_memory(failure);
  (void)snprintf(added.path, size, "%s%s", prefix, name);
  added.name = added.path + strlen(prefix);
  asset_status status = read_source(game, &added, failure);
  if (status == ASSET_OK)
    set->loaded[set->count++] = added;
  else
    free(added.path);
  return status;
}

asset_status shaders_reload(shaders *set, files *game, uint32_t id, error *failure) {
  return read_source(game, &set->loaded[id], failure);
}
