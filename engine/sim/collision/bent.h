// Collision along paths that walls have bent.
#pragma once

#include "sim/collision/body.h"
#include "sim/scratch.h"

bool path_is_bent(const scratch *space, object o);

// As bodies_touch, for the paths that the objects really took.
bool bent_paths_touch(const scratch *space, object a, object b, float margin, touch *found);
