// The jobs that an engine gives to script_run.
#pragma once

#include <lua.h>

int tick_load(lua_State *L);    // runs the main file, then on_start
int tick_run(lua_State *L);     // takes the tick's input_frame
int tick_draw(lua_State *L);    // runs on_draw and finishes the canvas
int tick_restart(lua_State *L); // as game.restart does
int tick_finish(lua_State *L);  // runs on_quit and disposes of every slot

// The end of a reload.
void tick_reloaded(lua_State *L);
