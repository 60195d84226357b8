// The other files that a map needs, found without loading it.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/quiver.h>

typedef asset_status map_link_visitor(const void *user, const char *name);

// Visits each name that a map, tileset or template could mean by one of its strings. Any other
// file, and a damaged one, has none. It stops at the first visit that fails.
asset_status map_visit_links(heap *system, const qv_file *file, map_link_visitor *visit,
                             const void *user, error *failure);
