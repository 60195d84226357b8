#include "services/sound_loops.h"

bool sound_loops_add(sound_loops *loops, const world *w, const sound_request *play) {
  if (!loops->plays) loops->plays = arena_alloc(w->memory, MAX_LOOPS * sizeof *play);
  if (!loops->plays) return false;
  uint32_t kept = 0, same = 0;
  for (uint32_t i = 0; i < loops->count; i++) {
    if (sound_is_orphaned(&loops->plays[i], w)) continue;
    same += loops->plays[i].command.sound == play->command.sound;
    loops->plays[kept++] = loops->plays[i];
  }
  if (kept < MAX_LOOPS && same < MAX_LOOPS_PER_SOUND) loops->plays[kept++] = *play;
  loops->count = kept;
  return true;
}

void sound_loops_remove(sound_loops *loops, int64_t first_id, int64_t last_id) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < loops->count; i++)
    if (loops->plays[i].id < first_id || loops->plays[i].id > last_id)
      loops->plays[kept++] = loops->plays[i];
  loops->count = kept;
}
