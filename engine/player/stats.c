#include "player/stats.h"

#include "base/text.h"
#include "platform/files.h"

#include <quiver/stats.h>

#include <inttypes.h>
#include <stdlib.h>

#define START "{\"ticks\": "
#define REPORT ", \"report\": {"
#define ERROR ", \"error\": "

// Lua strings are any bytes and JSON is UTF-8, so a stray byte is written as if it were Latin-1.
static void write_text(FILE *file, const char *string, size_t length) {
  fputc('"', file);
  for (const char *at = string, *end = at + length, *next = at; at < end; at = next) {
    if (utf8_take(&next, end) < ' ') {
      fprintf(file, "\\u%04x", (unsigned char)*at);
      next = at + 1;
      continue;
    }
    if (*at == '"' || *at == '\\') fputc('\\', file);
    fwrite(at, 1, (size_t)(next - at), file);
  }
  fputc('"', file);
}

static void write_string(FILE *file, const char *string) {
  write_text(file, string, strlen(string));
}

// With no more digits than it takes to read the same number back.
static void write_number(FILE *file, double number) {
  char text[32];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtod(text, NULL) == number) break;
  }
  fputs(text, file);
}

static void write_report(FILE *file, qv_engine *engine) {
  qv_value value;
  uint32_t count = 0;
  for (const char *name; (name = qv_report_at(engine, count, &value)); count++) {
    fputs(count ? ", " : REPORT, file);
    write_string(file, name);
    fputs(": ", file);
    if (value.kind == QV_STRING) write_string(file, value.string.bytes);
    if (value.kind == QV_BOOLEAN) fputs(value.boolean ? "true" : "false", file);
    if (value.kind == QV_INTEGER) fprintf(file, "%" PRId64, value.integer);
    if (value.kind == QV_NUMBER) write_number(file, value.number);
  }
  if (count) fputc('}', file);
}

static void write_error(FILE *file, const char *error) {
  if (!*error) return;
  fputs(ERROR, file);
  write_text(file, error, strcspn(error, "\n"));
}

static void write_pools(FILE *file, qv_engine *engine) {
  fputs(", \"pools\": {", file);
  const qv_pool_stats *pool;
  for (uint32_t i = 0; (pool = qv_pool_stats_at(engine, i)); i++) {
    if (i > 0) fputs(", ", file);
    write_string(file, pool->name);
    fprintf(file,
            ": {\"active\": %" PRIu32 ", \"free\": %" PRIu32 ", \"capacity\": %" PRIu32
            ", \"max\": %" PRIu32 ", \"peak\": %" PRIu32 ", \"dropped\": %" PRIu64,
            pool->active, pool->free, pool->capacity, pool->max, pool->peak, pool->dropped);
    if (pool->execution != QV_EXECUTION_NONE)
      fprintf(file, ", \"compiled\": %s",
              pool->execution == QV_EXECUTION_COMPILED ? "true" : "false");
    if (*pool->obstacle) {
      fputs(", \"obstacle\": ", file);
      write_string(file, pool->obstacle);
    }
    fputc('}', file);
  }
  fputc('}', file);
}

static void write_microseconds(FILE *file, const char *key, const histogram *nanoseconds) {
  fprintf(file, ", \"%s\": {\"median\": %.3f, \"p99\": %.3f, \"max\": %.3f}", key,
          (double)histogram_percentile(nanoseconds, 50) / 1000,
          (double)histogram_percentile(nanoseconds, 99) / 1000, (double)nanoseconds->max / 1000);
}

FILE *stats_open(const char *path) {
  return strcmp(path, "-") == 0 ? stdout : file_open(path, "w");
}

// One line, so that on standard output it is simply the last, after whatever the game printed.
bool stats_write(const char *path, qv_engine *engine, const timings *times, const char *error) {
  FILE *file = stats_open(path);
  if (!file) return false;
  qv_stats stats = *qv_get_stats(engine);
  fprintf(file, START "%" PRIu64 ", \"seed\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"",
          stats.ticks, qv_game(engine)->seed, qv_hash(engine));
  write_error(file, error);
  write_report(file, engine);
  write_pools(file, engine);
  write_microseconds(file, "tick_us", &times->tick);
  write_microseconds(file, "draw_list_us", &times->draw_list);
  if (times->history.max) write_microseconds(file, "history_us", &times->history);
  if (times->file_check.max) write_microseconds(file, "file_check_us", &times->file_check);
  fprintf(file,
          ", \"lua_bytes\": %" PRIu64 ", \"state_bytes\": %" PRIu64
          ", \"system_allocations\": %" PRIu64 ", \"vector_width\": %d}\n",
          stats.lua_bytes, stats.state_bytes, stats.system_allocations, stats.vector_width);
  bool written = !ferror(file);
  return (file == stdout ? fflush(file) : fclose(file)) == 0 && written;
}

static bool skip(const char **at, const char *text) {
  bool found = strncmp(*at, text, strlen(text)) == 0;
  if (found) *at += strlen(text);
  return found;
}

// The text is for a terminal, so each \uXXXX, a control character or a stray byte, becomes a space.
static bool read_string(const char **at, char *text, size_t room) {
  size_t length = 0;
  for (skip(at, "\""); **at && **at != '"'; ++*at) {
    char byte = **at;
    if (skip(at, "\\u00") && **at) {
      byte = ' ';
      ++*at;
    } else if (byte == '\\' && **at) {
      byte = *++*at;
    }
    if (!**at) break;
    if (length + 1 < room) text[length++] = byte;
  }
  text[length] = '\0';
  return skip(at, "\"");
}

bool stats_begin(const char *line) { return skip(&line, START); }

void stats_read(stats_reader *reader, const char *line) {
  *reader = (stats_reader){.line = line};
  const char *at = line ? strstr(line, "\"hash\": ") : NULL;
  reader->is_whole = at && line[strlen(line) - 1] == '}';
  if (!reader->is_whole) return;
  reader->ticks = strtoll(line + strlen(START), NULL, 10);
  at += strcspn(at, ",");
  if (skip(&at, ERROR)) read_string(&at, reader->error, sizeof reader->error);
  if (skip(&at, REPORT)) reader->next_report = at;
}

bool stats_next_report(stats_reader *reader) {
  const char *at = reader->next_report;
  if (!at || !read_string(&at, reader->name, sizeof reader->name) || !skip(&at, ": ")) return false;
  if (*at == '"') {
    read_string(&at, reader->text, sizeof reader->text);
    reader->value = qv_string(reader->text);
  } else if (*at == 't' || *at == 'f') {
    reader->value = qv_string(*at == 't' ? "true" : "false");
  } else {
    reader->value = qv_number(strtod(at, NULL));
  }
  at += strcspn(at, ",}");
  reader->next_report = skip(&at, ", ") ? at : NULL;
  return true;
}

bool stats_copy(FILE *file, const stats_reader *reader, int64_t seed, const char *error) {
  if (reader->is_whole)
    fwrite(reader->line, 1, strlen(reader->line) - 1, file);
  else
    fprintf(file, "{\"seed\": %" PRId64, seed);
  if (!*reader->error) write_error(file, error);
  return fputs("}\n", file) != EOF && fflush(file) == 0 && !ferror(file);
}
