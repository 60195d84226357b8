// Spreads the work of Lua's collector evenly over the ticks. It reads no clock.
#pragma once

#include <lua.h>

#include <stddef.h>

typedef struct collector {
  size_t allocated, freed; // bytes, since the last tick
  size_t owed;             // bytes allocated that no tick has yet collected for
} collector;

// Takes note that one of Lua's blocks changes size. A size is 0 where there is no block.
static inline void collector_count(collector *pace, size_t old_size, size_t size) {
  if (size > old_size)
    pace->allocated += size - old_size;
  else
    pace->freed += old_size - size;
}

void collector_start(lua_State *L);

// Does this tick's share of the work, unless the game has stopped the collector.
void collector_step(collector *pace, lua_State *L);

// Collects everything now. Nothing is owed afterwards, so later ticks leave a still heap alone.
void collector_finish(collector *pace, lua_State *L);
