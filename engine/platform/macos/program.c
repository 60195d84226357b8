#include "platform/process.h"

#include <mach-o/dyld.h>
#include <stdlib.h>
#include <unistd.h>

const char PROCESS_SYSTEM[] = "macos";

const char *process_name(void) { return getprogname(); }

const char *process_file(void) {
  static char path[MAX_PATH_BYTES];
  return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : "";
}

int process_cores(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

void process_print_needs(void) { puts("macOS on this kind of CPU."); }
