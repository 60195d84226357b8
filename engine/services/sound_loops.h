// The looping sounds that a game wants heard. They are state and not commands, and lie in the
// arena, so that after a rewind or a failed reload the mixer finds just those that the game can
// stop.
#pragma once

#include "services/sound_queue.h"
#include "sim/world.h"

enum { MAX_LOOPS = 256, MAX_LOOPS_PER_SOUND = 32 };

typedef struct sound_loops {
  sound_request *plays; // oldest first; NULL until a game loops a sound
  uint32_t count;
} sound_loops;

static inline bool sound_is_orphaned(const sound_request *play, const world *w) {
  return play->owner && !world_find(w, play->owner).pool;
}

// One that is beyond the limits is left out. False if the arena is full.
bool sound_loops_add(sound_loops *loops, const world *w, const sound_request *play);
void sound_loops_remove(sound_loops *loops, int64_t first_id, int64_t last_id);
