// For systems that cannot tell which pages have been written.
#include "platform/system.h"

bool page_watch_open(page_watch *watch, void *start, size_t size) {
  (void)watch, (void)start, (void)size;
  return false;
}

void page_watch_close(const page_watch *watch) { (void)watch; }

bool page_watch_arm(const page_watch *watch, size_t start, size_t end) {
  (void)watch, (void)start, (void)end;
  return false;
}

bool page_watch_scan(const page_watch *watch, size_t end, written_pages_fn *report, void *user) {
  (void)watch, (void)end, (void)report, (void)user;
  return false;
}
