#include "script/bind/map_plan.h"

#include "script/check.h"

#include <string.h>

// These read from the table on top of the stack.

static double number_or(lua_State *L, const char *key, double otherwise) {
  double value = lua_getfield(L, -1, key) == LUA_TNIL ? otherwise : lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

static float number(lua_State *L, const char *key) { return (float)number_or(L, key, 0); }
static uint32_t whole(lua_State *L, const char *key) { return (uint32_t)number_or(L, key, 0); }

static bool flag(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

static double item(lua_State *L, size_t place) {
  lua_rawgeti(L, -1, (lua_Integer)place + 1);
  double value = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

static uint32_t push_list(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  return (uint32_t)lua_rawlen(L, -1);
}

// With each entry of the list on top of the stack in turn.
#define FOR_ENTRIES(L, i, key)                                                                     \
  for (uint32_t i = 0, i##_count = push_list(L, key);                                              \
       (i) < i##_count ? lua_rawgeti(L, -1, (i) + 1), true : (lua_pop(L, 1), false);               \
       (i)++, lua_pop(L, 1))

static uint32_t length_of(lua_State *L, const char *key) {
  uint32_t length = push_list(L, key);
  lua_pop(L, 1);
  return length;
}

static void *allocate(lua_State *L, size_t count, size_t size) {
  void *block = arena_alloc_zeroed(script_of(L)->world->memory, (count + 1) * size);
  if (!block) fail_memory(L);
  return block;
}

// How much of the level's shared arrays is filled.
typedef struct filling {
  level *map;
  uint32_t outlines, points, frames;
  bool only_counts;
} filling;

static uint32_t add_outlines(lua_State *L, filling *f) {
  uint32_t first = f->outlines;
  FOR_ENTRIES(L, i, "outlines") {
    outline added = {f->points, (uint32_t)lua_rawlen(L, -1) / 2, number(L, "radius")};
    for (size_t p = 0; !f->only_counts && p < added.count; p++)
      f->map->points[added.first + p] =
          (map_point){(float)item(L, 2 * p), (float)item(L, 2 * p + 1)};
    if (!f->only_counts) f->map->outlines[f->outlines] = added;
    f->outlines++;
    f->points += added.count;
  }
  return f->outlines - first;
}

static void add_special_tile(lua_State *L, filling *f) {
  tile *t = &f->map->tiles[whole(L, "number")];
  t->first_outline = f->outlines;
  t->outline_count = add_outlines(L, f);
  t->first_frame = f->frames;
  t->frame_count = push_list(L, "frames") / 2;
  for (size_t i = 0, end = 0; !f->only_counts && i < t->frame_count; i++) {
    end += (size_t)item(L, 2 * i + 1);
    f->map->frames[t->first_frame + i] = (tile_frame){(uint32_t)item(L, 2 * i), (uint32_t)end};
  }
  f->frames += t->frame_count;
  lua_pop(L, 1);
}

static filling add_shapes_and_frames(lua_State *L, level *map, bool only_counts) {
  filling f = {map, .only_counts = only_counts};
  map->free_count = add_outlines(L, &f);
  FOR_ENTRIES(L, i, "special_tiles") add_special_tile(L, &f);
  return f;
}

static tileset read_tileset(lua_State *L) {
  tileset set = {whole(L, "first"),
                 .color = (uint32_t)number_or(L, "color", 0xFFFFFF),
                 .crop = {0, 0, 1, 1},
                 .width = number(L, "width"),
                 .height = number(L, "height"),
                 .x = number(L, "x"),
                 .y = number(L, "y")};
  set.slicing = (slicing){1,
                          (int32_t)whole(L, "cell_width"),
                          (int32_t)whole(L, "cell_height"),
                          (int32_t)whole(L, "margin"),
                          (int32_t)whole(L, "spacing"),
                          flag(L, "has_partial_cells"),
                          whole(L, "color_key")};
  if (push_list(L, "crop"))
    set.crop = (rect){(float)item(L, 0), (float)item(L, 1), (float)item(L, 2), (float)item(L, 3)};
  if (lua_getfield(L, -2, "image") != LUA_TNIL) set.sprite = check_sprite(L, -1, "map.use");
  lua_pop(L, 2);
  return set;
}

static void read_tiles(lua_State *L, level *map) {
  map->tile_count = whole(L, "last_tile") + 1;
  map->tiles = allocate(L, map->tile_count, sizeof(tile));
  map->tilesets = allocate(L, length_of(L, "tilesets"), sizeof(tileset));
  FOR_ENTRIES(L, i, "tilesets") {
    map->tilesets[i] = read_tileset(L);
    tile *first = map->tiles + map->tilesets[i].first;
    for (tile *t = first, *end = first + whole(L, "count"); t < end; t++) t->tileset = i + 1;
  }
  filling needed = add_shapes_and_frames(L, map, true);
  map->outlines = allocate(L, needed.outlines, sizeof(outline));
  map->points = allocate(L, needed.points, sizeof(map_point));
  map->frames = allocate(L, needed.frames, sizeof(tile_frame));
  add_shapes_and_frames(L, map, false);
}

static void read_pictures(lua_State *L, layer *l) {
  enum { TILE, X, Y, WIDTH, HEIGHT, ANGLE, ALPHA, CELL, NUMBERS };
  l->picture_count = push_list(L, "pictures") / NUMBERS;
  l->pictures = allocate(L, l->picture_count, sizeof(picture));
  for (size_t i = 0, at = 0; i < l->picture_count; i++, at += NUMBERS)
    l->pictures[i] = (picture){(uint32_t)item(L, at + TILE),
                               item(L, at + CELL) < 0 ? NO_CELL : (uint32_t)item(L, at + CELL),
                               (float)item(L, at + X),
                               (float)item(L, at + Y),
                               (float)item(L, at + WIDTH) / 2,
                               (float)item(L, at + HEIGHT) / 2,
                               (float)item(L, at + ANGLE),
                               (float)item(L, at + ALPHA)};
  lua_pop(L, 1);
}

static void read_layer(lua_State *L, const level *map, layer *l) {
  *l = (layer){.columns = (int32_t)whole(L, "columns"),
               .rows = (int32_t)whole(L, "rows"),
               .tile_width = (float)number_or(L, "tile_width", map->tile_width),
               .tile_height = (float)number_or(L, "tile_height", map->tile_height),
               .x = number(L, "x"),
               .y = number(L, "y"),
               .base = whole(L, "base"),
               .last_tile = (uint32_t)number_or(L, "last_tile", map->tile_count - 1),
               .solid = flag(L, "solid"),
               .visible = !flag(L, "hidden"),
               .shows_cells = !flag(L, "hides_cells"),
               .leftward = flag(L, "leftward"),
               .upward = flag(L, "upward"),
               .repeats_x = flag(L, "repeats_x"),
               .repeats_y = flag(L, "repeats_y"),
               .z = number(L, "z"),
               .parallax_x = (float)number_or(L, "parallax_x", 1),
               .parallax_y = (float)number_or(L, "parallax_y", 1),
               .alpha = (float)number_or(L, "alpha", 1),
               .color = (uint32_t)number_or(L, "color", 0xFFFFFF)};
  read_pictures(L, l);
  if (l->columns) l->cells = allocate(L, (size_t)l->columns * (size_t)l->rows, sizeof *l->cells);
  if (lua_getfield(L, -1, "cells") != LUA_TNIL && l->cells)
    memcpy(l->cells, lua_tostring(L, -1), lua_rawlen(L, -1));
  lua_pop(L, 1);
}

void map_read_plan(lua_State *L, int index, level *map) {
  lua_pushvalue(L, index);
  map->columns = (int32_t)whole(L, "columns");
  map->rows = (int32_t)whole(L, "rows");
  map->tile_width = number(L, "tile_width");
  map->tile_height = number(L, "tile_height");
  map->parallax_x = number(L, "parallax_x");
  map->parallax_y = number(L, "parallax_y");
  read_tiles(L, map);
  map->layers = allocate(L, length_of(L, "layers"), sizeof(layer));
  FOR_ENTRIES(L, i, "layers") read_layer(L, map, &map->layers[map->layer_count++]);
  lua_pop(L, 1);
}
