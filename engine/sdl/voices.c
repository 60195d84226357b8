#include "sdl/voices.h"

#include <math.h>
#include <string.h>

#define LIMITER_RECOVERY (1 - 10.f / MIX_RATE) // a frame: about a tenth of a second in all

static void remove_voice(voices *set, int index) {
  set->count--;
  memmove(set->playing + index, set->playing + index + 1,
          (size_t)(set->count - index) * sizeof(voice));
}

void voices_start(voices *set, const qv_sound_command *play, const stereo *frames, size_t count) {
  for (int i = set->count - 1, same = 0; i >= 0; i--)
    if (set->playing[i].sound == play->sound && ++same == MAX_VOICES_PER_SOUND)
      remove_voice(set, i);
  if (set->count == MAX_VOICES) remove_voice(set, 0);
  set->playing[set->count++] = (voice){.sound = play->sound,
                                       .frames = frames,
                                       .frame_count = count,
                                       .pitch = play->pitch,
                                       .left_gain = play->volume * fminf(1, 1 - play->pan),
                                       .right_gain = play->volume * fminf(1, 1 + play->pan)};
}

void voices_stop(voices *set, uint32_t sound) {
  for (int i = set->count - 1; i >= 0; i--)
    if (set->playing[i].sound == sound) remove_voice(set, i);
}

static float between(float from, float to, float part) { return from + (to - from) * part; }

// Returns false once the voice has ended.
static bool add_frame(voice *v, float volume, float *left, float *right) {
  size_t index = (size_t)v->position;
  if (index >= v->frame_count) return false;
  stereo now = v->frames[index];
  stereo next = index + 1 < v->frame_count ? v->frames[index + 1] : (stereo){0};
  float part = (float)(v->position - (double)index);
  *left += between(now.left, next.left, part) * v->left_gain * volume;
  *right += between(now.right, next.right, part) * v->right_gain * volume;
  v->position += v->pitch;
  return true;
}

void voices_mix(voices *set, stereo *out, size_t count) {
  for (stereo *frame = out; frame < out + count; frame++) {
    float left = frame->left, right = frame->right;
    for (int i = set->count - 1; i >= 0; i--)
      if (!add_frame(&set->playing[i], set->volume, &left, &right)) remove_voice(set, i);
    float peak = fmaxf(fabsf(left), fabsf(right)) / INT16_MAX;
    float remembered = set->excess > 1e-4F ? set->excess * LIMITER_RECOVERY : 0;
    set->excess = fmaxf(peak - 1, remembered);
    *frame = (stereo){(int16_t)(left / (1 + set->excess)), (int16_t)(right / (1 + set->excess))};
  }
}
