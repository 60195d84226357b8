// An MP3 file is a row of packets, each with a header. The library decodes one at a time, since
// its own reader knows nothing of tags, or of the silence that an encoder adds at both ends.
#define MA_NO_WAV
#define MA_NO_FLAC
#include "asset/miniaudio_decoders.h"
#include "asset/sound_codec.h"

enum { HEADER_SIZE = 4, DECODER_DELAY = 529 };

typedef struct mp3_state {
  byte_reader *file;
  const uint8_t *model; // the first header, which the others must match
  size_t first;         // where the packets of sound begin
  uint32_t channels, packet_frames;
  uint32_t stated_packets, delay, padding; // from the encoder's header, or 0
  ma_dr_mp3dec decoder;
  float samples[MA_DR_MP3_MAX_SAMPLES_PER_FRAME];
  uint32_t used; // frames of those
} mp3_state;

// 0 unless a header of layer 3 with a known bit rate is there, and is like `model`, if any.
static size_t packet_size(const byte_reader *file, size_t at, const uint8_t *model) {
  if (at + HEADER_SIZE > file->size) return 0;
  const uint8_t *header = file->bytes + at;
  if (!ma_dr_mp3_hdr_valid(header) || MA_DR_MP3_HDR_GET_LAYER(header) != 1 ||
      MA_DR_MP3_HDR_IS_FREE_FORMAT(header))
    return 0;
  if (model && (!ma_dr_mp3_hdr_compare(model, header) ||
                MA_DR_MP3_HDR_IS_MONO(model) != MA_DR_MP3_HDR_IS_MONO(header)))
    return 0;
  return (size_t)ma_dr_mp3_hdr_frame_bytes(header, 0) + (size_t)ma_dr_mp3_hdr_padding(header);
}

// Moves to the next whole packet and gives its size, or 0. Other bytes can look like a header, so
// one that does not follow a packet must be followed by one.
static size_t find_packet(byte_reader *file, const uint8_t *model) {
  for (size_t at = file->at; at < file->size; at++) {
    size_t size = packet_size(file, at, model);
    if (!size || size > file->size - at) continue;
    if ((model && at == file->at) || at + size == file->size ||
        packet_size(file, at + size, file->bytes + at)) {
      file->at = at;
      return size;
    }
  }
  file->at = file->size;
  return 0;
}

static bool recognises(const byte_reader *file) {
  size_t at = 0;
  while (at < file->size && !file->bytes[at]) at++;
  return has_tag(file, 0, "ID3") || packet_size(file, at, NULL);
}

static uint32_t read_big_32(const uint8_t *at) {
  return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// LAME and its like put a "Xing" or "Info" header where the first packet's sound would be. Its
// flags say which of four fields follow, and after those comes the encoder's own part.
static bool read_encoder_header(mp3_state *s, size_t size) {
  static const size_t field_sizes[] = {4, 4, 100, 4};
  enum { HAS_COUNT = 1, DELAYS = 20, OWN_PART = 24 };
  const byte_reader packet = {s->model, size, 0};
  bool mono = s->channels == 1;
  size_t at = HEADER_SIZE + (MA_DR_MP3_HDR_TEST_MPEG1(s->model) ? mono ? 17 : 32 : mono ? 9 : 17);
  if (at + 12 > size || (!has_tag(&packet, at, "Xing") && !has_tag(&packet, at, "Info")))
    return false;
  uint32_t flags = read_big_32(s->model + at + 4);
  at += 8;
  if (flags & HAS_COUNT) s->stated_packets = read_big_32(s->model + at);
  for (int i = 0; i < 4; i++) at += flags >> i & 1 ? field_sizes[i] : 0;
  if (at + OWN_PART > size || !s->model[at]) return true;
  uint32_t delays = read_big_32(s->model + at + DELAYS), padding = delays & 0xFFF;
  s->delay = (delays >> 12 & 0xFFF) + DECODER_DELAY;
  s->padding = padding > DECODER_DELAY ? padding - DECODER_DELAY : 0;
  return true;
}

// With no `samples`, the decoder only keeps the bits that later packets borrow. A packet that
// cannot be decoded is silent, which keeps the rest in time.
static bool decode_packet(mp3_state *s, float *samples) {
  size_t size = find_packet(s->file, s->model);
  if (!size) return false;
  ma_dr_mp3dec_frame_info unused;
  const uint8_t *packet = s->file->bytes + s->file->at;
  if (!ma_dr_mp3dec_decode_frame(&s->decoder, packet, (int)size, samples, &unused) && samples)
    memset(samples, 0, sizeof s->samples);
  s->file->at += size;
  s->used = 0;
  return true;
}

// A packet's sound overlaps that of the two before it.
static bool seek(void *state, uint64_t frame) {
  mp3_state *s = state;
  uint64_t wanted = (frame + s->delay) / s->packet_frames;
  ma_dr_mp3dec_init(&s->decoder);
  s->file->at = s->first;
  for (uint64_t packet = 0; packet <= wanted; packet++)
    if (!decode_packet(s, packet + 2 >= wanted ? s->samples : NULL)) return false;
  s->used = (uint32_t)((frame + s->delay) % s->packet_frames);
  return true;
}

static const char *open_mp3(void *state, byte_reader *file, sound_info *info) {
  mp3_state *s = state;
  s->file = file;
  if (!reader_go_to(file, (int64_t)skip_id3_tags(file))) return CUT_SHORT;
  bool begins = packet_size(file, file->at, NULL) > file->size - file->at;
  size_t size = find_packet(file, NULL);
  if (!size) return begins ? CUT_SHORT : DAMAGED;
  s->model = file->bytes + file->at;
  info->rate = ma_dr_mp3_hdr_sample_rate_hz(s->model);
  info->channels = s->channels = MA_DR_MP3_HDR_IS_MONO(s->model) ? 1 : 2;
  s->packet_frames = ma_dr_mp3_hdr_frame_samples(s->model);
  s->first = file->at + (read_encoder_header(s, size) ? size : 0);
  return seek(s, 0) ? NULL : CUT_SHORT;
}

static const char *inspect(void *state, sound_info *info) {
  mp3_state *s = state;
  uint64_t packets = 0;
  bool has_gaps = false;
  s->file->at = s->first;
  size_t end = s->first;
  for (size_t size; (size = find_packet(s->file, s->model)); packets++) {
    has_gaps |= s->file->at != end;
    end = s->file->at += size;
  }
  // Some encoders count the packet of their own header.
  bool ends_whole = end == s->file->size || s->file->bytes[end] != 0xFF;
  bool counts_itself = packets + 1 == s->stated_packets && !has_gaps && ends_whole;
  if (packets < s->stated_packets && !counts_itself) return has_gaps ? DAMAGED : CUT_SHORT;
  uint64_t all = packets * s->packet_frames, added = s->delay + s->padding;
  info->frames = all > added ? all - added : 0;
  return NULL;
}

static size_t read_mp3(void *state, float *samples, size_t frames) {
  mp3_state *s = state;
  if (s->used == s->packet_frames && !decode_packet(s, s->samples)) return 0;
  if (frames > s->packet_frames - s->used) frames = s->packet_frames - s->used;
  memcpy(samples, s->samples + s->used * s->channels, frames * s->channels * sizeof *samples);
  s->used += (uint32_t)frames;
  return frames;
}

static void close_mp3(void *state) { (void)state; }

const sound_codec mp3_codec = {sizeof(mp3_state), recognises, open_mp3,  inspect,
                               read_mp3,          seek,       close_mp3, false};
