#include "platform/child.h"

#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

static _Noreturn void exec_child(const char *const *argv, int output, pid_t parent) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  char real[MAX_PATH_BYTES]; // or lists of processes would call it "exe"
  if (getppid() == parent)
    execv(path_resolve(process_file(), real) ? real : process_file(), (char *const *)argv);
  perror("quiver: cannot start a process");
  _exit(127);
}

bool child_start(child *c, const char *const *argv) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  signal(SIGCHLD, SIG_DFL); // if it came ignored, exit statuses would be lost
  pid_t parent = getpid(), process = fork();
  if (process == 0) exec_child(argv, ends[1], parent);
  close(ends[1]);
  if (process < 0)
    close(ends[0]);
  else
    *c = (child){process, ends[0]};
  return process > 0;
}

void children_wait(const child *list, int count) {
  struct pollfd outputs[MAX_CHILDREN];
  nfds_t running = 0;
  for (const child *c = list; c < list + count; c++)
    if (child_runs(c)) outputs[running++] = (struct pollfd){.fd = (int)c->output, .events = POLLIN};
  poll(outputs, running, 100);
}

ptrdiff_t child_read(const child *c, char *bytes, size_t room) {
  ssize_t size = read((int)c->output, bytes, room);
  if (size > 0) return size;
  return size < 0 && errno == EAGAIN ? 0 : CHILD_ENDED;
}

void child_kill(const child *c) { kill((pid_t)c->process, SIGKILL); }

child_exit child_finish(child *c) {
  int status = 0;
  waitpid((pid_t)c->process, &status, 0);
  close((int)c->output);
  *c = (child){0};
  child_exit end = {.status = WEXITSTATUS(status)};
  if (WIFSIGNALED(status)) snprintf(end.crash, sizeof end.crash, "%s", strsignal(WTERMSIG(status)));
  return end;
}
