#include "runtime/replay/tape.h"

#include "runtime/engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tape_begin(tape *self, run_phase phase, input_frame *input) {
  if (self) self->methods->begin(self, phase, input);
}

qv_status tape_end(tape *self, run_phase phase, qv_status status) {
  return self ? self->methods->end(self, phase, status) : status;
}

void tape_diverge(tape *self, const char *cause) {
  if (self) self->methods->diverge(self, cause);
}

void tape_destroy(tape *self) {
  if (self) self->methods->destroy(self);
}

uint32_t tape_hash(const tape *self) {
  return (uint32_t)qv_hash(self->engine) ^ self->engine->script.state->quitting;
}

void tape_warn(const tape *self, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  script_log(&self->engine->script, QV_LOG_WARNING, text, strlen(text));
}
