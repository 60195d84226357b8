// An error report, taken apart and joined by the lines of source that it points at.
#pragma once

#include <quiver/inspect.h>

enum { FAULT_CONTEXT = 2, FAULT_LINES = 2 * FAULT_CONTEXT + 1 };

typedef struct fault {
  char message[4096];   // empty if there is no fault
  char traceback[4096]; // may be empty
  int line;             // in the middle of `source`; 0 if the source could not be read
  int first_line, last_line;
  char source[FAULT_LINES][200]; // from first_line
} fault;

// From qv_error. Only a game `on_disk` has files to quote.
void fault_set(fault *f, const qv_engine *engine, bool on_disk);
void fault_print(const fault *f); // to standard error

static inline bool fault_stands(const fault *f) { return f->message[0] != '\0'; }
static inline void fault_clear(fault *f) { f->message[0] = '\0'; }
