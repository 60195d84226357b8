// The function keys of a window, and what they show over the game.
#pragma once

#include "player/console.h"
#include "player/inspector.h"
#include "player/overlay.h"
#include "player/session.h"

#include <quiver/sdl.h>

// It starts zeroed.
typedef struct tools {
  overlay figures;
  console lua;
  inspector look;
  pen last_pen; // of the frame on which the user clicks
  bool shows_help, shows_hitboxes, shows_figures;
  int ticks_open; // since the window opened, until the help has faded
  int ticks_held; // of the key that scrubs
} tools;

// Without --watch there is no session, and only the keys that show things work.
uint64_t tools_function_keys(const session *s);

// Obeys the keys and clicks of the last poll, in which `due` ticks went by. Returns whether to run
// one tick although the session is paused.
bool tools_take_keys(tools *t, qv_sdl *sdl, session *s, int due);

void tools_paint(tools *t, qv_engine *engine, const session *s, float pixel_scale);

// notices.c

// What a session has to say on screen: errors, reloads and the timeline. An error that `makes_way`
// is cut down to its message. Returns where the notices end.
float paint_notices(const pen *p, const session *s, bool makes_way);

enum { TIMELINE_HEIGHT = 54 };
void paint_timeline(const pen *p, const session *s, float bottom);
