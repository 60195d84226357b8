// Running collision rules' callbacks.
#pragma once

#include "script/script.h"
#include "sim/rule.h"

// Step 6 of a tick.
void rules_run(lua_State *L);

void rules_drop(lua_State *L, rule *r);

// Drops those that files declared, or else those that hooks made.
void rules_drop_all(lua_State *L, bool declared);
