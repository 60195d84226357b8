// Checks a sound file without decoding it, so that a bad one is found even where nothing plays.
#pragma once

#include "asset/status.h"

#include <quiver/engine.h>

asset_status check_sound_format(const qv_file *file, error *failure);
