// Samples at the mixer's rate, ready to play: a whole short sound, or a window that moves along a
// stream.
#pragma once

#include "audio/stream.h"

// The cubic that changes the pitch reads one frame before its place and two after.
enum { CLIP_MARGINS = 3 };

typedef struct clip {
  uint32_t users; // only a whole sound has more than one
  uint32_t channels;
  uint32_t frames;    // between the margins
  sound_stream *rest; // NULL for a whole sound
  uint64_t frames_after;
  float samples[];
} clip;

// These give a clip with one user, or NULL and the reason.
clip *clip_decode(sound_data *data, uint32_t rate, const char **fault);
clip *clip_stream(sound_data *data, uint32_t rate, loop_span loop, const char **fault);
void clip_release(clip *c); // accepts NULL

// Moves on to the frames that follow. False if there are none.
bool clip_advance(clip *c);
