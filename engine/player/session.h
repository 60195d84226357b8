// What --watch does: reloads on a save, keeps a history to move through, and waits out errors.
#pragma once

#include "player/fault.h"

#include <quiver/quiver.h>

enum { HISTORY_BUDGET_MIB = 512, LISTED_WARNINGS = 4, WARNING_BYTES = 400 };

typedef struct notice {
  char text[(LISTED_WARNINGS + 1) * WARNING_BYTES];
  double posted;  // by clock_seconds
  double seconds; // for which it shows
} notice;

typedef struct session {
  qv_engine *engine;
  qv_history *history;
  bool on_disk;
  bool started;        // on_start has finished
  bool paused;         // by the user
  bool halted;         // by an error, until the next good save
  bool cannot_draw;    // on_draw failed in this very state
  bool shows_warnings; // a reload is under way, or a frame is being shown
  uint64_t cursor;     // the last good tick, or the one rewound to
  uint64_t position;   // the one sought in the history, which may lack some
  fault fault;         // why it halted, or why the last reload failed
  fault held_back;     // a failed reload, in case the rest of the save is still to come
  double held_since, polled;
  notice news, warning;
  int warning_count; // that the notice lists or counts
} session;

bool session_open(session *s, qv_engine *engine, bool on_disk); // false when memory is short
void session_close(session *s);                                 // accepts a zeroed one

// These take the outcome of a load or tick, and of a draw.
void session_after_step(session *s, qv_status status);
void session_after_draw(session *s, qv_status status);

// Takes each of the engine's warnings, and lists those of a reload in one notice.
void session_warn(session *s, const char *text, size_t length);

// Call session_poll whenever it is due. It returns whether it reloaded the game.
bool session_poll_is_due(const session *s);
bool session_poll(session *s);

static inline bool session_plays(const session *s) { return !s->paused && !s->halted; }

void session_set_paused(session *s, bool paused); // either way, it lets a halted game try again
void session_restart(session *s);
void session_scrub(session *s, int ticks); // a whole game.pause counts as one
