// What the tests of the embedding API share.
#pragma once

#include <quiver/quiver.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define OK(engine, call) assert_string_equal((call) == QV_OK ? "" : qv_error(engine), "")

#define REFUSED(call) assert_int_equal(call, QV_ERROR_USAGE)

#define ERROR_HAS(engine, part)                                                                    \
  do {                                                                                             \
    if (!strstr(qv_error(engine), part)) fail_msg("the error is: %s", qv_error(engine));           \
  } while (0)

static inline qv_status load_text(qv_engine *engine, const char *source) {
  return qv_load_memory(engine, &(qv_file){"main.lua", source, strlen(source)}, 1);
}

static inline qv_engine *playing(const char *source) {
  qv_engine *engine = qv_create(NULL);
  OK(engine, load_text(engine, source));
  return engine;
}

// Adds its arguments to the double at `user`.
static inline void add_up(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)engine;
  for (size_t i = 0; i < count; i++) *(double *)user += qv_to_number(args[i]);
}

static inline void echo(void *user, qv_engine *engine, const qv_value *args, size_t count) {
  (void)user;
  for (size_t i = 0; i < count; i++) qv_return(engine, args[i]);
}

typedef struct recording {
  char bytes[4096];
  size_t size;
} recording;

static inline bool keep_recording(void *user, uint64_t offset, const void *bytes, size_t size,
                                  uint64_t total) {
  recording *to = user;
  if (total > sizeof to->bytes) return false;
  if (size) memcpy(to->bytes + offset, bytes, size);
  to->size = total;
  return true;
}
