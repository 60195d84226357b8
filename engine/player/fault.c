#include "player/fault.h"

#include "base/text.h"
#include "platform/files.h"

#include <limits.h>
#include <stdlib.h>

// A terminal would obey control characters. Those above ASCII are 0xC2 and then a byte below 0xA0.
static void blank_controls(char *text) {
  for (unsigned char *at = (unsigned char *)text; *at; at++) {
    if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) at[0] = at[1] = ' ';
    if ((*at < ' ' && *at != '\t') || *at == 0x7F) *at = ' ';
  }
}

static void quote_line(fault *f, int line, const char *text) {
  char *quoted = f->source[line - f->first_line];
  snprintf(quoted, sizeof *f->source, "%.*s", (int)strcspn(text, "\r\n"), text);
  blank_controls(quoted);
  f->last_line = line;
}

// For code that never ran, as when it does not compile.
static void quote_file(fault *f, const char *path, int wanted) {
  FILE *file = file_open_plain(path, &(uint64_t){0});
  if (!file) return;
  char text[sizeof *f->source];
  for (int line = 1; line - FAULT_CONTEXT <= wanted && fgets(text, sizeof text, file); line++) {
    for (int rest = strchr(text, '\n') ? '\n' : 0; rest != '\n' && rest != EOF;) rest = fgetc(file);
    if (line >= f->first_line) quote_line(f, line, text);
  }
  fclose(file);
}

static void quote_source(fault *f, const qv_engine *engine, const char *path, int wanted) {
  f->first_line = wanted > FAULT_CONTEXT ? wanted - FAULT_CONTEXT : 1;
  const char *text;
  for (int line = f->first_line;
       line - FAULT_CONTEXT <= wanted && (text = qv_error_source(engine, line)); line++)
    quote_line(f, line, text);
  if (!f->last_line && path) quote_file(f, path, wanted);
  // A missing `end` is reported on the line after the last.
  if (f->last_line) f->line = wanted < f->last_line ? wanted : f->last_line;
}

static void find_source(fault *f, const qv_engine *engine, bool on_disk) {
  const char *ending = f->message;
  while (*ending && !text_starts_with(ending, ".lua:")) ending++;
  if (!*ending) return;
  char path[MAX_PATH_BYTES], *after;
  const char *colon = strchr(ending, ':');
  snprintf(path, sizeof path, "%.*s", (int)(colon - f->message), f->message);
  long line = strtol(colon + 1, &after, 10);
  if (line > 0 && line < INT_MAX / 2 && *after == ':')
    quote_source(f, engine, on_disk ? path : NULL, (int)line);
}

void fault_set(fault *f, const qv_engine *engine, bool on_disk) {
  const char *report = qv_error(engine);
  *f = (fault){0};
  const char *traceback = strstr(report, "\nstack traceback:");
  int length = (int)(traceback ? (size_t)(traceback - report) : strlen(report));
  snprintf(f->message, sizeof f->message, "%.*s", length, report);
  if (traceback) snprintf(f->traceback, sizeof f->traceback, "%s", traceback + 1);
  find_source(f, engine, on_disk);
}

void fault_print(const fault *f) {
  fprintf(stderr, "%s\n", f->message);
  if (f->line) fprintf(stderr, "%5d | %s\n", f->line, f->source[f->line - f->first_line]);
  if (f->traceback[0]) fprintf(stderr, "%s\n", f->traceback);
}
