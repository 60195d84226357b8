// What the readers of script/map/ need from C. A layer's cells are a string of 32-bit words.
// Each function gives nil and the cause for a fault in the file.
#include "asset/file_name.h"
#include "asset/images.h"
#include "asset/tile_data.h"
#include "script/module.h"
#include "sim/map/level.h"

#include <string.h>

static int push_refusal(lua_State *L, asset_status status, const error *failure) {
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  lua_pushnil(L);
  lua_pushstring(L, failure->text);
  return 2;
}

// (from, relative): nil if that is outside the game.
static int core_name_beside(lua_State *L) {
  char name[MAX_NAME_BYTES + 1];
  lua_pushstring(L, name_beside(lua_tostring(L, 1), lua_tostring(L, 2), name) ? name : NULL);
  return 1;
}

// (name): gives its width and height.
static int core_measure_image(lua_State *L) {
  assets *all = services_of(L)->assets;
  uint32_t id;
  error failure;
  asset_status status =
      images_load(assets_images(all), assets_files(all), lua_tostring(L, 1), &id, &failure);
  if (status != ASSET_OK) return push_refusal(L, status, &failure);
  region place = images_at(assets_images(all), id)->place;
  lua_pushinteger(L, place.width);
  lua_pushinteger(L, place.height);
  return 2;
}

static uint32_t *take_cells(lua_State *L, size_t count) {
  uint32_t *cells = scratch_take(&services_of(L)->scratch, SCRATCH_TEXT, count * sizeof *cells);
  if (!cells) fail_memory(L);
  return cells;
}

static asset_status read_list(lua_State *L, uint32_t *cells, size_t count, error *failure) {
  if (lua_rawlen(L, 1) != count)
    return ASSET_FAIL(ASSET_INVALID, failure, "it holds %lu tiles, and needs %lu",
                      (unsigned long)lua_rawlen(L, 1), (unsigned long)count);
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    int whole = lua_rawgeti(L, 1, (lua_Integer)i + 1) == LUA_TNUMBER;
    lua_Integer number = whole ? lua_tointegerx(L, -1, &whole) : 0;
    if (!whole || number < 0 || number > UINT32_MAX)
      return ASSET_FAIL(ASSET_INVALID, failure, "entry %lu is not a tile's number",
                        (unsigned long)i + 1);
    cells[i] = (uint32_t)number;
  }
  return ASSET_OK;
}

// (list or text, count, encoding)
static int core_decode_cells(lua_State *L) {
  static const char *const encodings[] = {"csv", "base64", "zlib", "gzip", "zstd", NULL};
  size_t count = (size_t)lua_tointeger(L, 2);
  uint32_t *cells = take_cells(L, count);
  error failure;
  asset_status status =
      lua_istable(L, 1)
          ? read_list(L, cells, count, &failure)
          : tile_data_decode(&services_of(L)->system, lua_tostring(L, 1), lua_rawlen(L, 1),
                             luaL_checkoption(L, 3, NULL, encodings), cells, count, &failure);
  if (status != ASSET_OK) return push_refusal(L, status, &failure);
  for (size_t i = 0; i < count; i++) cells[i] &= ~TILE_EDITED; // Tiled's flag for hexagons
  lua_pushlstring(L, (const char *)cells, count * sizeof *cells);
  return 1;
}

static size_t whole_at(lua_State *L, int list, lua_Integer place) {
  lua_rawgeti(L, list, place);
  size_t value = (size_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

// (columns, rows, chunks): each chunk is { cells, column, row, columns }, and lies inside.
static int core_join_chunks(lua_State *L) {
  size_t columns = (size_t)lua_tointeger(L, 1), count = columns * (size_t)lua_tointeger(L, 2);
  uint32_t *cells = memset(take_cells(L, count), 0, count * sizeof *cells);
  for (lua_Integer i = 1; lua_rawgeti(L, 3, i) != LUA_TNIL; i++, lua_settop(L, 3)) {
    uint32_t *to = cells + whole_at(L, 4, 3) * columns + whole_at(L, 4, 2);
    size_t row_size = whole_at(L, 4, 4) * sizeof *cells;
    lua_rawgeti(L, 4, 1);
    for (size_t at = 0; at < lua_rawlen(L, -1); at += row_size, to += columns)
      memcpy(to, lua_tostring(L, -1) + at, row_size);
  }
  lua_pushlstring(L, (const char *)cells, count * sizeof *cells);
  return 1;
}

// (cells): gives a table with each tile's number as a key, and a place of it, from 0, as the value.
static int core_tiles_used(lua_State *L) {
  const char *cells = lua_tostring(L, 1);
  lua_newtable(L);
  for (size_t at = lua_rawlen(L, 1) / sizeof(uint32_t), last = 0; at--;) {
    uint32_t cell;
    memcpy(&cell, cells + at * sizeof cell, sizeof cell);
    cell &= TILE_NUMBER;
    if (!cell || cell == last) continue;
    last = cell;
    lua_pushinteger(L, (lua_Integer)at);
    lua_rawseti(L, -2, cell);
    if (cell >= MAX_TILES) break;
  }
  return 1;
}

static const luaL_Reg core[] = {
    {"name_beside", core_name_beside},   {"measure_image", core_measure_image},
    {"decode_cells", core_decode_cells}, {"join_chunks", core_join_chunks},
    {"tiles_used", core_tiles_used},     {NULL, NULL}};

const module map_files_module = {.core = core};
