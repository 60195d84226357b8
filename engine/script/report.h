// Turning a Lua error into "file:line: message" and a traceback of the game's own code.
#pragma once

#include "script/script.h"

// Finds the innermost call in one of the game's files.
bool report_find_game_frame(lua_State *L, lua_Debug *frame);

// Pushes "file:line: " for that call, or "" if there is none.
const char *report_push_place(lua_State *L);

// Notes where `thread` stands, for the error on top of its stack, unless that is noted already.
// Whatever catches an error to raise it again calls this first.
void report_trace(lua_State *thread);

// Calls like lua_pcall, keeping the traceback of a failure for when it is raised again.
bool report_pcall(lua_State *L, int arguments, int results);

// Describes the error that ended `thread` in s->failure.text.
qv_status report_failure(script *s, lua_State *thread, int status);
