// A game's icon, at whatever size a system asks for.
#pragma once

#include "asset/files.h"

// Fills `pixels` with side x side of RGBA, not premultiplied. The image keeps its shape.
asset_status icon_render(files *game, const char *name, int side, uint8_t *pixels, error *failure);
