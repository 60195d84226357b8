#include "audio/voices.h"

#include <math.h>
#include <string.h>

#define QUICKEST_RAMP 0.005F // seconds
#define ONE_FRAME 4294967296.0

static float ramp_value(const ramp *r) { return r->target + r->slope * (float)r->frames_left; }

static void ramp_to(const voices *set, const voice *v, ramp *r, float target, float seconds) {
  if (v->heard) seconds = fmaxf(seconds, QUICKEST_RAMP);
  uint32_t frames = (uint32_t)((double)seconds * set->rate + 0.5);
  *r = (ramp){target, frames ? (ramp_value(r) - target) / (float)frames : 0, frames};
}

void voice_set_level(const voices *set, voice *v, float level, float seconds) {
  if (level != v->level.target) ramp_to(set, v, &v->level, level, seconds);
}

void voice_set_bus(const voices *set, voice *v, float volume, bool held) {
  v->held = held;
  if (held) volume = 0;
  if (volume != v->bus.target) ramp_to(set, v, &v->bus, volume, 0);
}

// A second stop can only hasten the end.
void voice_stop(const voices *set, voice *v, float seconds) {
  if (v->stage >= VOICE_CUT) return;
  if (v->stage == VOICE_FADING && (double)seconds * set->rate >= v->level.frames_left) return;
  ramp_to(set, v, &v->level, 0, seconds);
  v->stage = !v->level.frames_left ? VOICE_ENDED : seconds > 0 ? VOICE_FADING : VOICE_CUT;
}

void voices_remove_ended(voices *set) {
  int kept = 0;
  for (int i = 0; i < set->count; i++) {
    if (set->all[i].stage == VOICE_ENDED)
      clip_release(set->all[i].source);
    else
      set->all[kept++] = set->all[i];
  }
  set->count = kept;
}

void voices_clear(voices *set) {
  while (set->count) clip_release(set->all[--set->count].source);
}

// Among the voices of a kind, and of one sound unless that is 0.
static void make_room(voices *set, voice_kind kind, uint32_t sound, int limit) {
  voice *weakest = NULL;
  for (voice *v = set->all; v < set->all + set->count; v++) {
    if (v->kind != kind || v->stage >= VOICE_CUT || (sound && v->request.command.sound != sound))
      continue;
    if (!weakest || v->stage > weakest->stage) weakest = v;
    limit--;
  }
  if (weakest && limit <= 0) voice_stop(set, weakest, 0);
}

voice *voices_start(voices *set, const sound_request *request, clip *source) {
  static const int limits[] = {MAX_VOICES_ONCE, MAX_VOICES_LOOPING, MAX_VOICES_OF_MUSIC};
  voice_kind kind = request->command.action == QV_SOUND_MUSIC ? VOICE_MUSIC
                    : request->repeats                        ? VOICE_LOOP
                                                              : VOICE_ONCE;
  make_room(set, kind, request->command.sound, MAX_VOICES_PER_SOUND);
  make_room(set, kind, 0, limits[kind]);
  voices_remove_ended(set);
  if (set->count == VOICE_SLOTS) { // the limits are lower, so some have been cut
    for (int i = 0; i < set->count; i++)
      if (set->all[i].stage == VOICE_CUT) set->all[i].stage = VOICE_ENDED;
    voices_remove_ended(set);
  }
  voice *v = &set->all[set->count++];
  *v = (voice){.request = *request, .kind = kind, .source = source};
  voice_set_level(set, v, request->command.volume, request->fade);
  return v;
}

// The Catmull-Rom curve between the second and the third of four samples.
static float cubic(const float *at, size_t stride, float part) {
  float a = at[0], b = at[stride], c = at[2 * stride], d = at[3 * stride];
  return b +
         0.5F * part * (c - a + part * (2 * a - 5 * b + 4 * c - d + part * (3 * (b - c) + d - a)));
}

// False at the end of the sound.
static bool reach_position(voice *v) {
  while (v->position >> 32 >= v->source->frames) {
    v->position -= (uint64_t)v->source->frames << 32;
    if (!clip_advance(v->source)) return false;
  }
  return true;
}

static void add_voice(voice *v, float *samples, size_t frames) {
  const qv_sound_command *command = &v->request.command;
  float left_gain = fminf(1, 1 - command->pan), right_gain = fminf(1, 1 + command->pan);
  uint64_t step = (uint64_t)(command->pitch * ONE_FRAME);
  size_t channels = v->source->channels;
  for (float *out = samples; out < samples + 2 * frames; out += 2) {
    bool waits = v->held && !v->bus.frames_left, stopping = v->stage != VOICE_PLAYING;
    if (waits && !stopping) return;
    if ((stopping && (waits || !v->level.frames_left)) || !reach_position(v)) {
      v->stage = VOICE_ENDED;
      return;
    }
    const float *at = v->source->samples + (v->position >> 32) * channels;
    float part = (float)((uint32_t)v->position >> 8) * 0x1p-24F;
    float left = part == 0 ? at[channels] : cubic(at, channels, part);
    float right = channels == 1 ? left : part == 0 ? at[3] : cubic(at + 1, 2, part);
    float gain = ramp_value(&v->level) * ramp_value(&v->bus);
    out[0] += left * gain * left_gain;
    out[1] += right * gain * right_gain;
    v->level.frames_left -= v->level.frames_left > 0;
    v->bus.frames_left -= v->bus.frames_left > 0;
    v->position += step;
    v->heard = true;
  }
}

// It turns down at once, and recovers in about a tenth of a second.
static void limit(voices *set, float *samples, size_t frames) {
  float recovery = 1 - 10 / (float)set->rate;
  for (float *out = samples; out < samples + 2 * frames; out += 2) {
    float left = fabsf(out[0]), right = fabsf(out[1]), peak = left > right ? left : right;
    set->excess = set->excess > 1e-4F ? set->excess * recovery : 0;
    float divisor = 1 + set->excess;
    if (peak > divisor) {
      divisor = peak;
      set->excess = peak - 1;
    }
    out[0] /= divisor;
    out[1] /= divisor;
  }
}

void voices_mix(voices *set, float *samples, size_t frames) {
  memset(samples, 0, 2 * frames * sizeof *samples);
  for (voice *v = set->all; v < set->all + set->count; v++)
    if (v->stage != VOICE_ENDED) add_voice(v, samples, frames);
  limit(set, samples, frames);
}
