#include "services/sound_queue.h"

void sound_queue_clear(sound_queue *queue) {
  queue->list.serial++;
  queue->list.command_count = queue->play_count = 0;
}

static void add_play(sound_queue *queue, qv_sound_command play) {
  for (uint32_t i = 0; i < queue->list.command_count; i++) {
    qv_sound_command *earlier = &queue->commands[i];
    if (earlier->action != QV_SOUND_PLAY || earlier->sound != play.sound) continue;
    if (play.volume > earlier->volume) *earlier = play;
    return;
  }
  if (queue->play_count == QV_MAX_SOUND_PLAYS) return;
  queue->play_count++;
  queue->commands[queue->list.command_count++] = play;
}

// A stop survives a later start, which then begins the same music afresh.
static void add_music(sound_queue *queue, qv_sound_command music) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < queue->list.command_count; i++) {
    qv_sound_action action = queue->commands[i].action;
    if (action != QV_SOUND_MUSIC && action != music.action)
      queue->commands[kept++] = queue->commands[i];
  }
  queue->commands[kept] = music;
  queue->list.command_count = kept + 1;
}

void sound_queue_add(sound_queue *queue, qv_sound_command command) {
  (command.action == QV_SOUND_PLAY ? add_play : add_music)(queue, command);
}
