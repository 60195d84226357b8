#include "platform/files.h"

#include <sys/inotify.h>
#include <unistd.h>

int write_monitor_add(write_monitor *monitor, const char *folder) {
  if (!monitor->started) *monitor = (write_monitor){true, inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
  return inotify_add_watch(monitor->handle, folder, IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO);
}

void write_monitor_poll(const write_monitor *monitor, write_report_fn *report, void *user) {
  _Alignas(struct inotify_event) char bytes[4096];
  for (ssize_t size; monitor->started && (size = read(monitor->handle, bytes, sizeof bytes)) > 0;) {
    for (const char *at = bytes; at < bytes + size;) {
      const struct inotify_event *event = (const void *)at;
      if (event->len || event->mask & IN_Q_OVERFLOW)
        report(user, event->wd, event->len ? event->name : NULL, event->mask & IN_MODIFY);
      at += sizeof *event + event->len;
    }
  }
}

void write_monitor_close(const write_monitor *monitor) {
  if (monitor->started) close(monitor->handle);
}
