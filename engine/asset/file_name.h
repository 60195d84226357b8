// The names that a game gives its files. They mean the same on every system.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define NAME_SEPARATORS "/\\"

enum { MAX_NAME_BYTES = 1000 };

typedef enum likeness { NAMES_DIFFER, NAMES_DIFFER_IN_CASE, NAMES_MATCH } likeness;

bool is_script_name(const char *name);

// Whether a name is relative and never climbs.
bool name_stays_inside(const char *name);

// The name of the file that the file `from` calls `relative`, which may climb with "..". False if
// that is absolute, empty, too long or outside the game.
bool name_beside(const char *from, const char *relative, char name[MAX_NAME_BYTES + 1]);

// Moves `*name` to its next part other than ".", and returns that part's length; 0 at the end.
size_t name_next_part(const char **name);

// Hangul and the accented letters of Latin-1 match their decomposed forms, which macOS writes.
likeness name_compare_part(const char *a, size_t a_length, const char *b, size_t b_length);
likeness name_compare(const char *a, const char *b);
