#include "player/stats.h"

#include "base/text.h"
#include "platform/files.h"

#include <quiver/stats.h>

#include <inttypes.h>

// Lua strings are any bytes and JSON is UTF-8, so a stray byte is written as if it were Latin-1.
static void write_string(FILE *file, const char *string) {
  fputc('"', file);
  for (const char *at = string, *end = at + strlen(at), *next = at; at < end; at = next) {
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

// One line, so that on standard output it is simply the last, after whatever the game printed.
bool stats_write(const char *path, qv_engine *engine, const timings *times) {
  FILE *file = strcmp(path, "-") == 0 ? stdout : file_open(path, "w");
  if (!file) return false;
  qv_stats stats = *qv_get_stats(engine);
  fprintf(file, "{\"ticks\": %" PRIu64 ", \"seed\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"",
          stats.ticks, qv_game(engine)->seed, qv_hash(engine));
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
