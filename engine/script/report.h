// Turning a Lua error into "file:line: message" and a traceback of the game's own code.
#pragma once

#include "script/script.h"

// Pushes a place, "file:line: ", for the innermost call in one of the game's files, or else "".
const char *report_push_place(lua_State *L);

// The same for where the function at `index` was written. NULL unless that was in the game.
const char *report_push_origin(lua_State *L, int index);

// When a callback is one of the engine's own functions, no line of the game's is running as it
// fails. The first notes the line that hands it over. The second gives a traced error that has no
// place that line, or that of the function itself.
void report_note_callback(lua_State *L, int index);
void report_blame(lua_State *L, int index);

void report_warning(lua_State *L, const char *place, const char *text);
void report_warning_once(lua_State *L, const char *text); // at the present place

// Notes where `thread` stands, for the error on top of its stack, unless that is noted already.
// Whatever catches an error to raise it again calls this first.
void report_trace(lua_State *thread);
void report_reworded(lua_State *L); // the error on top of the stack is that one in other words

// Calls like lua_pcall, keeping the traceback of a failure for when it is raised again.
bool report_pcall(lua_State *L, int arguments, int results);

// Describes the error that ended `thread` in s->failure.text.
qv_status report_failure(script *s, lua_State *thread, int status);
