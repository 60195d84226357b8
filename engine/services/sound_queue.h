// The sound commands of one call into the engine. No script can read them back.
#pragma once

#include "sim/handle.h"

#include <quiver/sound.h>

// What audio.volume sets. Scripts can read these, so they belong to the game's state.
typedef enum volume_kind { VOLUME_SOUNDS, VOLUME_MUSIC, VOLUME_MASTER, VOLUME_COUNT } volume_kind;

enum { MAX_SOUND_STOPS = 256, LONGEST_FADE = 3600 };

// A command as hosts see it, and what only the engine's own mixer does. Times are in seconds.
typedef struct sound_request {
  qv_sound_command command;
  int64_t id; // 0 for music
  handle owner;
  double loop_start;
  float fade;
  bool has_loop_start;
  bool repeats; // a host that could not stop such a sound plays it once
  bool pauses;  // with the game
} sound_request;

typedef struct sound_stop {
  int64_t id;
  float fade;
} sound_stop;

typedef struct sound_queue {
  qv_sound_list list;
  uint32_t play_count, stop_count;
  sound_request requests[QV_MAX_SOUND_PLAYS + 2]; // and a stop and a start of the music
  sound_stop stops[MAX_SOUND_STOPS];              // to be carried out after those
} sound_queue;

void sound_queue_clear(sound_queue *queue);

// A sound played twice is kept once, as the louder. Of music, only the last start counts.
void sound_queue_add(sound_queue *queue, const sound_request *request);
void sound_queue_stop(sound_queue *queue, sound_stop stop);
