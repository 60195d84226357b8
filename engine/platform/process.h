// What belongs to the whole process. Only the player uses this; the library leaves it to its host.
#pragma once

#include "platform/files.h"

// Call it first. No file can then take the place of a closed standard stream, and a file that is
// too large is an error and not the end. It returns the command line in UTF-8, ending in NULL.
const char *const *process_prepare(char **argv);

extern const char PROCESS_SYSTEM[]; // "linux", "windows" or "macos"
const char *process_name(void);
const char *process_file(void); // a path that opens the running program

int process_cores(void);         // how many it may run on
bool process_has_terminal(void); // as its standard error

// Reads an environment variable that holds a path. False if it is not set, or is empty.
bool process_variable(const char *name, char value[MAX_PATH_BYTES]);

// Prints what system and libraries this program needs, to end a sentence.
void process_print_needs(void);

enum { INTERRUPTS_PER_SECOND = 4, GRACE_SECONDS = 3 };

// Turns Ctrl-C, a closed terminal or pipe, and the like into a request to stop. Until that is
// acknowledged, `interrupt` is called again and again, in a signal handler or on another thread,
// and after GRACE_SECONDS the process ends.
void stop_catch(void (*interrupt)(void *user), void *user);
bool stop_requested(void);
void stop_acknowledge(void);

// If there was a request, ends the process in the way that shells expect of it.
void stop_pass_on(void);
