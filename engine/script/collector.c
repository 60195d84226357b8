// By default Lua rests until its heap has doubled, then does a whole cycle within a few ticks.
// Here it never rests, and runs at its slowest. That still outpaces allocation, so neither one
// greedy tick nor on_draw can run away.
//
// Lua counts marking a value and freeing an object as the same work, but freeing takes several
// times as long. So each tick tops the work up, by less the more it has freed.
#include "script/collector.h"

enum {
  NO_PAUSE = 100,    // a cycle starts when the heap is 100% of what survived the last
  SLOWEST = 1,       // one value marked or one object swept for every 16 bytes allocated
  STEP_BITS = 10,    // a step for every kilobyte
  SPREAD_TICKS = 64, // a burst of allocation is paid for over about this many
  TOP_UP = 2,        // at most this many times the work that allocation itself brings about
};

void collector_start(lua_State *L) { lua_gc(L, LUA_GCINC, NO_PAUSE, SLOWEST, STEP_BITS); }

void collector_step(collector *pace, lua_State *L) {
  pace->owed += pace->allocated;
  size_t share = pace->owed / SPREAD_TICKS;
  pace->owed -= share;
  if (lua_gc(L, LUA_GCISRUNNING))
    for (size_t done = 1024; done + pace->freed <= share * TOP_UP; done += 1024)
      lua_gc(L, LUA_GCSTEP, 1);
  pace->allocated = pace->freed = 0;
}

void collector_finish(collector *pace, lua_State *L) {
  lua_gc(L, LUA_GCCOLLECT);
  *pace = (collector){0};
}
