#include "asset/formats.h"

#include "base/heap.h"
#include "base/text.h"

#include <string.h>

typedef struct signature {
  size_t offset, length;
  const char *bytes, *name;
} signature;

#define AT(offset, bytes, name)                                                                    \
  { offset, sizeof(bytes) - 1, bytes, name }

static const signature signatures[] = {
    AT(0, "\x89PNG", "a PNG image"),
    AT(0, "\xFF\xD8", "a JPEG image"),
    AT(0, "GIF8", "a GIF image"),
    AT(8, "WEBP", "a WebP image"),
    AT(0, "8BPS", "a Photoshop (PSD) image"),
    AT(0, "gimp xcf", "a GIMP (XCF) image"),
    AT(0, "II*\0", "a TIFF image"),
    AT(0, "MM\0*", "a TIFF image"),
    AT(0, "DDS ", "a DDS image"),
    AT(0, "qoif", "a QOI image"),
    AT(4, "ftypavif", "an AVIF image"),
    AT(4, "ftyphei", "a HEIC image"),
    AT(4, "\xE0\xA5", "an Aseprite file"),
    AT(8, "WAVE", "a WAV sound"),
    AT(0, "OggS", "an Ogg sound"),
    AT(0, "fLaC", "a FLAC sound"),
    AT(0, "ID3", "an MP3 sound"),
    AT(0, "\xFF\xFB", "an MP3 sound"),
    AT(0, "\xFF\xF3", "an MP3 sound"),
    AT(0, "\xFF\xF1", "an AAC sound"),
    AT(8, "AIF", "an AIFF sound"),
    AT(0, "MThd", "a MIDI file"),
    AT(4, "ftyp", "an MP4 or M4A file"),
    AT(0, "%PDF", "a PDF file"),
    AT(0, "PK\3\4", "a zip"),
    AT(0, "version https://git-lfs", "a Git LFS pointer"),
};

const char *format_name(const qv_file *file) {
  enum { XML_PREAMBLE = 1024 };
  if (!file->size) return "an empty file";
  for (const signature *s = signatures; s < signatures + COUNT_OF(signatures); s++)
    if (file_has_bytes(file, s->offset, s->bytes, s->length)) return s->name;
  size_t searched = file->size < XML_PREAMBLE ? file->size : XML_PREAMBLE;
  return bytes_find(file->data, searched, "<svg", 4) ? "an SVG image" : NULL;
}
