// A frame's layers: ranges of z to clip, or to pass through a shader.
#pragma once

#include "asset/shaders.h"

#include <quiver/draw.h>

enum { MAX_GIVEN_VALUES = 16, MAX_SHADER_VALUES = MAX_GIVEN_VALUES + 2 };

typedef struct layer {
  uint32_t from, to; // both included, as quad_run.order has them
  bool has_shader;
  qv_layer shown;
  qv_shader_value values[MAX_SHADER_VALUES];
} layer;

// Where a layer begins or ends: before the first run whose order is at least this.
typedef struct layer_edge {
  uint64_t order;
  uint32_t layer;
  qv_batch_kind kind;
} layer_edge;

typedef struct layers {
  layer all[QV_MAX_LAYERS];
  uint32_t count;
} layers;

// It fails if there are too many, or if the layer lies partly in another.
bool layers_add(layers *set, const layer *added, error *failure);

// Gives them in order. Of two layers with one range, the later is outside. Returns how many.
uint32_t layers_list_edges(const layers *set, layer_edge edges[2 * QV_MAX_LAYERS]);

const qv_layer *layers_show(layers *set, const shaders *loaded,
                            uint32_t index); // NULL out of range
