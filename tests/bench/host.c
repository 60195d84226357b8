// Times one game as the peers time themselves: main-thread CPU time, after a warm-up.
// Prints one line of JSON, then what the game prints on quit. The modes `read` and `reset` time
// those calls of a host's instead.
#include <quiver/quiver.h>
#include <quiver/sdl.h>

#include <SDL_opengl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_TICKS = 10000 };
enum { TICK, BUILD, BUILD_AND_UPLOAD, SERIES_COUNT };

static double cpu_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

// The renderer's own upload is timed, apart from its draw calls: the linker's --wrap routes the
// look-up of OpenGL functions through here. OpenGL passes no context, hence the statics.
static PFNGLBUFFERDATAPROC buffer_data;
static PFNGLUNMAPBUFFERPROC unmap_buffer;
static double upload_us;

static void timed_buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
  double start = cpu_us();
  buffer_data(target, size, data, usage);
  upload_us += cpu_us() - start;
}

static GLboolean timed_unmap_buffer(GLenum target) {
  double start = cpu_us();
  GLboolean kept = unmap_buffer(target);
  upload_us += cpu_us() - start;
  return kept;
}

void *real_look_up(const char *name) __asm__("__real_SDL_GL_GetProcAddress");
void *look_up(const char *name) __asm__("__wrap_SDL_GL_GetProcAddress");

void *look_up(const char *name) {
  void *function = real_look_up(name);
  if (function && strcmp(name, "glBufferData") == 0) {
    buffer_data = (PFNGLBUFFERDATAPROC)function;
    return (void *)timed_buffer_data;
  }
  if (function && strcmp(name, "glUnmapBuffer") == 0) {
    unmap_buffer = (PFNGLUNMAPBUFFERPROC)function;
    return (void *)timed_unmap_buffer;
  }
  return function;
}

static void require(bool succeeded, const char *reason) {
  if (succeeded) return;
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void check(const qv_engine *engine, qv_status status) {
  require(status == QV_OK, qv_error(engine));
}

static int compare(const void *a, const void *b) {
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

static double percentile(double *samples, long count, int percent) {
  qsort(samples, (size_t)count, sizeof *samples, compare);
  return samples[(count * percent + 99) / 100 - 1];
}

static double mean(const double *samples, long count) {
  double sum = 0;
  for (long i = 0; i < count; i++) sum += samples[i];
  return sum / (double)count;
}

static void report(qv_engine *engine, double samples[][MAX_TICKS], long ticks) {
  const qv_stats *stats = qv_get_stats(engine);
  const qv_draw_list *list = qv_get_draw_list(engine);
  printf("{\"median_us\": %.2f, \"p99_us\": %.2f, \"max_us\": %.2f, \"fill_us\": %.2f, "
         "\"build_us\": %.2f, \"quads\": %" PRIu32 ", \"state_bytes\": %" PRIu64
         ", \"lua_bytes\": %" PRIu64
         ", \"vector_width\": %d, \"mean_us\": %.2f, \"mean_fill_us\": %.2f}\n",
         percentile(samples[TICK], ticks, 50), percentile(samples[TICK], ticks, 99),
         percentile(samples[TICK], ticks, 100), percentile(samples[BUILD], ticks, 50),
         percentile(samples[BUILD_AND_UPLOAD], ticks, 50), list->quad_count + list->placed_count,
         stats->state_bytes, stats->lua_bytes, stats->vector_width, mean(samples[TICK], ticks),
         mean(samples[BUILD], ticks));
}

// Five fields of every object.
static void time_reads(qv_engine *engine, long warm_up, long ticks) {
  static const char *const fields[] = {"x", "y", "vx", "vy", "hp"};
  enum { FIELDS = sizeof fields / sizeof *fields, MOST = 2000 };
  static double samples[MAX_TICKS], values[MOST * FIELDS];
  size_t count = 0;
  for (long tick = -warm_up; tick < ticks; tick++) {
    check(engine, qv_tick(engine));
    double start = cpu_us();
    check(engine, qv_object_read_all(engine, NULL, fields, FIELDS, values, NULL, MOST, &count));
    samples[tick < 0 ? 0 : tick] = cpu_us() - start;
  }
  double sum = 0;
  for (size_t i = 0; i < count && i < MOST; i++) sum += values[i * FIELDS + FIELDS - 1];
  printf("{\"median_us\": %.2f, \"objects\": %zu, \"hp\": %.0f}\n", percentile(samples, ticks, 50),
         count, sum);
}

// Each reset comes after `ticks` of play, and is set beside a new engine with the same seed.
static void time_resets(qv_engine *engine, qv_desc desc, const char *game, long ticks) {
  enum { ROUNDS = 21 };
  double resets[ROUNDS], makings[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    desc.seed = 2 + (uint64_t)round;
    double start = cpu_us();
    check(engine, qv_reset(engine, desc.seed));
    double reset = cpu_us();
    qv_engine *fresh = qv_create(&desc);
    check(fresh, qv_load(fresh, game));
    resets[round] = reset - start;
    makings[round] = cpu_us() - reset;
    for (long tick = 0; tick < ticks; tick++) {
      check(engine, qv_tick(engine));
      check(fresh, qv_tick(fresh));
    }
    require(qv_hash(engine) == qv_hash(fresh), "a reset plays unlike a new engine");
    qv_destroy(fresh);
  }
  double first = resets[0];
  printf("{\"median_us\": %.2f, \"first_us\": %.2f, \"new_us\": %.2f}\n",
         percentile(resets, ROUNDS, 50), first, percentile(makings, ROUNDS, 50));
}

static void time_ticks(qv_engine *engine, qv_sdl *sdl, const char *mode, long warm_up, long ticks) {
  bool window = strcmp(mode, "window") == 0;
  bool draws = window || strcmp(mode, "list") == 0;
  if (window) require(qv_sdl_open(sdl, NULL), qv_sdl_error(sdl));

  static double samples[SERIES_COUNT][MAX_TICKS];
  for (long tick = -warm_up; tick < ticks; tick++) {
    long at = tick < 0 ? 0 : tick;
    double start = cpu_us();
    check(engine, qv_tick(engine));
    double ticked = cpu_us();
    samples[TICK][at] = ticked - start;
    if (!draws) continue;
    check(engine, qv_draw(engine, qv_sdl_draw_desc(sdl))); // which maps the driver's buffer
    samples[BUILD][at] = cpu_us() - ticked;
    if (!window) continue;
    upload_us = 0;
    require(qv_sdl_present(sdl), qv_sdl_error(sdl));
    require(upload_us > 0, "the renderer uploads in a way that is not timed");
    samples[BUILD_AND_UPLOAD][at] = samples[BUILD][at] + upload_us;
  }

  // Before on_quit, where checking the result may take memory of its own.
  report(engine, samples, ticks);
}

int main(int argc, char **argv) {
  require(argc >= 5, "usage: bench_host headless|list|window|read|reset WARM_UP TICKS GAME [ARGS]");
  long warm_up = strtol(argv[2], NULL, 10), ticks = strtol(argv[3], NULL, 10);
  require(warm_up >= 0 && ticks > 0 && ticks <= MAX_TICKS, "that many ticks cannot be timed");

  qv_desc desc = {.seed = 1,
                  .never_reloads = true,
                  .args = (const char *const *)argv + 5,
                  .arg_count = argc - 5};
  qv_engine *engine = qv_create(&desc);
  qv_sdl *sdl = engine ? qv_sdl_create(engine) : NULL;
  require(sdl, "out of memory");
  check(engine, qv_load(engine, argv[4]));
  if (strcmp(argv[1], "read") == 0)
    time_reads(engine, warm_up, ticks);
  else if (strcmp(argv[1], "reset") == 0)
    time_resets(engine, desc, argv[4], ticks);
  else
    time_ticks(engine, sdl, argv[1], warm_up, ticks);
  check(engine, qv_finish(engine));
  qv_sdl_destroy(sdl);
  qv_destroy(engine);
  return 0;
}
