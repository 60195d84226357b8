// What belongs to the whole process. Only the player uses this; the library leaves it to its host.
#pragma once

#include <stdbool.h>

// Call it first. No file can then take the place of a closed standard stream, and a file that is
// too large is an error and not the end.
void process_prepare(void);

const char *process_name(void);
const char *process_file(void); // a path that opens the running program

// Prints what system and libraries this program needs, to end a sentence.
void process_print_needs(void);

// Makes Ctrl-C, a closed terminal or pipe, and the like a request to stop. Until that is
// acknowledged, `hurry` is called now and then, perhaps in a signal handler, and after a few
// seconds the process ends.
void stop_catch(void (*hurry)(void *user), void *user);
bool stop_requested(void);
void stop_acknowledge(void);

// If there was a request, ends the process in the way that shells expect of it.
void stop_pass_on(void);
