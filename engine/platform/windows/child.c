#include "platform/child.h"

#include "platform/process.h"
#include "platform/windows/win32.h"

#include <string.h>

enum { LONGEST_LINE = 32768, PIPE_BYTES = 1 << 16 };

// As CommandLineToArgvW reads it: backslashes are doubled only where a quote follows them.
static char *quote(char *to, const char *word) {
  *to++ = '"';
  for (size_t backslashes = 0;; word++) {
    if (*word == '"' || !*word)
      for (size_t i = 0; i < backslashes + (*word == '"'); i++) *to++ = '\\';
    if (!*word) break;
    backslashes = *word == '\\' ? backslashes + 1 : 0;
    *to++ = *word;
  }
  *to++ = '"';
  *to++ = ' ';
  return to;
}

static wchar_t *command_line(const char *const *argv) {
  static char line[6 * LONGEST_LINE];
  static wchar_t wide[LONGEST_LINE];
  char *end = line;
  for (errno = E2BIG; *argv; end = quote(end, *argv++))
    if (2 * strlen(*argv) + 4 > (size_t)(line + sizeof line - end)) return NULL;
  *end = '\0';
  return to_wide(line, wide, LONGEST_LINE) ? wide : NULL;
}

// Children are born into their parent's job, which ends them when its last handle closes.
static void tie_children(void) {
  static HANDLE job;
  if (job) return;
  job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                     JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
}

bool child_start(child *c, const char *const *argv) {
  wchar_t program[MAX_PATH_BYTES], *line = command_line(argv);
  if (!line || !to_wide(process_file(), program, MAX_PATH_BYTES)) return false;
  tie_children();
  HANDLE ours, theirs;
  errno = EAGAIN;
  if (!CreatePipe(&ours, &theirs, NULL, PIPE_BYTES)) return false;
  SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW setup = {.cb = sizeof setup,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .hStdOutput = theirs,
                        .hStdError = theirs};
  PROCESS_INFORMATION made;
  bool started = CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &setup, &made);
  CloseHandle(theirs);
  CloseHandle(started ? made.hThread : ours);
  if (started) *c = (child){(intptr_t)made.hProcess, (intptr_t)ours};
  return started;
}

static ptrdiff_t bytes_waiting(const child *c) {
  DWORD size;
  return PeekNamedPipe((HANDLE)c->output, NULL, 0, NULL, &size, NULL) ? (ptrdiff_t)size
                                                                      : CHILD_ENDED;
}

// Windows cannot wait for such a pipe.
void children_wait(const child *list, int count) {
  for (const child *c = list; c < list + count; c++)
    if (child_runs(c) && bytes_waiting(c)) return;
  Sleep(2);
}

ptrdiff_t child_read(const child *c, char *bytes, size_t room) {
  ptrdiff_t waiting = bytes_waiting(c);
  if (waiting <= 0) return waiting;
  DWORD size;
  return ReadFile((HANDLE)c->output, bytes, (DWORD)room, &size, NULL) ? (ptrdiff_t)size
                                                                      : CHILD_ENDED;
}

void child_kill(const child *c) { TerminateProcess((HANDLE)c->process, STATUS_CONTROL_C_EXIT); }

child_exit child_finish(child *c) {
  DWORD status = 0;
  WaitForSingleObject((HANDLE)c->process, INFINITE);
  GetExitCodeProcess((HANDLE)c->process, &status);
  CloseHandle((HANDLE)c->process);
  CloseHandle((HANDLE)c->output);
  *c = (child){0};
  child_exit end = {.status = (int)status};
  if (status > 255) snprintf(end.crash, sizeof end.crash, "exception 0x%08lX", status);
  return end;
}
