#include "asset/sound_codec.h"

#include <stdio.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

static bool recognises(const byte_reader *file) { return has_tag(file, 0, "OggS"); }

static size_t take(void *to, size_t size, size_t count, void *file) {
  return reader_take(file, to, size * count) / size;
}

static int move(void *reader, ogg_int64_t offset, int origin) {
  byte_reader *file = reader;
  size_t from = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? file->at : file->size;
  return reader_go_to(file, (int64_t)from + offset) ? 0 : -1;
}

static long tell(void *file) { return (long)((byte_reader *)file)->at; }

// libogg checks each page against its checksum, where libvorbis would pass over a bad one.
static const char *pages_fault(byte_reader file) {
  enum { PIECE = 1 << 16 };
  ogg_sync_state pages = {0};
  const char *fault = NULL;
  file.at = 0;
  for (bool last = false; !fault && !last;) {
    ogg_page page;
    long length = ogg_sync_pageseek(&pages, &page);
    if (length) {
      if (length < 0) fault = DAMAGED;
      last = length > 0 && ogg_page_eos(&page);
    } else {
      char *room = ogg_sync_buffer(&pages, PIECE);
      size_t size = room ? reader_take(&file, room, PIECE) : 0;
      ogg_sync_wrote(&pages, (long)size);
      if (!size) fault = room ? CUT_SHORT : sound_no_memory;
    }
  }
  ogg_sync_clear(&pages);
  return fault;
}

static const char *open_ogg(void *ogg, byte_reader *file, sound_info *info) {
  int code = ov_open_callbacks(file, ogg, NULL, 0, (ov_callbacks){take, move, NULL, tell});
  if (code) {
    const char *fault = pages_fault(*file);
    return fault ? fault : code == OV_ENOTVORBIS ? "is an Ogg file, but not Vorbis" : DAMAGED;
  }
  info->rate = (uint32_t)ov_info(ogg, 0)->rate;
  info->channels = (uint32_t)ov_info(ogg, 0)->channels;
  return NULL;
}

static const char *inspect(void *state, sound_info *info) {
  OggVorbis_File *ogg = state;
  const char *fault = pages_fault(*(byte_reader *)ogg->datasource);
  if (fault) return fault;
  for (int part = 0; part < ov_streams(ogg); part++) {
    const vorbis_info *layout = ov_info(ogg, part);
    if ((uint32_t)layout->rate != info->rate || (uint32_t)layout->channels != info->channels)
      return "changes its rate or channels part of the way through";
  }
  const vorbis_comment *comments = ov_comment(ogg, 0);
  loop_tags loop = {0};
  for (int i = 0; i < comments->comments; i++)
    loop_tags_note(&loop, comments->user_comments[i], (size_t)comments->comment_lengths[i]);
  loop_tags_apply(&loop, info);
  info->frames = (uint64_t)ov_pcm_total(ogg, -1);
  info->plain = true;
  return NULL;
}

static size_t read_ogg(void *ogg, float *samples, size_t frames) {
  float **planes;
  long count;
  do count = ov_read_float(ogg, &planes, (int)frames, NULL);
  while (count == OV_HOLE);
  int channels = ov_info(ogg, 0)->channels;
  for (long i = 0; i < count; i++)
    for (int channel = 0; channel < channels; channel++) *samples++ = planes[channel][i];
  return count > 0 ? (size_t)count : 0;
}

static bool seek(void *ogg, uint64_t frame) { return ov_pcm_seek(ogg, (ogg_int64_t)frame) == 0; }
static void close_ogg(void *ogg) { ov_clear(ogg); }

const sound_codec ogg_codec = {
    sizeof(OggVorbis_File), recognises, open_ogg, inspect, read_ogg, seek, close_ogg, true};
