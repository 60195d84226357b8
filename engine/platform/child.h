// Further processes of the running program, whose output this one reads.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_CHILDREN = 512 };

// Zeroed, it is no process.
typedef struct child {
  intptr_t process, output;
} child;

static inline bool child_runs(const child *c) { return c->process != 0; }

// `argv` ends with NULL. Standard output and standard error both come to child_read. On Linux and
// Windows the child does not outlive this process. A failure's cause is in errno.
bool child_start(child *c, const char *const *argv);

// Returns when one of those that run may have something to read, or after a tenth of a second.
void children_wait(const child *list, int count);

// It never waits. 0 means that there is nothing yet.
enum { CHILD_ENDED = -1 };
ptrdiff_t child_read(const child *c, char *bytes, size_t room);

void child_kill(const child *c);

typedef struct child_exit {
  int status;
  char crash[64]; // the signal or exception that ended it, or ""
} child_exit;

// Waits for its end, and zeroes it.
child_exit child_finish(child *c);
