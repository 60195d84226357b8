// The sound commands of one call into the engine. No script can read them back.
#pragma once

#include <quiver/sound.h>

// What audio.volume sets. Scripts can read these, so they belong to the game's state.
typedef enum volume_kind { VOLUME_SOUNDS, VOLUME_MUSIC, VOLUME_MASTER, VOLUME_COUNT } volume_kind;

typedef struct sound_queue {
  qv_sound_list list;
  uint32_t play_count;
  qv_sound_command commands[QV_MAX_SOUND_PLAYS + 2]; // and a stop and a start of the music
} sound_queue;

void sound_queue_clear(sound_queue *queue);

// A sound played twice is kept once, as the louder. Only the music's last wish counts.
void sound_queue_add(sound_queue *queue, qv_sound_command command);
