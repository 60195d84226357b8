#include "sdl/speaker.h"

#include <math.h>

enum { USUAL_RATE = 44100, BUFFER_FRAMES = 512 };

// Seconds between tries for a lost device. Each holds up a frame, so they grow rarer.
#define FIRST_RETRY_DELAY 0.25
#define LONGEST_RETRY_DELAY 4.0

static void set_locked(void *mutex, bool locked) {
  if (locked)
    SDL_LockMutex(mutex);
  else
    SDL_UnlockMutex(mutex);
}

static void fill(void *user, Uint8 *stream, int size) {
  const speaker *out = user;
  Sint16 *to = (Sint16 *)stream;
  float samples[2 * BUFFER_FRAMES];
  for (size_t left = (size_t)size / (2 * sizeof *to), frames; left; left -= frames) {
    frames = SDL_min(left, BUFFER_FRAMES);
    qv_mixer_render(out->mixer, samples, frames);
    for (size_t i = 0; i < 2 * frames; i++) *to++ = (Sint16)lrintf(samples[i] * INT16_MAX);
  }
}

// The mixer takes the device's own rate, because SDL's resampler distorts.
static bool open_device(speaker *out) {
  SDL_AudioSpec given, wanted = {.freq = USUAL_RATE,
                                 .format = AUDIO_S16SYS,
                                 .channels = 2,
                                 .samples = BUFFER_FRAMES,
                                 .callback = fill,
                                 .userdata = out};
  out->device = SDL_OpenAudioDevice(NULL, false, &wanted, &given, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
  if (!out->device) return false;
  if (!qv_mixer_set_rate(out->mixer, given.freq)) {
    SDL_CloseAudioDevice(out->device);
    out->device = 0;
    return false;
  }
  out->rate = given.freq;
  SDL_PauseAudioDevice(out->device, false);
  return true;
}

static void open_first(speaker *out) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  out->driver = SDL_GetCurrentAudioDriver();
  out->lock = SDL_CreateMutex();
  out->mixer = qv_mixer_create(USUAL_RATE);
  qv_mixer_set_lock(out->mixer, set_locked, out->lock);
  if (!out->lock || !out->mixer || !open_device(out)) speaker_close(out);
}

// The driver is started again, so that it connects to a restarted sound server. It must be the same
// driver, since another might take the sound card before that server is back.
static void open_again(speaker *out) {
  if (SDL_AudioInit(out->driver) == 0) open_device(out);
}

typedef void alsa_handler(const char *file, int line, const char *function, int code,
                          const char *format, va_list arguments);

static void ignore(const char *file, int line, const char *function, int code, const char *format,
                   va_list arguments) {
  (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

// With no sound card, ALSA would print a page of complaints. It is hushed on this thread alone.
static void quietly(void (*attempt)(speaker *), speaker *out) {
  void *alsa = SDL_LoadObject("libasound.so.2");
  alsa_handler *(*set_handler)(alsa_handler *) =
      alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_local") : NULL;
  alsa_handler *before = set_handler ? set_handler(ignore) : NULL;
  attempt(out);
  if (set_handler) set_handler(before);
  SDL_UnloadObject(alsa);
}

void speaker_open(speaker *out) { quietly(open_first, out); }

void speaker_close(speaker *out) {
  if (!out->driver) return;
  if (out->device) SDL_CloseAudioDevice(out->device);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  qv_mixer_destroy(out->mixer);
  SDL_DestroyMutex(out->lock);
  *out = (speaker){0};
}

// Time passes for the sounds as well, or all that waited would burst out together.
static void play_to_nobody(speaker *out, double seconds) {
  float unheard[2 * BUFFER_FRAMES];
  for (int left = (int)(fmin(seconds, 1) * out->rate); left > 0; left -= BUFFER_FRAMES)
    qv_mixer_render(out->mixer, unheard, (size_t)SDL_min(left, BUFFER_FRAMES));
}

static void keep_device(speaker *out, double now) {
  if (out->device && SDL_GetAudioDeviceStatus(out->device) == SDL_AUDIO_STOPPED) {
    SDL_CloseAudioDevice(out->device);
    out->device = 0;
    if (now > out->next_try + LONGEST_RETRY_DELAY || out->retry_delay == 0)
      out->retry_delay = FIRST_RETRY_DELAY;
    out->next_try = now + out->retry_delay;
  } else if (!out->device) {
    play_to_nobody(out, now - out->last_play);
    if (now < out->next_try) return;
    quietly(open_again, out);
    out->retry_delay = fmin(2 * out->retry_delay, LONGEST_RETRY_DELAY);
    out->next_try = now + out->retry_delay;
  }
}

bool speaker_play(speaker *out, qv_engine *engine, double now) {
  if (!out->mixer) return true;
  keep_device(out, now);
  out->last_play = now;
  return qv_mixer_play(out->mixer, engine);
}
