#include "audio/clip_cache.h"

#include <stdlib.h>

typedef struct cached_clip {
  sound_data *data;
  clip *whole;
  size_t bytes;
  bool broken;
} cached_clip;

static void forget(clip_cache *cache, cached_clip *entry) {
  sound_data_release(entry->data);
  clip_release(entry->whole);
  cache->bytes -= entry->bytes;
}

void clip_cache_clear(clip_cache *cache) {
  while (cache->count) forget(cache, &cache->entries[--cache->count]);
  free(cache->entries);
  cache->entries = NULL;
}

static void note_fault(clip_cache *cache, const sounds *named, uint32_t id, const char *fault) {
  cache->failed = true;
  error_set(&cache->failure, "cannot play %s: %s", sounds_name(named, id), fault);
  if (id <= cache->count) cache->entries[id - 1].broken = true;
}

static cached_clip *refresh(clip_cache *cache, const sounds *named, uint32_t id, uint32_t rate) {
  cached_clip *entry = &cache->entries[id - 1];
  sound_data *data = sounds_data(named, id);
  if (entry->data == data) return entry;
  forget(cache, entry);
  *entry = (cached_clip){.data = sound_data_share(data)};
  uint64_t frames = stream_length(&data->info, rate);
  uint64_t bytes = frames * decoded_channels(&data->info) * sizeof(float);
  if (frames > LONGEST_CLIP_SECONDS * rate || cache->bytes + bytes > (uint64_t)MAX_CLIPS_MIB << 20)
    return entry;
  const char *fault;
  entry->whole = clip_decode(data, rate, &fault);
  if (entry->whole)
    cache->bytes += entry->bytes = (size_t)bytes;
  else if (fault != sound_no_memory) // a stream needs less
    note_fault(cache, named, id, fault);
  return entry;
}

void clip_cache_catch_up(clip_cache *cache, const sounds *named, uint32_t rate) {
  if (cache->count == named->loaded.count) return;
  cached_clip *entries = realloc(cache->entries, named->loaded.count * sizeof *entries);
  if (!entries) return;
  cache->entries = entries;
  while (cache->count < named->loaded.count) {
    entries[cache->count++] = (cached_clip){0};
    refresh(cache, named, cache->count, rate);
  }
}

clip *clip_cache_open(clip_cache *cache, const sounds *named, uint32_t id, uint32_t rate,
                      loop_span loop) {
  cached_clip *entry = id <= cache->count ? refresh(cache, named, id, rate) : NULL;
  if (entry && entry->broken) return NULL;
  if (entry && entry->whole && !loop.end) {
    entry->whole->users++;
    return entry->whole;
  }
  const char *fault;
  clip *opened = clip_stream(sounds_data(named, id), rate, loop, &fault);
  if (!opened) note_fault(cache, named, id, fault);
  return opened;
}
