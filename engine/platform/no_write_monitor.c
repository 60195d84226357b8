// For systems that cannot tell which files are open for writing.
#include "platform/files.h"

int write_monitor_add(write_monitor *monitor, const char *folder) {
  (void)monitor, (void)folder;
  return -1;
}

void write_monitor_poll(const write_monitor *monitor, write_report_fn *report, void *user) {
  (void)monitor, (void)report, (void)user;
}

void write_monitor_close(const write_monitor *monitor) { (void)monitor; }
