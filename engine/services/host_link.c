#include "services/host_link.h"

#include <stdlib.h>

enum { SAMPLE_NANOSECONDS = 10000000 };

void host_begin_job(host_link *host, double time_limit) {
  host_settings_suspend(&host->settings);
  host->in_job = true;
  host->next_sample = clock_steady() + SAMPLE_NANOSECONDS;
  host->last_sample = host->spent = 0;
  atomic_store_explicit(&host->time_limit, time_limit, memory_order_relaxed);
  atomic_store_explicit(&host->interrupted, false, memory_order_relaxed);
}

void host_end_job(host_link *host) {
  host->in_job = false;
  host_settings_restore(&host->settings);
}

// The limit is in processor time, so that a busy machine, a debugger or a full pipe is not the
// script's fault. That clock is slow to read, so the steady one says when to, and a job that is
// shorter than one sample never does.
static void sample_time(host_link *host, uint64_t most) {
  uint64_t now = clock_steady();
  if (now < host->next_sample) return;
  uint64_t used = clock_processor(), since = host->last_sample ? used - host->last_sample : 0;
  host->spent += since < most ? since : most;
  host->last_sample = used;
  host->next_sample = now + SAMPLE_NANOSECONDS;
}

bool host_job_must_stop(host_link *host) {
  sample_time(host, UINT64_MAX);
  return host->interrupted || (double)host->spent > host->time_limit * 1e9;
}

void host_enter_callback(host_link *host) {
  if (host->callback_depth++ == 0 && host->in_job) host_settings_restore(&host->settings);
}

void host_leave_callback(host_link *host) {
  if (--host->callback_depth || !host->in_job) return;
  host_settings_suspend(&host->settings);
  sample_time(host, SAMPLE_NANOSECONDS); // a slow callback is not the script's fault either
}

void host_log(host_link *host, qv_log_kind kind, const char *text, size_t length) {
  host->messages++;
  host_enter_callback(host);
  host->log(host->user, kind, text, length);
  host_leave_callback(host);
}

void host_warn(host_link *host, const char *format, ...) {
  error warning;
  va_list arguments;
  va_start(arguments, format);
  error_set_list(&warning, format, arguments);
  va_end(arguments);
  host_log(host, QV_LOG_WARNING, warning.text, strlen(warning.text));
}

host_entry *host_entries_find(const host_entries *entries, const char *name, size_t length) {
  host_entry *list = entries->list.data;
  for (size_t i = 0; i < entries->count; i++)
    if (strcmp(list[i].name, name) == 0 && strlen(name) == length) return &list[i];
  return NULL;
}

bool host_entries_set(host_entries *entries, heap *system, const char *name, qv_host_fn *fn,
                      void *user) {
  host_entry *entry = host_entries_find(entries, name, strlen(name));
  if (!entry) {
    if (!buffer_reserve(system, &entries->list, (entries->count + 1) * sizeof *entry)) return false;
    entry = (host_entry *)entries->list.data + entries->count;
    *entry = (host_entry){.name = heap_copy_string(system, name)};
    if (!entry->name) return false;
    entries->count++;
  }
  entries->revision += !entry->fn != !fn;
  entry->fn = fn;
  entry->user = user;
  return true;
}

void host_entries_free(host_entries *entries) {
  for (size_t i = 0; i < entries->count; i++) free(((host_entry *)entries->list.data)[i].name);
  buffer_free(&entries->list);
}
