// The shader files that a game has named. Only a renderer can compile them.
#pragma once

#include "asset/files.h"

enum { MAX_SHADERS = 256, MAX_SHADER_KIB = 256 };

typedef struct shader {
  char *path;       // for messages
  const char *name; // the end of that
  char *source;     // UTF-8
  uint32_t revision;
  uint64_t digest;
} shader;

// It starts zeroed.
typedef struct shaders {
  shader loaded[MAX_SHADERS]; // by id
  uint32_t count;
} shaders;

void shaders_free(shaders *set);

asset_status shaders_load(shaders *set, files *game, const char *name, uint32_t *id,
                          error *failure);

// Reads the file again. After a failure the shader is as it was.
asset_status shaders_reload(shaders *set, files *game, uint32_t id, error *failure);
