#include "platform/process.h"

#include <errno.h>
#include <link.h>
#include <sched.h>
#include <sys/auxv.h>
#include <unistd.h>

const char PROCESS_SYSTEM[] = "linux";

const char *process_name(void) { return program_invocation_short_name; }

const char *process_file(void) {
  return access("/proc/self/exe", F_OK) == 0 ? "/proc/self/exe" : (char *)getauxval(AT_EXECFN);
}

int process_cores(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}

void process_print_needs(void) {
  printf("Linux with glibc %d.%d or later, this kind of CPU and these libraries:\n", __GLIBC__,
         __GLIBC_MINOR__);
  const ElfW(Dyn) *names = _DYNAMIC;
  while (names->d_tag != DT_STRTAB) names++;
  for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_NEEDED) printf("  %s\n", (char *)names->d_un.d_ptr + entry->d_un.d_val);
}
