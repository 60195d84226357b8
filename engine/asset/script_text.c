#include "asset/formats.h"

#include "base/text.h"

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

typedef struct text_decoder {
  const char *at, *end;
  encoding encoding;
} text_decoder;

enum { BYTE_ORDER_MARK = 0xFEFF };

// Without a mark, UTF-16 shows in the zero half of a script's first character.
static encoding encoding_of(const qv_file *file) {
  const unsigned char *bytes = file->data;
  if (file->size < 2) return UTF8;
  if (file_starts_with(file, "\xFF\xFE") || (bytes[0] && !bytes[1])) return UTF16_LITTLE;
  return file_starts_with(file, "\xFE\xFF") || (!bytes[0] && bytes[1]) ? UTF16_BIG : UTF8;
}

static int32_t next_unit(text_decoder *r) {
  if (r->end - r->at < 2) return NOT_A_CHARACTER;
  uint8_t first = (uint8_t)r->at[0], second = (uint8_t)r->at[1];
  r->at += 2;
  return r->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static int32_t next_utf16(text_decoder *r) {
  int32_t high = next_unit(r);
  if (!is_surrogate(high)) return high;
  int32_t low = next_unit(r);
  if (high >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) return NOT_A_CHARACTER;
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static char *put_utf8(char *to, int32_t code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *to++ = (char)(more ? (0xFF80 >> more | code >> 6 * more) & 0xFF : code);
  while (more--) *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
  return to;
}

static const char *unreadable_kind(const qv_file *file) {
  if (file_starts_with(file, "\x1BLua") || file_starts_with(file, "\x1BLJ"))
    return "compiled bytecode";
  if (file_has_bytes(file, 0, "\xFF\xFE\0\0", 4) || file_has_bytes(file, 0, "\0\0\xFE\xFF", 4))
    return "UTF-32";
  return file_starts_with(file, "{\\rtf") ? "rich text" : NULL;
}

static bool decode(const qv_file *file, bool is_script, char *text, size_t *length,
                   error *failure) {
  if (unreadable_kind(file))
    return error_set(failure, "%s:1: this file is %s; save the source as plain UTF-8 text",
                     file->name, unreadable_kind(file));
  *length = 0;
  if (!file->size) return true;
  text_decoder r = {file->data, (const char *)file->data + file->size, encoding_of(file)};
  char *to = text;
  bool in_shebang = false;
  int32_t previous = 0;
  for (size_t line = 1; r.at < r.end;) {
    int32_t code = r.encoding == UTF8 ? utf8_take(&r.at, r.end) : next_utf16(&r);
    if (code == NOT_A_CHARACTER)
      return error_set(failure, "%s:%zu: this line is not %s; save the file as UTF-8", file->name,
                       line,
                       r.encoding == UTF8 ? "UTF-8 (is it CP949 or Latin-1?)" : "valid UTF-16");
    bool ends_line = code == '\r' || code == '\n';
    bool repeated = code == '\n' && previous == '\r';
    previous = code;
    in_shebang = !ends_line && (in_shebang || (is_script && to == text && code == '#'));
    if (repeated || in_shebang || (to == text && code == BYTE_ORDER_MARK)) continue;
    line += ends_line;
    to = put_utf8(to, ends_line ? '\n' : code);
  }
  *length = (size_t)(to - text);
  return true;
}

bool text_decode(const qv_file *file, char *text, size_t *length, error *failure) {
  return decode(file, false, text, length, failure);
}

bool script_text_decode(const qv_file *file, char *text, size_t *length, error *failure) {
  return decode(file, true, text, length, failure);
}
