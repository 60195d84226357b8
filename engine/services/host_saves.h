// Saves that the host keeps, through the callbacks of qv_saves.
#pragma once

#include "services/services.h"

// Takes the place of save_store_open.
void host_saves_open(services *all, const qv_saves *callbacks);
