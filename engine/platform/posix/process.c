#include "platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

const char *const *process_prepare(char **argv) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR); // it takes the lowest free number
  signal(SIGXFSZ, SIG_IGN);
  return (const char *const *)argv;
}

bool process_has_terminal(void) { return isatty(STDERR_FILENO); }

bool process_variable(const char *name, char value[MAX_PATH_BYTES]) {
  const char *text = getenv(name);
  return text && snprintf(value, MAX_PATH_BYTES, "%s", text) > 0;
}

static struct {
  void (*interrupt)(void *user);
  void *user;
  atomic_int signal, interrupts;
  atomic_bool acknowledged;
} stop;

static void on_timer(int number) {
  (void)number;
  if (stop.acknowledged) return;
  if (++stop.interrupts > GRACE_SECONDS * INTERRUPTS_PER_SECOND) stop_pass_on();
  stop.interrupt(stop.user);
}

static void on_request(int number) {
  struct timeval period = {.tv_usec = 1000000 / INTERRUPTS_PER_SECOND};
  if (stop.signal) return;
  stop.signal = number;
  if (!stop.acknowledged) setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void stop_catch(void (*interrupt)(void *user), void *user) {
  stop.interrupt = interrupt;
  stop.user = user;
  handle(SIGALRM, on_timer);
  handle(SIGINT, on_request);
  handle(SIGTERM, on_request);
  // Whoever started the process may have asked it to outlive these two, as nohup does.
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN) handle(SIGHUP, on_request);
  if (signal(SIGPIPE, SIG_IGN) != SIG_IGN) handle(SIGPIPE, on_request);
}

bool stop_requested(void) { return stop.signal != 0; }

void stop_acknowledge(void) {
  stop.acknowledged = true;
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}

void stop_pass_on(void) {
  if (!stop.signal) return;
  handle(stop.signal, SIG_DFL);
  raise(stop.signal);
}
