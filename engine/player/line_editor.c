#include "player/line_editor.h"

#include <ctype.h>
#include <string.h>

bool editor_insert(line_editor *e, const char *text) {
  size_t length = strlen(text), rest = strlen(e->text + e->caret) + 1;
  while (length > 1 && strchr("\r\n", text[length - 1])) length--; // as a copied line ends
  if (e->caret + length + rest > sizeof e->text) return false;
  char *to = e->text + e->caret, *after = memmove(to + length, to, rest);
  for (const char *at = text; at < text + length; at++)
    if (*at != '\r') *to++ = *at == '\t' ? ' ' : *at;
  memmove(to, after, rest);
  e->caret = (size_t)(to - e->text);
  return true;
}

static bool is_in_word(char c) { return c & 0x80 || c == '_' || isalnum(c); }
static bool continues_character(char c) { return (c & 0xC0) == 0x80; }

static size_t step_left(const line_editor *e, bool by_word) {
  size_t at = e->caret;
  while (by_word && at && !is_in_word(e->text[at - 1])) at--;
  while (by_word && at && is_in_word(e->text[at - 1])) at--;
  while (!by_word && at && continues_character(e->text[--at])) continue;
  return at;
}

static size_t step_right(const line_editor *e, bool by_word) {
  size_t at = e->caret;
  while (by_word && e->text[at] && !is_in_word(e->text[at])) at++;
  while (by_word && is_in_word(e->text[at])) at++;
  while (!by_word && e->text[at] && continues_character(e->text[++at])) continue;
  return at;
}

static void erase(line_editor *e, size_t from, size_t to) {
  memmove(e->text + from, e->text + to, strlen(e->text + to) + 1);
  e->caret = from;
}

// 0 is the draft.
static char *line_back(line_editor *e, int back) {
  return back ? e->past[(e->entered - back) % REMEMBERED_LINES] : e->draft;
}

static void recall(line_editor *e, int back) {
  if (back < 0 || back > e->entered || back > REMEMBERED_LINES) return;
  if (!e->back) memcpy(e->draft, e->text, sizeof e->text);
  e->back = back;
  memcpy(e->text, line_back(e, back), sizeof e->text);
  e->caret = strlen(e->text);
}

static bool is_control(const qv_sdl_event *key, const char *name) {
  return key->control && is_key(key, name);
}

void editor_take_key(line_editor *e, const qv_sdl_event *key) {
  size_t end = strlen(e->text);
  if (is_key(key, "Left")) e->caret = step_left(e, key->control);
  if (is_key(key, "Right")) e->caret = step_right(e, key->control);
  if (is_key(key, "Home") || is_control(key, "A")) e->caret = 0;
  if (is_key(key, "End") || is_control(key, "E")) e->caret = end;
  if (is_key(key, "Backspace") || is_control(key, "W"))
    erase(e, step_left(e, key->control), e->caret);
  if (is_key(key, "Delete")) erase(e, e->caret, step_right(e, key->control));
  if (is_control(key, "U")) erase(e, 0, e->caret);
  if (is_control(key, "K")) erase(e, e->caret, end);
  if (is_key(key, "Up")) recall(e, e->back + 1);
  if (is_key(key, "Down")) recall(e, e->back - 1);
}

void editor_enter(line_editor *e) {
  if (!e->entered || strcmp(e->text, line_back(e, 1)) != 0)
    memcpy(e->past[e->entered++ % REMEMBERED_LINES], e->text, sizeof e->text);
  e->back = 0;
  erase(e, 0, strlen(e->text));
}
