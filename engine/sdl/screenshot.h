// Saving a frame as a PNG file.
#pragma once

#include "front/renderer.h"

// On failure the reason is in SDL_GetError.
bool screenshot_save(renderer *render, qv_engine *engine, const char *path);
