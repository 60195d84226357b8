// What an engine owns, and its scripts borrow. Nothing here knows of Lua.
#pragma once

#include "asset/assets.h"
#include "asset/save_store.h"
#include "services/host_link.h"
#include "services/input.h"
#include "services/sound_loops.h"
#include "sim/collision/index.h"

// What game.config sets, beside the screen's size and the memory limit.
typedef struct game_config {
  char title[256];
  char id[65];
  char icon[256];
  uint32_t background;
  bool interpolate, pixels;
  double time_limit;
} game_config;

// A place in a recording: its size up to there, where the last chunk begins, and the checksums at
// both. Playback needs the size alone.
typedef struct tape_mark {
  uint32_t size, chunk, crc, chunk_crc;
} tape_mark;

// Told of each script or data file that the game loads.
typedef struct load_tap {
  void (*observe)(void *user, const char *name, const qv_file *file);
  void *user;
} load_tap;

// For outside_ask. `recall` gives NULL for a question that the replay does not hold.
typedef struct answer_tap {
  const char *(*recall)(void *user, const char *question);
  void (*observe)(void *user, const char *question, const char *answer);
  void *user;
} answer_tap;

typedef struct window_state {
  bool fullscreen, hides_cursor;
  double scale; // 0 until the game gives one
} window_state;

// The part that a snapshot covers, beside the world and Lua.
typedef struct game_state {
  game_config config;
  window_state window;
  uint64_t seed, random_seed; // the run's, and game.seed
  double speed;
  input_frame input;
  button_set was_down;
  tape_mark mark;
  double volumes[VOLUME_COUNT];
  sound_loops loops;
  bool paused, typing, restarting, quitting;
  bool reseeds; // the restart does
  uint64_t restart_seed;
  int exit_code;
} game_state;

enum { MAX_TICK_STEPS = 16 };

typedef struct services {
  heap system;
  arena *memory;
  world *world;     // in the arena
  game_state *game; // in the arena
  assets *assets;
  struct canvas *canvas;
  scratch scratch;
  spatial_indexes indexes;
  save_store saves;
  qv_saves host_saves;
  sound_queue sounds;
  input_queue input;
  host_link host;
  load_tap load_tap;
  answer_tap answer_tap;
  uint64_t seed_uses;                           // by game.seed and math.randomseed
  uint32_t fullscreen_requests, scale_requests; // outside the arena, so that no rewind is one
  uint64_t step_times[MAX_TICK_STEPS];          // of the last tick, on the host's clock
} services;

// They start zeroed and must not move. False if memory is short; close them even then.
bool services_open(services *all, qv_engine *engine, const qv_desc *desc);
void services_close(services *all);
