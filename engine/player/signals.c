#include "player/signals.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3 };

static volatile sig_atomic_t caught;

static void handle(int number, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaction(number, &action, NULL);
}

static void on_stop(int number) {
  caught = number;
  unsigned left = alarm(GRACE_SECONDS);
  if (left) alarm(left); // a repeated signal must not put the end off
}

static void on_grace_over(int number) {
  (void)number;
  signals_pass_on();
}

void signals_catch(void) {
  handle(SIGALRM, on_grace_over);
  handle(SIGINT, on_stop);
  handle(SIGTERM, on_stop);
}

bool signals_caught(void) { return caught != 0; }

void signals_acknowledge(void) { alarm(0); }

void signals_pass_on(void) {
  if (!caught) return;
  handle(caught, SIG_DFL);
  raise(caught);
}
