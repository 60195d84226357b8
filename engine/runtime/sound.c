// What a host is to play.
#include "asset/sounds.h"
#include "runtime/engine.h"

const qv_sound_list *qv_get_sound_list(qv_engine *engine) {
  if (!engine) return NULL;
  const double *volumes = engine->script.state->volumes;
  qv_sound_list *list = &engine->script.sounds.list;
  list->sounds_volume = (float)(volumes[VOLUME_MASTER] * volumes[VOLUME_SOUNDS]);
  list->music_volume = (float)(volumes[VOLUME_MASTER] * volumes[VOLUME_MUSIC]);
  return list;
}

const qv_sound_command *qv_sound_command_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  const sound_queue *queue = &engine->script.sounds;
  return index < queue->list.command_count ? &queue->commands[index] : NULL;
}

const qv_sound_file *qv_sound_file_of(const qv_engine *engine, uint32_t sound) {
  if (!engine) return NULL;
  return sounds_file(assets_sounds(engine->script.assets), sound);
}
