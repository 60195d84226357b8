#include "player/signals.h"

#include "player/clock.h"
#include "player/options.h"

#include <quiver/live.h>

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>

enum { BEATS_PER_SECOND = 20, GRACE_SECONDS = 3 };
enum { BEATS_TO_FINISH = 5 }; // that a call gets after a signal to stop

static atomic_int caught;
static volatile sig_atomic_t acknowledged;
static volatile sig_atomic_t call; // numbers the calls, and is odd during one

// Only the timer's handler uses this while the timer runs.
static struct {
  qv_engine *engine;
  pthread_t thread;
  bool patient;
  sig_atomic_t call; // at the last beat
  double started;    // when a beat first saw that call
  double interrupted;
  int beats_in_call, beats_since_caught;
} guard;

static void handle(int number, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaction(number, &action, NULL);
}

static void set_timer(suseconds_t microseconds) {
  struct timeval period = {.tv_usec = microseconds};
  setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

static void on_stop(int number) { caught = number; }

static void give_up(void) {
  static const char message[] = "quiver: a script overran its time_limit where it cannot be "
                                "stopped, such as in a library function or __gc\n";
  ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  (void)written;
  _exit(STATUS_FAILED);
}

// Processor time, so that a busy machine, a debugger or a full pipe is not the script's fault.
static void time_the_call(void) {
  double now = (double)nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) / 1e9;
  if (guard.call != call) {
    guard.call = call;
    guard.started = now;
    guard.interrupted = guard.beats_in_call = 0;
  }
  bool unwanted = caught && !acknowledged && ++guard.beats_in_call > BEATS_TO_FINISH;
  if (!unwanted && now - guard.started <= qv_time_limit(guard.engine)) return;
  if (!guard.interrupted) guard.interrupted = now;
  if (!guard.patient && !caught && now - guard.interrupted > GRACE_SECONDS) give_up();
  guard.started = now;
  qv_interrupt(guard.engine);
}

static void on_beat(int number) {
  int saved_errno = errno;
  if (!pthread_equal(pthread_self(), guard.thread)) {
    pthread_kill(guard.thread, number); // it landed on a thread of SDL's or the graphics driver's
  } else if (caught && !acknowledged &&
             ++guard.beats_since_caught > GRACE_SECONDS * BEATS_PER_SECOND) {
    signals_pass_on();
  } else if (call & 1) {
    time_the_call();
  }
  errno = saved_errno;
}

void signals_catch(qv_engine *engine, bool patient) {
  guard.engine = engine;
  guard.thread = pthread_self();
  guard.patient = patient;
  handle(SIGALRM, on_beat);
  handle(SIGINT, on_stop);
  handle(SIGTERM, on_stop);
  set_timer(1000000 / BEATS_PER_SECOND);
}

void signals_enter_script(void) { call = (call + 1) & (SIG_ATOMIC_MAX >> 1); }

qv_status signals_leave_script(qv_status status) {
  signals_enter_script();
  return status;
}

bool signals_caught(void) { return caught != 0; }

void signals_acknowledge(void) { acknowledged = true; }

void signals_pass_on(void) {
  set_timer(0);
  if (!caught) return;
  handle(caught, SIG_DFL);
  raise(caught);
}
