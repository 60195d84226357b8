#include "player/console.h"

#include "player/commands.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { SIZE = 15, ROW = 21, PROMPT_WIDTH = 18, MOST_ROWS = 10, MOST_INPUT_ROWS = 8, EDGE = 8 };
enum { ROWS_PER_NOTCH = 3 };

static void add_lines(console *c, uint32_t color, bool has_prompt, const char *text,
                      size_t length) {
  for (const char *end = text + length, *stop = NULL; stop != end; text = stop + 1) {
    stop = memchr(text, '\n', (size_t)(end - text));
    if (!stop) stop = end;
    console_line *line = &c->lines[c->line_count++ % CONSOLE_LINES];
    line->color = color;
    line->has_prompt = has_prompt;
    has_prompt = false;
    size_t used = 0;
    for (; text < stop && used + sizeof "    " < sizeof line->text; text++) {
      size_t count = *text == '\t' ? 4 : 1;
      memset(line->text + used, (uint8_t)*text < ' ' ? ' ' : *text, count);
      used += count;
    }
    line->text[used] = '\0';
  }
}

void console_log(console *c, qv_log_kind kind, const char *text, size_t length) {
  add_lines(c, kind == QV_LOG_PRINT ? INK_TEXT : INK_WARNING, false, text, length);
}

// All goes to the terminal too, from where it can be copied.
static void take_output(void *c, qv_log_kind kind, const char *text, size_t length) {
  console_log(c, kind, text, length);
  print_log_line(kind, text, length);
}

static void complain(console *c, const char *text) {
  add_lines(c, INK_ERROR, false, text, strlen(text));
  fprintf(stderr, "%s\n", text);
}

static qv_status run_line(console *c, session *s, qv_object selected) {
  const char *code = c->editor.text;
  if (!code[strspn(code, " \n")]) return QV_OK;
  add_lines(c, INK_DIM, true, code, strlen(code));
  fprintf(stderr, "> %s\n", code);
  bool changed = false;
  qv_status status = QV_OK;
  if (s->started)
    status = qv_eval(s->engine, code, &(qv_eval_desc){selected, take_output, .user = c}, &changed);
  else
    complain(c, "the game has not started; save a fix first");
  if (status != QV_OK && status != QV_QUIT) complain(c, qv_error(s->engine));
  if (changed) session_after_step(s, status);
  editor_enter(&c->editor);
  return status;
}

static void insert(console *c, const char *text) {
  if (editor_insert(&c->editor, text)) return;
  char message[64];
  snprintf(message, sizeof message, "a line has at most %d bytes", MOST_LINE_BYTES);
  complain(c, message);
}

qv_status console_take(console *c, session *s, qv_object selected, const qv_sdl_event *event) {
  if (event->kind == QV_SDL_WHEEL) c->scroll += event->notches * ROWS_PER_NOTCH;
  if (event->kind == QV_SDL_TEXT) insert(c, event->text);
  if (event->kind != QV_SDL_KEY) return QV_OK;
  editor_take_key(&c->editor, event);
  if (is_key(event, "Escape")) c->open = false;
  if (is_key(event, "PageUp")) c->scroll += MOST_ROWS / 2;
  if (is_key(event, "PageDown")) c->scroll -= MOST_ROWS / 2;
  if (is_key(event, "L") && event->control) c->line_count = 0;
  if (!is_key(event, "Return") && !is_key(event, "Keypad Enter")) return QV_OK;
  c->scroll = 0;
  if (!event->shift) return run_line(c, s, selected);
  insert(c, "\n");
  return QV_OK;
}

// A piece of text that fits the console's width.
typedef struct row {
  const char *start;
  char text[PEN_LINE_BYTES];
  uint32_t color;
  bool has_prompt;
} row;

// Breaks `block` into rows, keeps `most` of them from number `first` on, and counts them all.
static int wrap(const pen *p, paragraph block, int first, int most, row *rows) {
  int count = 0;
  for (bool more = true; more; count++) {
    row taken = {block.text, .color = block.color};
    pen_take_line(p, &block, taken.text);
    if (count >= first && count - first < most) rows[count - first] = taken;
    more = *block.text || (block.text > taken.start && block.text[-1] == '\n');
  }
  return count;
}

// Fills `rows` from their end with the output that is in view, and returns how many.
static int wrap_output(console *c, const pen *p, float width, int most, row *rows) {
  if (c->scroll < 0) c->scroll = 0;
  int below = 0; // rows of the newer lines
  for (uint64_t back = 1;
       back <= c->line_count && back <= CONSOLE_LINES && below < c->scroll + most; back++) {
    const console_line *line = &c->lines[(c->line_count - back) % CONSOLE_LINES];
    paragraph block = {line->text, width, SIZE, INT_MAX, line->color};
    below += wrap(p, block, 0, 0, NULL);
    int top = c->scroll + most - below, shown_top = top > 0 ? top : 0;
    if (top >= most) continue;
    wrap(p, block, shown_top - top, most - shown_top, rows + shown_top);
    if (top >= 0) rows[top].has_prompt = line->has_prompt;
  }
  return below - c->scroll < most ? below - c->scroll : most;
}

// The same for what is being typed, from their start. The caret's is among them.
static int wrap_input(const console *c, const pen *p, float width, row *rows) {
  const char *caret = c->editor.text + c->editor.caret;
  paragraph block = {c->editor.text, width, SIZE, INT_MAX, INK_TEXT};
  int first = 0;
  for (paragraph rest = block;; first++) {
    char skipped[PEN_LINE_BYTES];
    const char *start = rest.text;
    pen_take_line(p, &rest, skipped);
    if (rest.text > caret || rest.text == start) break;
  }
  int count = wrap(p, block, 0, 0, NULL);
  first = (first < count ? first + 1 : count) - MOST_INPUT_ROWS;
  wrap(p, block, first > 0 ? first : 0, MOST_INPUT_ROWS, rows);
  rows->has_prompt = true;
  return count < MOST_INPUT_ROWS ? count : MOST_INPUT_ROWS;
}

static void paint_rows(const pen *p, const row *rows, int count, float x, float y) {
  for (int i = 0; i < count; i++) {
    float top = y + (float)i * ROW;
    if (rows[i].has_prompt) pen_text(p, ">", x - PROMPT_WIDTH, top, SIZE, INK_ACCENT);
    pen_text(p, rows[i].text, x, top, SIZE, rows[i].color);
  }
}

static void paint_caret(const console *c, const pen *p, const row *rows, int count, float x,
                        float y) {
  const char *caret = c->editor.text + c->editor.caret;
  int at = count - 1;
  while (at && rows[at].start > caret) at--;
  char before[PEN_LINE_BYTES];
  snprintf(before, sizeof before, "%.*s", (int)(caret - rows[at].start), rows[at].start);
  pen_rect(p, x + pen_width(p, before, SIZE), y + (float)at * ROW - 1, 1.5f, ROW - 2, INK_ACCENT);
}

void console_paint(console *c, const pen *p, area room) {
  float x = room.x + PADDING + PROMPT_WIDTH, width = room.width - 2 * PADDING - PROMPT_WIDTH;
  row input[MOST_INPUT_ROWS] = {0}, output[MOST_ROWS] = {0};
  int input_count = wrap_input(c, p, width, input);
  int most = (int)fmaxf(fminf(room.height / 2 / ROW - 2, MOST_ROWS), 1);
  int output_count = wrap_output(c, p, width, most, output);
  if (output_count < most && c->scroll) { // past the oldest
    c->scroll -= most - output_count;
    output_count = wrap_output(c, p, width, most, output);
  }

  float input_height = (float)input_count * ROW + 2 * EDGE;
  float output_height = output_count ? (float)output_count * ROW + 2 * EDGE : 0;
  float input_top = room.y + room.height - input_height, top = input_top - output_height;
  c->covers = (area){room.x, top, room.width, input_height + output_height};
  pen_rect(p, room.x, top, room.width, c->covers.height, INK_PANEL);
  pen_rect(p, room.x, input_top, room.width, input_height, INK_FIELD);
  paint_rows(p, output + most - output_count, output_count, x, top + EDGE + 2);
  if (c->scroll) pen_right(p, x + width, input_top - ROW, 12, INK_ACCENT, "%d more", c->scroll);
  float y = input_top + EDGE + 2;
  paint_rows(p, input, input_count, x, y);
  paint_caret(c, p, input, input_count, x, y);
  if (!c->editor.text[0] && !c->editor.entered)
    pen_paragraph(
        p, (paragraph){"Type Lua. Click an object to call it `it`.", width, SIZE, 1, INK_DIM},
        x + 6, y);
}
