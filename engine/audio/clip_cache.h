// The short sounds of one game, each decoded once. The others are decoded as they play.
#pragma once

#include "asset/sounds.h"
#include "audio/clip.h"

enum { LONGEST_CLIP_SECONDS = 10, MAX_CLIPS_MIB = 128 };

// It starts zeroed.
typedef struct clip_cache {
  struct cached_clip *entries; // by the sound's id, less 1
  uint32_t count;
  size_t bytes;
  bool failed; // for the caller to clear
  error failure;
} clip_cache;

void clip_cache_clear(clip_cache *cache);

// Decodes the short sounds that the game has named since the last call.
void clip_cache_catch_up(clip_cache *cache, const sounds *named, uint32_t rate);

// Gives a use of a clip that plays the sound, or NULL. A file fails once, and is then silent.
clip *clip_cache_open(clip_cache *cache, const sounds *named, uint32_t id, uint32_t rate,
                      loop_span loop);
