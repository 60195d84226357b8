// Cameras store a JPEG as the sensor lay, and note in its EXIF data how to turn it.
#pragma once

#include "asset/decode.h"

// Turns the pixels of `file` the way that viewers show them. False when memory is short.
bool orient_image(heap *system, const qv_file *file, bitmap *image);
