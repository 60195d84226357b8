// The files behind --record and --replay.
#pragma once

#include "player/options.h"

#include <quiver/replay.h>

#include <stdio.h>

// It starts zeroed.
typedef struct replay_files {
  const char *record_path;
  FILE *recording;
  qv_replay *replay;
} replay_files;

// Asks in `desc` for what the options name. False after saying on standard error what is wrong.
bool replay_files_open(replay_files *files, const options *given, qv_desc *desc);

// Whether a replay has been played to its end, and the run should stop there.
bool replay_files_played(const replay_files *files, const options *given, qv_engine *engine);

// Call it once the engine is destroyed.
void replay_files_close(replay_files *files);
