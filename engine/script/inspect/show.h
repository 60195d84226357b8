// Writing values as text for people to read. Unless it calls __tostring, it allocates nothing.
#pragma once

#include "script/objects/object_type.h"

typedef struct writer {
  lua_State *L;
  char *text;
  size_t size, length; // what does not fit is cut, and ends in "..."
  int levels;          // of tables within tables, whose entries are written
  bool calls_tostring; // only within a job
} writer;

// The stack must have this much room.
enum { SHOW_STACK = 16, MOST_LEVELS = 3 };

void show_text(writer *w, const char *format, ...) PRINTF_LIKE(2);

// An object comes with its fields, and a long table of tables with an entry on each line.
void show_value(writer *w, int index);

void show_object_name(writer *w, handle h);

// Lists the keys of the declared fields, and then of the built-in ones in use. Returns how many.
enum { MOST_FIELDS = KEY_DECLARED + MAX_DECLARED_FIELDS };
int fields_worth_showing(lua_State *L, object o, int keys[MOST_FIELDS]);
void show_field_name(writer *w, object o, int key);
void show_field_value(writer *w, object o, int key);
