#include "render/layers.h"

static bool holds(const layer *outer, const layer *inner) {
  return outer->from <= inner->from && inner->to <= outer->to;
}

bool layers_add(layers *set, const layer *added, error *failure) {
  if (set->count == QV_MAX_LAYERS)
    return error_set(failure, "a frame has at most %d layers", QV_MAX_LAYERS);
  for (const layer *other = set->all; other < set->all + set->count; other++)
    if (added->from <= other->to && other->from <= added->to && !holds(added, other) &&
        !holds(other, added))
      return error_set(failure, "its z lies partly in that of another layer; "
                                "keep the two apart, or one inside the other");
  set->all[set->count++] = *added;
  return true;
}

// Layers nest like brackets. They are sorted by where they begin, outer ones first, and a stack of
// the open ones tells which must end before the next begins.
uint32_t layers_list_edges(const layers *set, layer_edge edges[2 * QV_MAX_LAYERS]) {
  uint32_t sorted[QV_MAX_LAYERS], open[QV_MAX_LAYERS], depth = 0, count = 0;
  for (uint32_t i = 0; i < set->count; i++) {
    uint32_t at = i;
    for (; at && (set->all[i].from < set->all[sorted[at - 1]].from ||
                  holds(&set->all[i], &set->all[sorted[at - 1]]));
         at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = i;
  }
  for (uint32_t i = 0; i <= set->count; i++) {
    while (depth && (i == set->count || set->all[open[depth - 1]].to < set->all[sorted[i]].from)) {
      depth--;
      edges[count++] =
          (layer_edge){set->all[open[depth]].to + 1ULL, open[depth], QV_BATCH_END_LAYER};
    }
    if (i == set->count) break;
    open[depth++] = sorted[i];
    edges[count++] = (layer_edge){set->all[sorted[i]].from, sorted[i], QV_BATCH_BEGIN_LAYER};
  }
  return count;
}

// The source is looked up only now, since a reload may have replaced it.
const qv_layer *layers_show(layers *set, const shaders *loaded, uint32_t index) {
  if (index >= set->count) return NULL;
  qv_layer *shown = &set->all[index].shown;
  shown->values = set->all[index].values;
  if (!set->all[index].has_shader) return shown;
  const shader *file = &loaded->loaded[shown->shader];
  shown->shader_source = file->source;
  shown->shader_name = file->path;
  shown->shader_revision = file->revision;
  return shown;
}
