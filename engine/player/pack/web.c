// A page is the web player's page.html, followed by scripts that hand it each part in base64.
// There are many short ones, so that its loading bar moves as the browser reads them.
#include "player/pack/targets.h"

#include "base/text.h"
#include "player/commands.h"

#include <stdlib.h>

enum { PIECE_BYTES = 3 << 15, DEFAULT_MEMORY_MIB = 256, LARGEST_GAME_MIB = 128 };

// The web runner holds a part of each font. NAME.ranges lists the characters that need no more.
static const struct {
  const char *part, *ranges, *whole, *use;
} FONTS[] = {
    {"font", "web/NanumGothic.ranges", "web/NanumGothic.ttf.gz", "the Hangul font"},
    {"fallback", "web/DejaVuSans.ranges", "web/DejaVuSans.ttf.gz", "the font of rarer letters"},
    {"cjk", "web/DroidSansFallback.ranges", "web/DroidSansFallback.ttf.gz",
     "the font of kanji and hanzi"},
};
enum { FONT_COUNT = sizeof FONTS / sizeof *FONTS };

typedef struct page_parts {
  file_copy page, engine, fonts[FONT_COUNT]; // a font that is not needed is empty
  uint32_t causes[FONT_COUNT];               // the first character that needs it, or 0
} page_parts;

// They are in hexadecimal, as in "0-17f,2000-206f".
static bool is_within(const char *ranges, uint32_t code) {
  for (char *end;; ranges = end + 1) {
    unsigned long first = strtoul(ranges, &end, 16);
    if (*end != '-') return false;
    if (strtoul(end + 1, &end, 16) >= code && code >= first) return true;
    if (*end != ',') return false;
  }
}

static bool read_font(const shipment *job, int index, page_parts *parts) {
  const char *choice = job->given->fonts;
  file_copy ranges;
  if (!read_player(FONTS[index].ranges, &ranges)) return false;
  for (size_t i = job->package->character_count; !choice && i-- > 0;)
    if (!is_within(ranges.bytes, job->package->characters[i]))
      parts->causes[index] = job->package->characters[i];
  free(ranges.bytes);
  bool needed = choice ? strcmp(choice, "all") == 0 : parts->causes[index] != 0;
  return !needed || read_player(FONTS[index].whole, &parts->fonts[index]);
}

static char *put_base64(char *to, const uint8_t *from, size_t size) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < size; at += 3) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? from[at + i] : 0);
    for (size_t i = 0; i < 4; i++)
      *to++ = (char)(at + i <= size ? DIGITS[bits >> (18 - 6 * i) & 63] : '=');
  }
  return to;
}

static char *put_text(char *to, const char *text) {
  while (*text) *to++ = *text++;
  return to;
}

static char *put_part(char *to, const char *name, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += PIECE_BYTES) {
    to = put_text(put_text(put_text(to, "<script>receive(\""), name), "\",\"");
    to = put_base64(to, (const uint8_t *)bytes + at,
                    size - at < PIECE_BYTES ? size - at : PIECE_BYTES);
    to = put_text(to, "\")</script>\n");
  }
  return to;
}

static char *put_escaped(char *to, const char *text) {
  for (; *text; text++)
    to = put_text(to, *text == '<' ? "&lt;" : *text == '&' ? "&amp;" : (char[]){*text, '\0'});
  return to;
}

static bool compose(const shipment *job, const page_parts *parts, file_copy *html) {
  enum { SPARE = 4096 }; // for the title, the settings and the tags of last pieces
  size_t total = parts->engine.size + job->package->size;
  for (int i = 0; i < FONT_COUNT; i++) total += parts->fonts[i].size;
  char *to = html->bytes = malloc(parts->page.size + total + total / 2 + SPARE);
  if (!to) return cannot_write(job->given->output);

  const char *rest = strstr(parts->page.bytes, "</title>");
  size_t head = rest ? (size_t)(rest - parts->page.bytes) : 0;
  memcpy(to, parts->page.bytes, head);
  to = put_escaped(to + head, qv_game(job->engine)->title);
  to = put_text(to, parts->page.bytes + head);
  int memory = job->given->memory == NOT_GIVEN ? DEFAULT_MEMORY_MIB : (int)job->given->memory;
  to += snprintf(to, SPARE, "<script>expect(%zu)</script>\n", total);
  to = put_part(to, "engine", parts->engine.bytes, parts->engine.size);
  for (int i = 0; i < FONT_COUNT; i++)
    to = put_part(to, FONTS[i].part, parts->fonts[i].bytes, parts->fonts[i].size);
  to = put_part(to, "game", job->package->zip, job->package->size);
  to += snprintf(to, SPARE, "<script>start(%d)</script>\n" QV_PAGE_MARK, memory);
  html->size = (size_t)(to - html->bytes);
  return true;
}

static bool write_page(const shipment *job, const file_copy *html) {
  if (!has_extension(job->given->output, ".zip"))
    return write_output(job, &(file_part){html->bytes, html->size}, 1, false);
  qv_package *upload;
  if (qv_pack_files(job->engine, &(qv_file){"index.html", html->bytes, html->size}, 1, &upload))
    return cannot_write_because(job->given->output, qv_error(job->engine));
  bool ok = write_output(job, &(file_part){upload->zip, upload->size}, 1, false);
  qv_package_free(upload);
  return ok;
}

bool ship_for_web(const shipment *job) {
  if (job->package->size > (size_t)LARGEST_GAME_MIB << 20) {
    fprintf(stderr, "quiver: a game for the web can be %d MiB at most, zipped\n", LARGEST_GAME_MIB);
    return false;
  }
  page_parts parts = {0};
  file_copy html = {0};
  bool ok = read_player("web/page.html", &parts.page) && check_version(&parts.page, "web") &&
            read_player("web/engine.wasm.gz", &parts.engine);
  for (int i = 0; i < FONT_COUNT; i++) ok = ok && read_font(job, i, &parts);
  ok = ok && compose(job, &parts, &html) && write_page(job, &html);
  for (int i = 0; i < FONT_COUNT; i++) {
    if (ok && parts.causes[i])
      printf("It holds %s (%zu KiB), since the game's text has U+%04X.\n", FONTS[i].use,
             parts.fonts[i].size / 1024, (unsigned)parts.causes[i]);
    free(parts.fonts[i].bytes);
  }
  free(parts.page.bytes);
  free(parts.engine.bytes);
  free(html.bytes);
  return ok;
}
