// What the readers of the four sound formats share, and what each offers to sound_decoder.c.
#pragma once

#include "asset/sound_decoder.h"

#include <string.h>

// A fault is the end of a sentence about the file, or NULL.
#define CUT_SHORT "is cut short"
#define DAMAGED "is damaged"

typedef struct byte_reader {
  const uint8_t *bytes;
  size_t size, at;
} byte_reader;

// `state` starts zeroed, and neither it nor the reader moves.
typedef struct sound_codec {
  size_t state_size;
  bool (*recognises)(const byte_reader *file);
  // Gives the rate and the channels, or a fault. Only after success is there anything to close.
  const char *(*open)(void *state, byte_reader *file, sound_info *info);
  // Goes through the file for the rest of `info`, or a fault. Nothing is read after it.
  const char *(*inspect)(void *state, sound_info *info);
  // Interleaves all the channels. Gives 0 only at the end.
  size_t (*read)(void *state, float *samples, size_t frames);
  bool (*seek)(void *state, uint64_t frame);
  void (*close)(void *state);
  bool vorbis_order; // of more than two channels; otherwise WAV's
} sound_codec;

extern const sound_codec wav_codec, ogg_codec, flac_codec, mp3_codec;

static inline size_t reader_take(void *reader, void *to, size_t size) {
  byte_reader *file = reader;
  if (size > file->size - file->at) size = file->size - file->at;
  memcpy(to, file->bytes + file->at, size);
  file->at += size;
  return size;
}

static inline bool reader_go_to(byte_reader *file, int64_t place) {
  if (place < 0 || (uint64_t)place > file->size) return false;
  file->at = (size_t)place;
  return true;
}

static inline bool has_tag(const byte_reader *file, size_t offset, const char *tag) {
  return offset <= file->size && file->size - offset >= strlen(tag) &&
         memcmp(file->bytes + offset, tag, strlen(tag)) == 0;
}

// Where the sound begins, after any ID3 tags. It may be past the end.
static inline size_t skip_id3_tags(const byte_reader *file) {
  enum { HEADER = 10, HAS_FOOTER = 0x10 };
  size_t at = 0;
  while (has_tag(file, at, "ID3") && file->size - at >= HEADER) {
    const uint8_t *tag = file->bytes + at;
    size_t length = 0;
    for (int i = 6; i < HEADER; i++) length = length << 7 | (tag[i] & 0x7F);
    at += HEADER + length + (tag[5] & HAS_FOOTER ? HEADER : 0);
  }
  return at;
}

// sound_loop_tags.c: the comments LOOPSTART, LOOPEND and LOOPLENGTH of Ogg and FLAC files.

typedef struct loop_tag {
  double value;
  bool in_seconds; // or else frames
} loop_tag;

typedef struct loop_tags {
  loop_tag start, end, length;
} loop_tags;

void loop_tags_note(loop_tags *tags, const char *comment, size_t length);
void loop_tags_apply(const loop_tags *tags, sound_info *info);
