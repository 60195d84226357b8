// What a session has to say on screen: errors, reloads and the timeline.
#pragma once

#include "player/pen.h"
#include "player/session.h"

void paint_notices(const pen *p, const session *s);

enum { TIMELINE_HEIGHT = 54 };
void paint_timeline(const pen *p, const session *s, float bottom);
