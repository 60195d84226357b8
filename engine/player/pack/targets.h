// Joining a game's zip to the player of each target. Failures are told on standard error.
#pragma once

#include "platform/files.h"
#include "player/executable.h"
#include "player/options.h"

#include <quiver/pack.h>

typedef struct shipment {
  const options *given;
  const qv_package *package;
  qv_engine *engine; // it has tried to load the game
} shipment;

// Each writes the output and reports on it.
bool ship_for_linux(const shipment *job);
bool ship_for_windows(const shipment *job);
bool ship_for_web(const shipment *job);

// output.c

bool write_output(const shipment *job, const file_part *parts, int count, bool executable);
// Adds the game's zip to a copy of a player, and writes that.
bool write_executable(const shipment *job, file_copy *player);

// players.c

// Finds a file that `./dev players` makes, such as "web/page.html". It says nothing.
bool find_player(const char *name, char path[MAX_PATH_BYTES]);
// Reads it, or else gives the command that makes it.
bool read_player(const char *name, file_copy *file);
// Whether the player is of this Quiver's version.
bool check_version(const file_copy *player, const char *target);
