// Making a level from a quiver.Plan, which script/map/plan.lua describes. Its readers have checked
// it.
#pragma once

#include "script/script.h"
#include "sim/map/level.h"

// The plan is at `index`. `map` starts zeroed; after an error it can still be freed.
void map_read_plan(lua_State *L, int index, level *map);
