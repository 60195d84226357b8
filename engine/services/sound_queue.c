#include "services/sound_queue.h"

void sound_queue_clear(sound_queue *queue) {
  queue->list.serial++;
  queue->list.command_count = queue->play_count = queue->stop_count = 0;
}

// The mixer takes loops from the game's state, so here they give way.
static bool outranks(const sound_request *play, const sound_request *earlier) {
  if (play->repeats != earlier->repeats) return earlier->repeats;
  return play->command.volume > earlier->command.volume;
}

static void add_play(sound_queue *queue, const sound_request *play) {
  for (uint32_t i = 0; i < queue->list.command_count; i++) {
    sound_request *earlier = &queue->requests[i];
    if (earlier->command.action != QV_SOUND_PLAY || earlier->command.sound != play->command.sound)
      continue;
    if (outranks(play, earlier)) *earlier = *play;
    return;
  }
  if (queue->play_count == QV_MAX_SOUND_PLAYS) return;
  queue->play_count++;
  queue->requests[queue->list.command_count++] = *play;
}

// A stop survives a later start, which then begins the same music afresh.
static void add_music(sound_queue *queue, const sound_request *music) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < queue->list.command_count; i++) {
    qv_sound_action action = queue->requests[i].command.action;
    if (action != QV_SOUND_MUSIC && action != music->command.action)
      queue->requests[kept++] = queue->requests[i];
  }
  queue->requests[kept] = *music;
  queue->list.command_count = kept + 1;
}

void sound_queue_add(sound_queue *queue, const sound_request *request) {
  (request->command.action == QV_SOUND_PLAY ? add_play : add_music)(queue, request);
}

// A play that is stopped at once must not keep out a later one of the same file.
void sound_queue_stop(sound_queue *queue, sound_stop stop) {
  if (!stop.id) return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < queue->list.command_count; i++)
    if (queue->requests[i].id != stop.id || stop.fade > 0)
      queue->requests[kept++] = queue->requests[i];
  queue->play_count -= queue->list.command_count - kept;
  queue->list.command_count = kept;
  if (queue->stop_count < MAX_SOUND_STOPS) queue->stops[queue->stop_count++] = stop;
}
