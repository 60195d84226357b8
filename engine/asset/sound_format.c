#include "asset/formats.h"

#include <ogg/ogg.h>

#include <string.h>

#define CUT_SHORT "is cut short"
#define DAMAGED "is damaged"

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 384000, MOST_CHANNELS = 8 };

static uint32_t read_16(const uint8_t *at) { return at[0] | (uint32_t)at[1] << 8; }
static uint32_t read_32(const uint8_t *at) { return read_16(at) | read_16(at + 2) << 16; }

static bool has_tag(const uint8_t *bytes, size_t size, size_t offset, const char *tag) {
  return size >= offset + strlen(tag) && memcmp(bytes + offset, tag, strlen(tag)) == 0;
}

// Each function named for a fault returns the end of a sentence about the file, or NULL.
static const char *layout_fault(uint32_t channels, uint32_t rate) {
  if (channels < 1 || channels > MOST_CHANNELS) return "must have from 1 to 8 channels";
  if (rate < LOWEST_RATE || rate > HIGHEST_RATE) return "must have a rate from 1 to 384 kHz";
  return NULL;
}

static const char *wav_format_fault(const uint8_t *format, size_t size) {
  enum { PCM = 1, FLOAT = 3, EXTENSIBLE = 0xFFFE, PLAIN_SIZE = 16, EXTENSIBLE_SIZE = 40 };
  if (size < PLAIN_SIZE) return DAMAGED;
  uint32_t encoding = read_16(format), channels = read_16(format + 2), bits = read_16(format + 14);
  if (encoding == EXTENSIBLE && size >= EXTENSIBLE_SIZE) encoding = read_16(format + 24);
  bool whole = encoding == PCM && (bits == 8 || bits == 16 || bits == 24 || bits == 32);
  if (!whole && !(encoding == FLOAT && bits == 32))
    return "must hold PCM of 8, 16, 24 or 32 bits, or 32-bit floats";
  if (read_16(format + 12) != channels * bits / 8) return DAMAGED;
  return layout_fault(channels, read_32(format + 4));
}

static const char *wav_fault(const uint8_t *bytes, size_t size) {
  enum { FIRST_CHUNK = 12, CHUNK_HEADER = 8 };
  const char *format_fault = DAMAGED;
  for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER <= size;) {
    size_t length = read_32(bytes + at + 4), body = at + CHUNK_HEADER;
    bool samples = has_tag(bytes, size, at, "data");
    // A program that writes to a pipe cannot go back to fill in the length.
    if (samples && length == UINT32_MAX) length = size - body;
    if (length > size - body) break;
    if (samples) return format_fault || length ? format_fault : "is empty";
    if (has_tag(bytes, size, at, "fmt ")) format_fault = wav_format_fault(bytes + body, length);
    at = body + length + length % 2;
  }
  return CUT_SHORT;
}

static const char *vorbis_header_fault(const uint8_t *packet, size_t size) {
  enum { HEADER_SIZE = 30 };
  if (size < HEADER_SIZE || !has_tag(packet, size, 0, "\1vorbis"))
    return "is an Ogg file, but not Vorbis";
  return layout_fault(packet[11], read_32(packet + 12));
}

// libogg checks each page against its checksum.
static const char *ogg_fault(const uint8_t *bytes, size_t size) {
  ogg_sync_state pages = {0};
  char *copy = ogg_sync_buffer(&pages, (long)size);
  if (!copy) return "is too large for the memory that is left";
  memcpy(copy, bytes, size);
  ogg_sync_wrote(&pages, (long)size);
  const char *fault = NULL;
  for (bool first = true, last = false; !fault && !last; first = false) {
    ogg_page page;
    long length = ogg_sync_pageseek(&pages, &page);
    if (length <= 0) fault = length ? DAMAGED : CUT_SHORT;
    if (!fault && first) fault = vorbis_header_fault(page.body, (size_t)page.body_len);
    last = !fault && ogg_page_eos(&page);
  }
  ogg_sync_clear(&pages);
  return fault;
}

asset_status check_sound_format(const qv_file *file, error *failure) {
  const uint8_t *bytes = file->data;
  const char *fault = "is not a WAV or Ogg Vorbis file";
  if (has_tag(bytes, file->size, 0, "RIFF") && has_tag(bytes, file->size, 8, "WAVE"))
    fault = wav_fault(bytes, file->size);
  else if (has_tag(bytes, file->size, 0, "OggS"))
    fault = ogg_fault(bytes, file->size);
  else if (format_name(file))
    return ASSET_FAIL(ASSET_INVALID, failure, "the sound '%s' is %s, not a WAV or Ogg Vorbis file",
                      file->name, format_name(file));
  if (!fault) return ASSET_OK;
  return ASSET_FAIL(ASSET_INVALID, failure, "the sound '%s' %s", file->name, fault);
}
