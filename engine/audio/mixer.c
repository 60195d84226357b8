// Makes the voices do what the game asks. Only `sounding` is shared with the thread that renders,
// and that thread neither adds nor removes a voice. So the lock can be let go while a file is
// opened, and the voices stay where they were.
#include "audio/mixer.h"

#include "audio/clip_cache.h"
#include "audio/voices.h"

#include <stdlib.h>
#include <string.h>

enum { LOWEST_MIXER_RATE = 8000 };

struct qv_mixer {
  voices sounding;
  clip_cache clips;
  uint64_t engine_key, serial; // of the last list
  sound_request music;         // the last start or stop
  bool music_interrupted;      // by a new rate
  qv_mixer_lock_fn *lock;
  void *lock_user;
};

static voice *voices_end(qv_mixer *mixer) { return mixer->sounding.all + mixer->sounding.count; }

static void set_locked(const qv_mixer *mixer, bool locked) {
  if (mixer->lock) mixer->lock(mixer->lock_user, locked);
}

static bool is_valid_rate(int rate) { return rate >= LOWEST_MIXER_RATE && rate <= HIGHEST_RATE; }

qv_mixer *qv_mixer_create(int rate) {
  qv_mixer *mixer = is_valid_rate(rate) ? calloc(1, sizeof *mixer) : NULL;
  if (mixer) mixer->sounding.rate = (uint32_t)rate;
  return mixer;
}

void qv_mixer_destroy(qv_mixer *mixer) {
  if (!mixer) return;
  voices_clear(&mixer->sounding);
  clip_cache_clear(&mixer->clips);
  free(mixer);
}

const char *qv_mixer_error(const qv_mixer *mixer) {
  return mixer ? mixer->clips.failure.text : "the mixer is NULL";
}

bool mixer_refuse(qv_mixer *mixer, const char *reason) {
  return error_set(&mixer->clips.failure, "%s", reason);
}

void qv_mixer_set_lock(qv_mixer *mixer, qv_mixer_lock_fn *lock, void *user) {
  if (!mixer) return;
  mixer->lock = lock;
  mixer->lock_user = user;
}

void qv_mixer_render(qv_mixer *mixer, float *samples, size_t frames) {
  if (!samples) return;
  if (!mixer) {
    memset(samples, 0, 2 * frames * sizeof *samples);
    return;
  }
  set_locked(mixer, true);
  voices_mix(&mixer->sounding, samples, frames);
  set_locked(mixer, false);
}

static voice *playing_music(qv_mixer *mixer) {
  for (voice *v = mixer->sounding.all; v < voices_end(mixer); v++)
    if (v->kind == VOICE_MUSIC && v->stage == VOICE_PLAYING) return v;
  return NULL;
}

bool qv_mixer_set_rate(qv_mixer *mixer, int rate) {
  if (!mixer) return false;
  if (!is_valid_rate(rate)) return mixer_refuse(mixer, "the rate must be from 8000 to 384000");
  if ((uint32_t)rate == mixer->sounding.rate) return true;
  set_locked(mixer, true);
  mixer->music_interrupted |= playing_music(mixer) != NULL;
  voices_clear(&mixer->sounding);
  mixer->sounding.rate = (uint32_t)rate;
  set_locked(mixer, false);
  clip_cache_clear(&mixer->clips);
  return true;
}

// A `loop_start` takes the place of the file's own, unless the file has since become too short.
static loop_span loop_of(const sound_request *request, const sound_info *info) {
  if (!request->repeats) return (loop_span){0};
  uint64_t start = (uint64_t)(request->loop_start * info->rate + 0.5);
  if (!request->has_loop_start || start >= info->frames)
    return (loop_span){info->loop_start, info->loop_end};
  return (loop_span){start, start < info->loop_end ? info->loop_end : info->frames};
}

static void follow_volume(qv_mixer *mixer, const services *game, voice *v) {
  const qv_sound_list *list = &game->sounds.list;
  float volume = v->kind == VOICE_MUSIC ? list->music_volume : list->sounds_volume;
  voice_set_bus(&mixer->sounding, v, volume, v->request.pauses && game->game->paused);
}

static void start(qv_mixer *mixer, const services *game, const sound_request *request) {
  const sounds *named = assets_sounds(game->assets);
  uint32_t id = request->command.sound;
  const sound_data *data = sounds_data(named, id);
  set_locked(mixer, false);
  clip *source = clip_cache_open(&mixer->clips, named, id, mixer->sounding.rate,
                                 loop_of(request, &data->info));
  set_locked(mixer, true);
  if (!source) return;
  voice *v = voices_start(&mixer->sounding, request, source);
  v->revision = sounds_revision(named, id);
  follow_volume(mixer, game, v);
}

static bool is_outdated(const services *game, const voice *v) {
  return v->revision != sounds_revision(assets_sounds(game->assets), v->request.command.sound);
}

static bool goes_on(const sound_request *playing, const sound_request *wanted) {
  bool moves_loop = wanted->has_loop_start &&
                    (!playing->has_loop_start || playing->loop_start != wanted->loop_start);
  return playing->command.sound == wanted->command.sound && playing->repeats == wanted->repeats &&
         !moves_loop;
}

// Takes a start or a stop.
static void change_music(qv_mixer *mixer, const services *game, sound_request wanted) {
  voice *current = playing_music(mixer);
  mixer->music_interrupted = false;
  if (current && goes_on(&current->request, &wanted)) {
    mixer->music.command.volume = wanted.command.volume;
    voice_set_level(&mixer->sounding, current, wanted.command.volume, wanted.fade);
    return;
  }
  for (voice *v = mixer->sounding.all; v < voices_end(mixer); v++)
    if (v->kind == VOICE_MUSIC) voice_stop(&mixer->sounding, v, wanted.fade);
  if (wanted.command.action == QV_SOUND_MUSIC) start(mixer, game, &wanted);
  mixer->music = wanted;
}

static void restart_lost_music(qv_mixer *mixer, const services *game) {
  voice *current = playing_music(mixer);
  if (current ? !is_outdated(game, current) : !mixer->music_interrupted) return;
  if (current) voice_stop(&mixer->sounding, current, 0);
  mixer->music.fade = 0;
  change_music(mixer, game, mixer->music);
}

static void carry_out(qv_mixer *mixer, const services *game) {
  const sound_queue *queue = &game->sounds;
  for (uint32_t i = 0; i < queue->list.command_count; i++) {
    const sound_request *request = &queue->requests[i];
    if (request->command.action != QV_SOUND_PLAY)
      change_music(mixer, game, *request);
    else if (!request->repeats && !sound_is_orphaned(request, game->world))
      start(mixer, game, request);
  }
  for (uint32_t i = 0; i < queue->stop_count; i++)
    for (voice *v = mixer->sounding.all; v < voices_end(mixer); v++)
      if (v->request.id == queue->stops[i].id)
        voice_stop(&mixer->sounding, v, queue->stops[i].fade);
}

// The oldest that fit, so that the choice is steady, and the next comes in when one of them ends.
static int choose_loops(const services *game, const sound_request **chosen) {
  const sound_loops *loops = &game->game->loops;
  int count = 0;
  for (uint32_t i = 0; i < loops->count && count < MAX_VOICES_LOOPING; i++) {
    const sound_request *play = &loops->plays[i];
    int same = 0;
    for (int j = 0; j < count; j++) same += chosen[j]->command.sound == play->command.sound;
    if (same < MAX_VOICES_PER_SOUND && !sound_is_orphaned(play, game->world))
      chosen[count++] = play;
  }
  return count;
}

// After a rewind or a reload, an id may have been given to another play.
static bool is_same_play(const sound_request *a, const sound_request *b) {
  return a->id == b->id && a->owner == b->owner && a->command.sound == b->command.sound &&
         a->command.volume == b->command.volume && a->command.pitch == b->command.pitch &&
         a->command.pan == b->command.pan;
}

static void follow_loops(qv_mixer *mixer, const services *game, bool running) {
  const sound_request *missing[MAX_VOICES_LOOPING];
  int count = running ? choose_loops(game, missing) : 0;
  for (voice *v = mixer->sounding.all; v < voices_end(mixer); v++) {
    if (v->kind != VOICE_LOOP || v->stage != VOICE_PLAYING) continue;
    int i = 0;
    while (i < count && !(missing[i] && is_same_play(missing[i], &v->request))) i++;
    if (i < count && !is_outdated(game, v))
      missing[i] = NULL;
    else
      voice_stop(&mixer->sounding, v, 0);
  }
  for (int i = 0; i < count; i++)
    if (missing[i]) start(mixer, game, missing[i]);
}

static void change_engine(qv_mixer *mixer, const services *game) {
  set_locked(mixer, true);
  voices_clear(&mixer->sounding);
  set_locked(mixer, false);
  clip_cache_clear(&mixer->clips);
  mixer->engine_key = game->host.handle_key;
  mixer->serial = 0;
  mixer->music_interrupted = false;
}

bool mixer_follow(qv_mixer *mixer, const services *game, bool running) {
  if (mixer->engine_key != game->host.handle_key) change_engine(mixer, game);
  mixer->clips.failed = false;
  clip_cache_catch_up(&mixer->clips, assets_sounds(game->assets), mixer->sounding.rate);
  set_locked(mixer, true);
  if (mixer->serial != game->sounds.list.serial) carry_out(mixer, game);
  mixer->serial = game->sounds.list.serial;
  restart_lost_music(mixer, game);
  for (voice *v = mixer->sounding.all; v < voices_end(mixer); v++) {
    // One that was told to fade may outlast its owner, which is how on_release ends it gently.
    if (v->stage == VOICE_PLAYING && sound_is_orphaned(&v->request, game->world))
      voice_stop(&mixer->sounding, v, 0);
    follow_volume(mixer, game, v);
  }
  follow_loops(mixer, game, running);
  voices_remove_ended(&mixer->sounding);
  set_locked(mixer, false);
  return !mixer->clips.failed;
}
