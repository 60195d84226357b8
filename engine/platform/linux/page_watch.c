// Pages are write-protected through userfaultfd in its asynchronous mode, where the kernel lifts
// the protection by itself at the first write. PAGEMAP_SCAN then lists the pages that have none.
// Both came with Linux 6.7, and need no privilege.
#include "platform/system.h"

#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// The kernel's interface, under names of our own since older headers lack it.
enum { USER_MODE_ONLY = 1, FEATURE_ASYNC = 1 << 15, ONLY_IF_ASYNC = 2, WRITTEN = 2 };

typedef struct scan_request {
  uint64_t size, flags, start, end, walk_end, regions, region_count, max_pages;
  uint64_t inverted, required, any_of, returned;
} scan_request;

typedef struct scan_region {
  uint64_t start, end, categories;
} scan_region;

#define SCAN_PAGES _IOWR('f', 16, scan_request)

enum { BATCH = 128 };

// After a fork, both descriptors still act on the parent's memory.
static bool is_ours(const page_watch *watch) { return watch->process == getpid(); }

static struct uffdio_range pages_of(const page_watch *watch, size_t start, size_t end) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), first = start / page * page;
  return (struct uffdio_range){(uintptr_t)watch->start + first,
                               (end - first + page - 1) / page * page};
}

static void close_descriptors(const page_watch *watch) {
  if (watch->faults >= 0) close(watch->faults);
  if (watch->page_map >= 0) close(watch->page_map);
}

bool page_watch_open(page_watch *watch, void *start, size_t size) {
  *watch = (page_watch){start, size, getpid(),
                        .faults = (int)syscall(SYS_userfaultfd, O_CLOEXEC | USER_MODE_ONLY),
                        .page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC)};
  struct uffdio_api api = {.api = UFFD_API, .features = FEATURE_ASYNC};
  struct uffdio_register all = {.range = pages_of(watch, 0, size), .mode = UFFDIO_REGISTER_MODE_WP};
  bool opened = watch->page_map >= 0 && ioctl(watch->faults, UFFDIO_API, &api) == 0 &&
                ioctl(watch->faults, UFFDIO_REGISTER, &all) == 0;
  if (!opened) close_descriptors(watch);
  return opened;
}

void page_watch_close(const page_watch *watch) {
  struct uffdio_range all = pages_of(watch, 0, watch->size);
  if (is_ours(watch)) ioctl(watch->faults, UFFDIO_UNREGISTER, &all); // a child may hold it open
  close_descriptors(watch);
}

bool page_watch_arm(const page_watch *watch, size_t start, size_t end) {
  struct uffdio_writeprotect some = {pages_of(watch, start, end), UFFDIO_WRITEPROTECT_MODE_WP};
  return is_ours(watch) && ioctl(watch->faults, UFFDIO_WRITEPROTECT, &some) == 0;
}

bool page_watch_scan(const page_watch *watch, size_t end, written_pages_fn *report, void *user) {
  if (!is_ours(watch)) return false;
  struct uffdio_range all = pages_of(watch, 0, end);
  scan_region found[BATCH] = {{0}};
  scan_request request = {.size = sizeof request,
                          .flags = ONLY_IF_ASYNC,
                          .start = all.start,
                          .end = all.start + all.len,
                          .regions = (uintptr_t)found,
                          .region_count = BATCH,
                          .required = WRITTEN,
                          .returned = WRITTEN};
  for (; request.start < request.end; request.start = request.walk_end) {
    int count = ioctl(watch->page_map, SCAN_PAGES, &request);
    if (count < 0) return false;
    for (int i = 0; i < count; i++)
      report(user, found[i].start - all.start, found[i].end - all.start);
  }
  return true;
}
