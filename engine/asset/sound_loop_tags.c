#include "asset/sound_codec.h"
#include "base/text.h"

// A number of frames, or a time such as 1:02.5. Anything else gives 0.
static loop_tag parse_place(const char *text) {
  double minutes = 0, number = 0, unit = 1;
  bool in_seconds = false, in_fraction = false;
  for (; *text; text++) {
    if (*text >= '0' && *text <= '9') {
      number = number * 10 + (*text - '0');
      if (in_fraction) unit *= 10;
    } else if (*text == ':' && !in_fraction) {
      minutes = minutes * 60 + number;
      number = 0;
      in_seconds = true;
    } else if (*text == '.' && !in_fraction) {
      in_seconds = in_fraction = true;
    } else if (*text != ' ') {
      return (loop_tag){0};
    }
  }
  return (loop_tag){minutes * 60 + number / unit, in_seconds};
}

void loop_tags_note(loop_tags *tags, const char *comment, size_t length) {
  char text[64] = "";
  if (length >= sizeof text) return;
  memcpy(text, comment, length);
  if (!text_starts_with(text, "loop")) return;
  const char *key = text + strlen("loop");
  if (*key == '_' || *key == '-') key++;
  loop_tag *tag = text_starts_with(key, "start=")    ? &tags->start
                  : text_starts_with(key, "end=")    ? &tags->end
                  : text_starts_with(key, "length=") ? &tags->length
                                                     : NULL;
  if (tag) *tag = parse_place(strchr(key, '=') + 1);
}

static uint64_t frames_of(loop_tag tag, uint32_t rate) {
  double frames = tag.in_seconds ? tag.value * rate + 0.5 : tag.value;
  return frames < MAX_SOUND_SAMPLES ? (uint64_t)frames : MAX_SOUND_SAMPLES;
}

void loop_tags_apply(const loop_tags *tags, sound_info *info) {
  uint64_t length = frames_of(tags->length, info->rate);
  info->loop_start = frames_of(tags->start, info->rate);
  info->loop_end = length ? info->loop_start + length : frames_of(tags->end, info->rate);
}
