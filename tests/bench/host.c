// Times one game as the peers time themselves: main-thread CPU time, after a warm-up.
// Prints one line of JSON, then what the game prints on quit.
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

int main(int argc, char **argv) {
  require(argc >= 5, "usage: bench_host headless|list|window WARM_UP TICKS GAME [ARGS]");
  long warm_up = strtol(argv[2], NULL, 10), ticks = strtol(argv[3], NULL, 10);
  require(warm_up >= 0 && ticks > 0 && ticks <= MAX_TICKS, "that many ticks cannot be timed");

  qv_engine *engine = qv_create(&(qv_desc){.seed = 1,
                                           .never_reloads = true,
                                           .args = (const char *const *)argv + 5,
                                           .arg_count = argc - 5});
  qv_sdl *sdl = engine ? qv_sdl_create(engine) : NULL;
  require(sdl, "out of memory");
  check(engine, qv_load(engine, argv[4]));
  bool window = strcmp(argv[1], "window") == 0;
  bool draws = window || strcmp(argv[1], "list") == 0;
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
  check(engine, qv_finish(engine));
  qv_sdl_destroy(sdl);
  qv_destroy(engine);
  return 0;
}
