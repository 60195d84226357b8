#include "platform/process.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <wchar.h>

const char PROCESS_SYSTEM[] = "windows";

static UINT former_code_page;
static void restore_code_page(void) { SetConsoleOutputCP(former_code_page); }

// A packed game has no console of its own, but prints to the one that started it, if any did.
static void prepare_streams(void) {
  bool attached = AttachConsole(ATTACH_PARENT_PROCESS);
  FILE *streams[] = {stdout, stderr};
  for (int i = 0; i < 2; i++) {
    bool closed = _fileno(streams[i]) < 0 || _get_osfhandle(_fileno(streams[i])) < 0;
    if (closed && !freopen(attached ? "CONOUT$" : "NUL", "wb", streams[i])) continue;
    _setmode(_fileno(streams[i]), _O_BINARY);
  }
  former_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
}

const char *const *process_prepare(char **argv) {
  enum { LONGEST_LINE = 32768 };
  static const char *words[LONGEST_LINE / 2 + 1];
  static char text[3 * LONGEST_LINE];
  prepare_streams();
  int count;
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
  if (!wide) return (const char *const *)argv;
  char *end = text;
  for (int i = 0; i < count && from_wide(wide[i], end, (int)(text + sizeof text - end)); i++) {
    words[i] = end;
    end += strlen(end) + 1;
  }
  LocalFree(wide);
  return words;
}

const char *process_name(void) { return path_leaf(process_file()); }

const char *process_file(void) {
  static char path[MAX_PATH_BYTES];
  wchar_t wide[MAX_PATH_BYTES];
  bool found = GetModuleFileNameW(NULL, wide, MAX_PATH_BYTES) && from_wide(wide, path, sizeof path);
  return found ? path : "";
}

int process_cores(void) { return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

bool process_has_terminal(void) { return _isatty(_fileno(stderr)); }

bool process_variable(const char *name, char value[MAX_PATH_BYTES]) {
  wchar_t key[MAX_LEAF_BYTES], wide[MAX_PATH_BYTES];
  DWORD length =
      to_wide(name, key, MAX_LEAF_BYTES) ? GetEnvironmentVariableW(key, wide, MAX_PATH_BYTES) : 0;
  return length && length < MAX_PATH_BYTES && from_wide(wide, value, MAX_PATH_BYTES);
}

void process_print_needs(void) { puts("64-bit Windows 10 or later."); }

static struct {
  void (*interrupt)(void *user);
  void *user;
  SRWLOCK interrupting; // once acknowledged, `user` may be freed
  atomic_bool requested;
  bool acknowledged;
} stop;

// On a thread of its own. When a console closes, the process ends as soon as this returns.
static BOOL WINAPI on_request(DWORD kind) {
  (void)kind;
  stop.requested = true;
  for (int interrupts = 1;; interrupts++) {
    Sleep(1000 / INTERRUPTS_PER_SECOND);
    AcquireSRWLockExclusive(&stop.interrupting);
    if (!stop.acknowledged && interrupts > GRACE_SECONDS * INTERRUPTS_PER_SECOND) stop_pass_on();
    if (!stop.acknowledged) stop.interrupt(stop.user);
    ReleaseSRWLockExclusive(&stop.interrupting);
  }
  return TRUE;
}

void stop_catch(void (*interrupt)(void *user), void *user) {
  stop.interrupt = interrupt;
  stop.user = user;
  SetConsoleCtrlHandler(on_request, TRUE);
}

bool stop_requested(void) { return stop.requested; }

void stop_acknowledge(void) {
  AcquireSRWLockExclusive(&stop.interrupting);
  stop.acknowledged = true;
  ReleaseSRWLockExclusive(&stop.interrupting);
}

void stop_pass_on(void) {
  if (!stop.requested) return;
  restore_code_page();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}
