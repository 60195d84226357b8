#include "sdl/speaker.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_FRAMES = 512 };

static void mix_effects(void *user, Uint8 *stream, int size) {
  speaker *out = user;
  SDL_LockMutex(out->lock);
  voices_mix(&out->effects, (stereo *)stream, (size_t)size / sizeof(stereo));
  SDL_UnlockMutex(out->lock);
}

static void open_device(speaker *out) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  // No change of format is allowed, so SDL converts for a device that wants another.
  if (Mix_OpenAudioDevice(MIX_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0) {
    out->lock = SDL_CreateMutex();
    if (out->lock) {
      Mix_SetPostMix(mix_effects, out);
      return;
    }
    Mix_CloseAudio();
  }
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

typedef void alsa_handler(const char *file, int line, const char *function, int code,
                          const char *format, va_list arguments);

static void ignore(const char *file, int line, const char *function, int code, const char *format,
                   va_list arguments) {
  (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

// With no sound card, ALSA would print a page of complaints. It is hushed on this thread alone.
void speaker_open(speaker *out) {
  void *alsa = SDL_LoadObject("libasound.so.2");
  alsa_handler *(*set_handler)(alsa_handler *) =
      alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_local") : NULL;
  alsa_handler *before = set_handler ? set_handler(ignore) : NULL;
  open_device(out);
  if (set_handler) set_handler(before);
  SDL_UnloadObject(alsa);
}

static void stop_music(music_track *music) {
  if (music->stream) Mix_FreeMusic(music->stream);
  free(music->bytes);
  *music = (music_track){0};
}

void speaker_close(speaker *out) {
  if (!out->lock) return;
  Mix_SetPostMix(NULL, NULL);
  stop_music(&out->music);
  for (uint32_t id = 0; id < out->sound_capacity; id++) Mix_FreeChunk(out->sounds[id].chunk);
  free(out->sounds);
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  SDL_DestroyMutex(out->lock);
  *out = (speaker){0};
}

static bool reserve_sound(speaker *out, uint32_t id) {
  if (id < out->sound_capacity) return true;
  uint32_t capacity = 2 * id + 1;
  decoded_sound *sounds = realloc(out->sounds, capacity * sizeof *sounds);
  if (!sounds) return SDL_OutOfMemory() == 0;
  memset(sounds + out->sound_capacity, 0, (capacity - out->sound_capacity) * sizeof *sounds);
  out->sounds = sounds;
  out->sound_capacity = capacity;
  return true;
}

// A file that cannot be decoded fails once, and is then silent.
static bool play_effect(speaker *out, const qv_sound_command *play, const qv_sound_file *file) {
  if (!reserve_sound(out, play->sound)) return false;
  decoded_sound *sound = &out->sounds[play->sound];
  if (sound->revision != file->revision) {
    SDL_LockMutex(out->lock);
    voices_stop(&out->effects, play->sound);
    SDL_UnlockMutex(out->lock);
    Mix_FreeChunk(sound->chunk);
    sound->chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(file->data, (int)file->size), true);
    sound->revision = file->revision;
    if (!sound->chunk) return false;
  }
  if (!sound->chunk) return true;
  SDL_LockMutex(out->lock);
  voices_start(&out->effects, play, (const stereo *)sound->chunk->abuf,
               sound->chunk->alen / sizeof(stereo));
  SDL_UnlockMutex(out->lock);
  return true;
}

static void set_music_volume(float volume) {
  Mix_VolumeMusic((int)SDL_ceil(volume * MIX_MAX_VOLUME));
}

// SDL2_mixer fixes the looping when music starts, so a change of that starts it again.
static bool play_music(music_track *music, qv_sound_command wish, const qv_sound_file *file,
                       float volume) {
  bool same = wish.sound == music->wish.sound && wish.loop == music->wish.loop &&
              file->revision == music->revision;
  if (same && (!music->stream || Mix_PlayingMusic())) {
    music->wish = wish;
    return true;
  }
  stop_music(music);
  *music = (music_track){.bytes = malloc(file->size), .wish = wish, .revision = file->revision};
  if (!music->bytes) return SDL_OutOfMemory() == 0;
  memcpy(music->bytes, file->data, file->size);
  music->stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(music->bytes, (int)file->size), true);
  set_music_volume(wish.volume * volume);
  return music->stream && Mix_PlayMusic(music->stream, wish.loop ? -1 : 0) == 0;
}

const char *speaker_play(speaker *out, qv_engine *engine) {
  if (!out->lock) return NULL;
  const qv_sound_list *list = qv_get_sound_list(engine);
  if (list->serial == out->played_serial) return NULL;
  out->played_serial = list->serial;
  SDL_LockMutex(out->lock);
  out->effects.volume = list->sounds_volume;
  SDL_UnlockMutex(out->lock);

  const char *failed = NULL;
  for (uint32_t i = 0; i < list->command_count; i++) {
    const qv_sound_command *command = qv_sound_command_at(engine, i);
    const qv_sound_file *file = qv_sound_file_of(engine, command->sound);
    bool played = true;
    switch (command->action) {
    case QV_SOUND_PLAY: played = play_effect(out, command, file); break;
    case QV_SOUND_MUSIC:
      played = play_music(&out->music, *command, file, list->music_volume);
      break;
    case QV_SOUND_STOP_MUSIC: stop_music(&out->music); break;
    }
    if (!played) failed = file->name;
  }
  const qv_sound_file *track = qv_sound_file_of(engine, out->music.wish.sound);
  bool reloaded = track && track->revision != out->music.revision && Mix_PlayingMusic();
  if (reloaded && !play_music(&out->music, out->music.wish, track, list->music_volume))
    failed = track->name;
  set_music_volume(out->music.wish.volume * list->music_volume);
  return failed;
}
