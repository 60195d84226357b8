// Making an engine, loading a game into it and ticking it.
//
// Structs grow without breaking compiled hosts: those that a host fills end in reserved space,
// which must be zero, and those that the engine fills are handed out by pointer.
#ifndef QUIVER_ENGINE_H
#define QUIVER_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if !defined(_WIN32)
#define QV_API __attribute__((visibility("default")))
#elif defined(QV_BUILDING_LIBRARY)
#define QV_API __declspec(dllexport)
#else
#define QV_API
#endif

#define QV_VERSION "0.1.0"
#define QV_TICK_RATE 60

typedef struct qv_engine qv_engine;
typedef struct qv_replay qv_replay;

typedef enum qv_status {
  QV_OK = 0,
  QV_QUIT,         // the game called game.quit; see qv_game_info.exit_code
  QV_ERROR_SCRIPT, // a script failed, or an asset that it named is missing or broken
  QV_ERROR_FILE,   // the game could not be opened
  QV_ERROR_MEMORY, // the game's memory limit was reached, or the system has no more
  QV_ERROR_USAGE,  // a wrong argument, or a call at the wrong time; nothing was changed
  QV_ERROR_REPLAY, // the game no longer does what its replay holds
} qv_status;

typedef enum qv_log_kind {
  QV_LOG_PRINT,   // the game's print
  QV_LOG_WARNING, // a diagnostic that does not stop the game
} qv_log_kind;

// `text` has `length` bytes, no closing newline, and lasts until the callback returns.
typedef void qv_log_fn(void *user, qv_log_kind kind, const char *text, size_t length);

// Puts `size` bytes at `offset` in a recording, whose length is then `total`: that may be less than
// before. Returning false stops the recording.
typedef bool qv_record_fn(void *user, uint64_t offset, const void *bytes, size_t size,
                          uint64_t total);

// The time in any unit, on a clock that never goes back.
typedef uint64_t qv_clock_fn(void *user);

// Keeps a game's saves in place of files. `game` is its id; that and `name` are plain file names of
// at most 64 bytes. A function returns false if it fails, and the script then gets nil and a
// message. One that is NULL finds nothing, or succeeds and keeps nothing.
typedef struct qv_saves {
  // Leaves `*bytes` NULL if there is no such save. They are copied as soon as it has returned.
  bool (*read)(void *user, const char *game, const char *name, const void **bytes, size_t *size);
  // The bytes last until it returns.
  bool (*write)(void *user, const char *game, const char *name, const void *bytes, size_t size);
  // A save that is not there counts as erased.
  bool (*erase)(void *user, const char *game, const char *name);
  // The names of the game's saves, in any order; NULL past the last. Each is copied at once.
  const char *(*name_at)(void *user, const char *game, size_t index);
  void *user;
  uint64_t reserved[8];
} qv_saves;

// Zeroed members mean the default. The engine copies what it needs.
typedef struct qv_desc {
  uint64_t seed;           // of the game's random stream; 0 is a seed like any other
  const char *const *args; // game.args
  int arg_count;
  int vector_width; // at most this many floats at once: 4, 8 or 16; default: the CPU's widest
  qv_log_fn *log;   // default: standard output and standard error
  void *user;       // passed to the callbacks
  // Saves go in a folder named by the game's id inside this one; default: the user's data folder.
  const char *save_folder;
  qv_record_fn *record; // takes a recording of the game; see replay.h
  void *record_user;
  // Plays this, with its seed and arguments. It must outlive the engine. Not with `record`.
  const qv_replay *replay;
  qv_clock_fn *clock; // times the phases of each tick, for qv_phase_at; default: none
  // Gives up qv_reload, to save the copy that it needs of all that files make at their top level.
  bool never_reloads;
  union {
    const qv_saves *saves;    // takes the place of `save_folder`, so that no file is touched
    uint64_t saves_alignment; // keeps the layout where a pointer has 32 bits
  };
  uint64_t reserved[17];
} qv_desc;

// One file of a game held in memory. This struct never grows.
typedef struct qv_file {
  const char *name; // relative to the game's folder, such as "main.lua"
  const void *data;
  size_t size;
} qv_file;

// What the game set with game.config, and how far it has come.
typedef struct qv_game_info {
  const char *title;
  int width, height; // of the screen that the game draws on
  uint64_t seed;
  int64_t tick; // game.tick
  bool paused;
  int exit_code;     // given to game.quit
  double time_limit; // in seconds, for one load, tick or draw
  bool pixels;       // it is pixel art: see qv_draw_list.pixels
  double speed;      // run QV_TICK_RATE times this many ticks in a second
  bool typing;       // it takes text: see qv_type_text
  // What game.window asks for. Apply the last two only when their count of requests has changed,
  // for the user may change the window too.
  bool hides_cursor, fullscreen;
  double window_scale; // the window's size over the game's
  uint32_t fullscreen_requests, scale_requests;
} qv_game_info;

// The version of the library in use, which may be later than QV_VERSION. It lasts for ever.
QV_API const char *qv_version(void);

// Returns an engine for one game, for qv_destroy to free, or NULL if memory is short or `desc` is
// invalid. `desc` may be NULL. The `user` pointers in it must outlive the engine.
QV_API qv_engine *qv_create(const qv_desc *desc);

// Frees the engine and all that it handed out but snapshots and histories. Accepts NULL.
// It fails only in a callback, and the engine then lives on.
QV_API qv_status qv_destroy(qv_engine *engine);

// Loads a folder with main.lua, one .lua file or a zip, and runs on_start. Once per engine, though
// a game that could not be opened does not count.
QV_API qv_status qv_load(qv_engine *engine, const char *path);

// The same for files in memory, which are copied. One of them must be main.lua.
QV_API qv_status qv_load_memory(qv_engine *engine, const qv_file *list, size_t count);

// Starts the loaded game afresh, to play as in a new engine with this seed. It returns as qv_load
// does, and works after a failure, game.quit and qv_finish too. It runs no on_quit. All input is
// let go, and earlier handles and snapshots are refused from then on. The descriptor's other
// members, the host's functions and listeners, and the images and sounds already loaded stay.
// An engine that was made to record or replay refuses it.
QV_API qv_status qv_reset(qv_engine *engine, uint64_t seed);

// Runs one tick. After anything but QV_OK and QV_ERROR_USAGE the game is over, and later ticks
// repeat that status.
QV_API qv_status qv_tick(qv_engine *engine);

// Ends a game that has not failed by running on_quit, once. qv_destroy runs no script.
QV_API qv_status qv_finish(qv_engine *engine);

// The last failure as "file:line: message", with a traceback on further lines where that helps.
// Never NULL; valid until the next call on this engine.
QV_API const char *qv_error(const qv_engine *engine);

// Gives the log a warning from the host's side, such as a renderer's.
QV_API void qv_warn(qv_engine *engine, const char *text);

// A digest of the objects, the clock and the random stream.
QV_API uint64_t qv_hash(qv_engine *engine);

// Valid until the next call that runs a script.
QV_API const qv_game_info *qv_game(qv_engine *engine);

#ifdef __cplusplus
}
#endif
#endif
