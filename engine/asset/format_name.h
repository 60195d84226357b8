// Tells a file's format from its first bytes, to say what a file that cannot be used really is.
#pragma once

#include <quiver/engine.h>

// Such as "a GIF image"; NULL if the format is unknown.
const char *format_name(const qv_file *file);
