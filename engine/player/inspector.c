#include "player/inspector.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { WIDTH = 320, INNER_WIDTH = WIDTH - 2 * PADDING, TITLE = 30, ROW = 20, SIZE = 13, GAP = 12 };
enum { REACH = 12, SAME_PLACE = 3, MOST_PICKED = 16 }; // the first two in points
enum { MOST_TASKS = 64, MOST_FIELDS = 256 };

void inspector_click(inspector *in, const pen *p, float x, float y) {
  qv_object found[MOST_PICKED];
  size_t count = qv_objects_at(p->engine, x, y, REACH * p->unit, found, MOST_PICKED), next = 0;
  bool again = hypotf(x - in->click_x, y - in->click_y) <= SAME_PLACE * p->unit;
  for (size_t i = 0; again && i < count; i++)
    if (found[i] == in->selected) next = (i + 1) % count;
  *in = (inspector){count ? found[next] : 0, .click_x = x, .click_y = y, .choice = next,
                    .choices = count};
  qv_object_name(p->engine, in->selected, in->name, sizeof in->name);
}

// A bracket at each corner, on a dark one so that it shows against anything.
void inspector_outline(const inspector *in, const pen *p) {
  qv_box box;
  if (!qv_object_box(p->engine, in->selected, &box)) return;
  float u = p->unit, along_x = cosf(box.angle), along_y = sinf(box.angle);
  float half_width = fmaxf(box.half_width + 4 * u, 10 * u);
  float half_height = fmaxf(box.half_height + 4 * u, 10 * u);
  float arm = fminf(0.6f * fminf(half_width, half_height), 14 * u);
  for (int pass = 0; pass < 2; pass++)
    for (int corner = 0; corner < 4; corner++) {
      float s = corner & 1 ? 1 : -1, t = corner & 2 ? 1 : -1, thickness = (pass ? 2 : 4) * u;
      float x = box.x + s * half_width * along_x - t * half_height * along_y;
      float y = box.y + s * half_width * along_y + t * half_height * along_x;
      const float arms[2][2] = {{-s * along_x, -s * along_y}, {t * along_y, -t * along_x}};
      for (int i = 0; i < 2; i++)
        qv_paint_line(p->engine, x - arms[i][0] * thickness / 2, y - arms[i][1] * thickness / 2,
                      x + arms[i][0] * arm, y + arms[i][1] * arm, thickness,
                      pass ? INK_WARNING : INK_PANEL);
    }
}

// A row with nothing on its right is a heading.
typedef struct row {
  char left[160], right[128];
  uint32_t color; // of the left
} row;

typedef struct table {
  row rows[MOST_TASKS + MOST_FIELDS + 3];
  int count;
} table;

PRINTF_LIKE(3) static row *add_row(table *t, uint32_t color, const char *format, ...) {
  row *r = &t->rows[t->count++];
  *r = (row){.color = color};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(r->left, sizeof r->left, format, arguments);
  va_end(arguments);
  return r;
}

static void add_task(table *t, const qv_task_info *task) {
  row *r = add_row(t, INK_GOOD, "%s%s:%d", task->parent ? "    " : "", task->file, task->line);
  const char *verb = task->frozen ? "frozen" : task->under_way ? "waits" : "runs in";
  if (isinf(task->due))
    snprintf(r->right, sizeof r->right, "waits for ever");
  else
    snprintf(r->right, sizeof r->right, "%s %.0f tick%s, %.2f s", verb, task->due,
             task->due == 1 ? "" : "s", task->due / QV_TICK_RATE);
}

static void fill(table *t, qv_engine *engine, qv_object id) {
  qv_task_info tasks[MOST_TASKS];
  size_t count = qv_object_tasks(engine, id, tasks, MOST_TASKS);
  if (count) add_row(t, INK_TEXT, "Tasks");
  for (size_t i = 0; i < count && i < MOST_TASKS; i++) add_task(t, &tasks[i]);
  if (count > MOST_TASKS) add_row(t, INK_DIM, "and %zu more", count - MOST_TASKS);

  qv_field_text fields[MOST_FIELDS];
  count = qv_object_fields(engine, id, fields, MOST_FIELDS);
  add_row(t, INK_TEXT, "Fields");
  for (size_t i = 0; i < count && i < MOST_FIELDS; i++) {
    row *r = add_row(t, fields[i].declared ? INK_ACCENT : INK_DIM, "%s", fields[i].name);
    memcpy(r->right, fields[i].value, sizeof r->right);
  }
}

// Leaves out the end of a text that is too wide, or else its start, and returns what remains.
static const char *shorten(const pen *p, char *text, float width, bool keeps_end) {
  for (size_t length; (length = strlen(text)) > 4 && pen_width(p, text, SIZE) > width;) {
    size_t at = keeps_end ? 4 : length - 4;
    while (at && (text[at] & 0xC0) == 0x80) at += keeps_end ? 1 : -1; // inside a character
    if (keeps_end)
      text = memset(text + at - 3, '.', 3);
    else
      memcpy(text + at, "...", sizeof "...");
  }
  return text;
}

static void paint_row(const pen *p, row *r, float x, float y) {
  if (!r->right[0]) pen_rect(p, x - PADDING, y - 3, WIDTH, ROW, INK_FIELD);
  float room = fmaxf(INNER_WIDTH - pen_width(p, r->right, SIZE) - GAP, INNER_WIDTH / 2.f);
  float used = pen_text(p, shorten(p, r->left, room, true), x, y, SIZE, r->color);
  pen_right(p, x + INNER_WIDTH, y, SIZE, INK_TEXT, "%s",
            shorten(p, r->right, INNER_WIDTH - used - GAP, false));
}

static void paint_title(const inspector *in, const pen *p, float x, float y, bool alive) {
  enum { HINT_WIDTH = 124 };
  bool hints = alive && in->choices > 1;
  pen_paragraph(
      p,
      (paragraph){in->name, INNER_WIDTH - hints * HINT_WIDTH, 17, 1, alive ? INK_WARNING : INK_DIM},
      x, y);
  if (hints)
    pen_right(p, x + INNER_WIDTH, y + 4, SIZE - 1, INK_DIM, "%zu of %zu; click again",
              in->choice + 1, in->choices);
}

static bool hides(area panel, const pen *p, const qv_box *box) {
  area around = {panel.x - MARGIN, panel.y - MARGIN, WIDTH + 2 * MARGIN, panel.height + 2 * MARGIN};
  return area_has(around, box->x / p->unit, box->y / p->unit);
}

// Where a panel with that many rows goes. It may be too short for them.
static area place(bool on_left, area room, float left_top, int rows) {
  float top = on_left ? fmaxf(room.y, left_top) : room.y;
  return (area){on_left ? room.x : room.x + room.width - WIDTH, top, WIDTH,
                fminf((float)(2 * PADDING + TITLE + rows * ROW - 4), room.y + room.height - top)};
}

void inspector_paint(inspector *in, const pen *p, area room, float left_top) {
  table t;
  t.count = 0;
  qv_box box;
  bool alive = qv_object_box(p->engine, in->selected, &box);
  if (alive)
    fill(&t, p->engine, in->selected);
  else if (qv_object_is_unborn(p->engine, in->selected))
    add_row(&t, INK_WARNING, "Not born yet.");
  else
    add_row(&t, INK_WARNING, "Gone. F7 goes back.");
  if (alive && hides(place(in->on_left, room, left_top, t.count), p, &box) &&
      !hides(place(!in->on_left, room, left_top, t.count), p, &box))
    in->on_left = !in->on_left;
  area panel = in->covers = place(in->on_left, room, left_top, t.count);

  int shown = (int)fmaxf((panel.height - 2 * PADDING - TITLE + 4.5f) / ROW, 0);
  if (in->scroll > t.count - shown) in->scroll = t.count - shown;
  if (in->scroll < 0) in->scroll = 0;
  float x = panel.x + PADDING, y = panel.y + PADDING;
  pen_rect(p, panel.x, panel.y, WIDTH, panel.height, INK_PANEL);
  paint_title(in, p, x, y, alive);
  for (int i = 0; i < shown; i++)
    paint_row(p, &t.rows[in->scroll + i], x, y + TITLE + (float)i * ROW);
  float per_row = panel.height / (float)t.count;
  if (shown < t.count)
    pen_rect(p, panel.x + WIDTH - 4, panel.y + (float)in->scroll * per_row, 4,
             (float)shown * per_row, INK_DIM);
}
