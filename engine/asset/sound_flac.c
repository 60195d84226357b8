#define MA_NO_WAV
#define MA_NO_MP3
#include "asset/miniaudio_decoders.h"
#include "asset/sound_codec.h"

typedef struct flac_state {
  byte_reader file; // without its ID3 tags
  ma_dr_flac *flac;
  loop_tags loop;
} flac_state;

static bool recognises(const byte_reader *file) {
  return has_tag(file, skip_id3_tags(file), "fLaC");
}

static size_t take(void *state, void *to, size_t size) {
  return reader_take(&((flac_state *)state)->file, to, size);
}

static ma_bool32 move(void *state, int offset, ma_dr_flac_seek_origin origin) {
  byte_reader *file = &((flac_state *)state)->file;
  int64_t from = origin == ma_dr_flac_seek_origin_current ? (int64_t)file->at : 0;
  return reader_go_to(file, from + offset);
}

static void note_metadata(void *state, ma_dr_flac_metadata *block) {
  if (block->type != MA_DR_FLAC_METADATA_BLOCK_TYPE_VORBIS_COMMENT) return;
  ma_dr_flac_vorbis_comment_iterator comments;
  ma_dr_flac_init_vorbis_comment_iterator(&comments, block->data.vorbis_comment.commentCount,
                                          block->data.vorbis_comment.pComments);
  ma_uint32 length;
  for (const char *text; (text = ma_dr_flac_next_vorbis_comment(&comments, &length));)
    loop_tags_note(&((flac_state *)state)->loop, text, length);
}

static const char *open_flac(void *state, byte_reader *file, sound_info *info) {
  flac_state *s = state;
  size_t start = skip_id3_tags(file);
  s->file = (byte_reader){file->bytes + start, file->size - start, 0};
  s->flac = ma_dr_flac_open_with_metadata(take, move, note_metadata, s, NULL);
  if (!s->flac) return s->file.at == s->file.size ? CUT_SHORT : DAMAGED;
  info->rate = s->flac->sampleRate;
  info->channels = s->flac->channels;
  return NULL;
}

// The library passes over a block whose checksum is wrong, so damage shows as a gap in the blocks'
// numbers. A file that was written to a pipe does not state its length.
static const char *inspect(void *state, sound_info *info) {
  flac_state *s = state;
  const ma_dr_flac_frame_header *block = &s->flac->currentFLACFrame.header;
  uint64_t stated = s->flac->totalPCMFrameCount;
  if (stated * info->channels > MAX_SOUND_SAMPLES) info->frames = stated;
  for (uint32_t blocks = 0; info->frames * info->channels <= MAX_SOUND_SAMPLES &&
                            ma_dr_flac__read_and_decode_next_flac_frame(s->flac);
       blocks++) {
    bool follows = block->pcmFrameNumber ? block->pcmFrameNumber == info->frames
                                         : block->flacFrameNumber == blocks;
    if (stated && !follows) return DAMAGED;
    info->frames += block->blockSizeInPCMFrames;
  }
  if (info->frames < stated) return s->file.at == s->file.size ? CUT_SHORT : DAMAGED;
  loop_tags_apply(&s->loop, info);
  return NULL;
}

static size_t read_flac(void *state, float *samples, size_t frames) {
  return (size_t)ma_dr_flac_read_pcm_frames_f32(((flac_state *)state)->flac, frames, samples);
}

static bool seek(void *state, uint64_t frame) {
  ma_dr_flac *flac = ((flac_state *)state)->flac;
  if (flac->totalPCMFrameCount) return ma_dr_flac_seek_to_pcm_frame(flac, frame);
  return ma_dr_flac_seek_to_pcm_frame(flac, 0) &&
         ma_dr_flac_read_pcm_frames_f32(flac, frame, NULL) == frame;
}

static void close_flac(void *state) { ma_dr_flac_close(((flac_state *)state)->flac); }

const sound_codec flac_codec = {sizeof(flac_state), recognises, open_flac,  inspect,
                                read_flac,          seek,       close_flac, false};
