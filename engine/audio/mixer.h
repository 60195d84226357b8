// What qv_mixer_play needs, since only runtime/ knows an engine.
#pragma once

#include "services/services.h"

#include <quiver/mixer.h>

// A game that is not `running` has failed or finished, and its loops are silent.
bool mixer_follow(qv_mixer *mixer, const services *game, bool running);

// Sets the text of qv_mixer_error, and returns false.
bool mixer_refuse(qv_mixer *mixer, const char *reason);
