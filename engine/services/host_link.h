// The engine's side of its host: the callbacks, and what holds while the host waits for a script.
// It lies outside the arena, so no restore or reload touches it.
#pragma once

#include "base/error.h"
#include "base/heap.h"
#include "platform/system.h"

#include <quiver/host.h>

#include <stdatomic.h>

typedef struct host_entry {
  char *name;
  qv_host_fn *fn; // NULL once taken away
  void *user;
} host_entry;

// Entries only ever grow in number, so Lua can name one by its index.
typedef struct host_entries {
  buffer list;
  size_t count;
  uint32_t revision; // grows whenever a name is given or taken away
} host_entries;

typedef struct host_link {
  qv_engine *engine;
  uint64_t handle_key; // scrambles handles, so that another engine's mean nothing here
  qv_log_fn *log;
  qv_clock_fn *clock; // may be NULL
  void *user;         // for those two
  host_entries functions, listeners;
  uint64_t messages; // lines logged, functions called and events heard
  int callback_depth;
  bool in_job;            // a script is being run
  host_settings settings; // put aside meanwhile, except in callbacks
  // The job's time, in nanoseconds. The atomics are shared with signal handlers and other threads.
  uint64_t next_sample, last_sample, spent;
  _Atomic double time_limit;
  atomic_bool interrupted;
} host_link;

void host_begin_job(host_link *host, double time_limit);
void host_end_job(host_link *host);
bool host_job_must_stop(host_link *host); // for time_limit, or qv_interrupt

// These go around every callback, which then runs with the host's own settings.
void host_enter_callback(host_link *host);
void host_leave_callback(host_link *host);

void host_log(host_link *host, qv_log_kind kind, const char *text, size_t length);
void host_warn(host_link *host, const char *format, ...) PRINTF_LIKE(2);

// Turns a handle into a qv_object, or back.
static inline uint64_t host_flip_handle(const host_link *host, uint64_t bits) {
  return bits ? bits ^ host->handle_key : 0;
}

host_entry *host_entries_find(const host_entries *entries, const char *name, size_t length);
// False if memory is short.
bool host_entries_set(host_entries *entries, heap *system, const char *name, qv_host_fn *fn,
                      void *user);
void host_entries_free(host_entries *entries);
