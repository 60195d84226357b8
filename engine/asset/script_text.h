// Turns a script as an editor saved it into the text that Lua reads.
#pragma once

#include "base/error.h"

#include <quiver/engine.h>

// The most bytes that a file of this size can become.
static inline size_t script_text_room(size_t size) { return size + size / 2 + 4; }

// Writes UTF-8 with no byte order mark, no shebang and \n for \r\n; lines keep their numbers. A
// failure's text begins "name:line: ".
bool script_text_decode(const qv_file *file, char *text, size_t *length, error *failure);
