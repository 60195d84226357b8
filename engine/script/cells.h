// A sprite's cells and animations as a script describes them, for a type or for draw.sprite.
#pragma once

#include "asset/sprites.h"
#include "script/script.h"

// Every cell in turn. It plays by itself where a game has asked for nothing else.
#define DEFAULT_ANIMATION "default"

slicing check_grid(lua_State *L, int index, const char *what);

// Checks a table of `animations`, and pushes a copy that the game cannot change.
void push_checked_animations(lua_State *L, int index, const char *what);

// All that says which animations there are.
typedef struct cell_source {
  uint32_t sprite;
  slicing slicing;
  float fps;  // 0 if not given
  int listed; // the stack index of the checked `animations`, or 0
} cell_source;

void check_frame(lua_State *L, const cell_source *source, const char *context, uint32_t frame);

bool plays_by_itself(lua_State *L, const cell_source *source);

// Steps of equal length, as sim/animation.h has them. They last until the next are made.
typedef struct animation_steps {
  const uint32_t *cells;
  uint32_t count;
  double seconds;
  bool loops;
} animation_steps;

// It raises an error only when memory is short.
bool make_animation_steps(lua_State *L, const cell_source *source, const char *name,
                          animation_steps *steps, error *failure);
