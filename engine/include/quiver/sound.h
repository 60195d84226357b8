// What a game wants heard, as commands for any mixer to carry out in order. They leave out
// fades, and the looping and stopping of sounds; quiver/mixer.h plays everything.
#ifndef QUIVER_SOUND_H
#define QUIVER_SOUND_H

#include <quiver/engine.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum qv_sound_action {
  QV_SOUND_PLAY,       // play a sound once, over the others
  QV_SOUND_MUSIC,      // replace the music; if this sound is playing as music, let it go on
  QV_SOUND_STOP_MUSIC, // uses no other member
} qv_sound_action;

typedef struct qv_sound_command {
  qv_sound_action action;
  uint32_t sound; // for qv_sound_file_of
  float volume;   // from 0 to 1
  float pitch;    // the speed of playing, from 1/8 to 8; always 1 for music
  float pan;      // from -1 (left) to 1 (right); always 0 for music
  bool loop;      // for music
} qv_sound_command;

// Different sounds that one call can play. The music's commands are extra and never left out.
enum { QV_MAX_SOUND_PLAYS = 32 };

// The commands of the last call that ran a script. It plays each sound once at most.
typedef struct qv_sound_list {
  uint64_t serial; // changes with each such call
  uint32_t command_count;
  float sounds_volume, music_volume; // from 0 to 1; multiply into all that plays, old or new
} qv_sound_list;

// A whole WAV or Ogg Vorbis file, whose structure the engine has checked. A WAV file holds PCM of
// 8, 16, 24 or 32 bits, or 32-bit floats. The engine turns any other kind of file into one.
typedef struct qv_sound_file {
  const char *name;
  const void *data;
  size_t size;
  uint32_t revision; // never 0; decode the file again when it changes
} qv_sound_file;

// What these three return lasts until the next call that runs a script.
// The last two return NULL for an index or a sound out of range. Sounds count from 1.
QV_API const qv_sound_list *qv_get_sound_list(qv_engine *engine);
QV_API const qv_sound_command *qv_sound_command_at(const qv_engine *engine, uint32_t index);
QV_API const qv_sound_file *qv_sound_file_of(const qv_engine *engine, uint32_t sound);

#ifdef __cplusplus
}
#endif
#endif
