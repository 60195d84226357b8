// memory_reserve has asked for MEM_WRITE_WATCH, which cannot be turned on later.
#include "platform/system.h"

#include "platform/windows/win32.h"

enum { BATCH = 256 };

bool page_watch_open(page_watch *watch, void *start, size_t size) {
  *watch = (page_watch){.start = start, .size = size};
  return true;
}

void page_watch_close(const page_watch *watch) { (void)watch; }

bool page_watch_arm(const page_watch *watch, size_t start, size_t end) {
  return ResetWriteWatch(watch->start + start, end - start) == 0;
}

bool page_watch_scan(const page_watch *watch, size_t end, written_pages_fn *report, void *user) {
  for (size_t at = 0; at < end;) {
    void *pages[BATCH];
    ULONG_PTR count = BATCH;
    ULONG size;
    if (GetWriteWatch(0, watch->start + at, end - at, pages, &count, &size) != 0) return false;
    for (ULONG_PTR i = 0; i < count; i++) {
      at = (size_t)((char *)pages[i] - watch->start) + size;
      report(user, at - size, at);
    }
    if (count < BATCH) break;
  }
  return true;
}
