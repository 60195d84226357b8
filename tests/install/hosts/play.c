// Plays 300 ticks of a game and prints its hash. It is both C and C++.
#include <quiver/quiver.h>
#ifdef WITH_SDL
#include <quiver/sdl.h>
#endif

#include <inttypes.h>
#include <stdio.h>

#ifdef WITH_LUA
#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

// Whether the host's calls reach the Lua whose headers it was compiled with.
static bool own_lua_answers(lua_State *lua) {
  return luaL_dostring(lua, "return _VERSION") == 0 &&
         strcmp(lua_tostring(lua, -1), LUA_VERSION) == 0 && strcmp(LUA_VERSION, "Lua 5.4") != 0;
}
#endif

// The library has these names inside.
int heap_alloc, arena_alloc, stock_files, pacer_start;

static qv_desc desc;

int main(int argc, char **argv) {
  if (argc != 2) return 2;
#ifdef WITH_LUA
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
#endif
  desc.seed = 7;
  qv_engine *engine = qv_create(&desc);
  qv_status status = qv_load(engine, argv[1]);
  for (int tick = 0; tick < 300 && status == QV_OK; tick++) {
    status = qv_tick(engine);
#ifdef WITH_LUA
    if (!own_lua_answers(lua)) return 3;
#endif
  }
  if (status != QV_OK) {
    fprintf(stderr, "%s\n", qv_error(engine));
    return 1;
  }
#ifdef WITH_SDL
  qv_sdl *sdl = qv_sdl_create(engine);
  static const qv_sdl_desc offscreen = {.offscreen = true};
  if (!qv_sdl_open(sdl, &offscreen) || qv_draw(engine, qv_sdl_draw_desc(sdl)) != QV_OK ||
      !qv_sdl_screenshot(sdl, "shot.png")) {
    fprintf(stderr, "%s\n", qv_sdl_error(sdl));
    return 1;
  }
  qv_sdl_destroy(sdl);
#endif
  printf("%016" PRIx64 "\n", qv_hash(engine));
  qv_destroy(engine);
  return 0;
}
