// Loading the game's own files, for the prelude's `require`.
#include "script/bindings.h"
#include "script/check.h"
#include "script/report.h"

// Returns the file's chunk, or nothing if there is no such file. Chunks are named from the game's
// folder, so that no message a script can see depends on where that is.
static int core_load_file(lua_State *L) {
  const char *name = check_name(L, 1, "require: the name");
  const char *chunk_name = lua_pushfstring(L, "@%s", name);
  qv_file file;
  error failure;
  asset_status status = assets_read(script_of(L)->assets, name, &file, &failure);
  if (status == ASSET_MISSING) return 0;
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s", failure.text);
  const load_tap *tap = &script_of(L)->load_tap;
  if (tap->observe) tap->observe(tap->user, name, &file);
  if (luaL_loadbufferx(L, file.data, file.size, chunk_name, "t") != LUA_OK) lua_error(L);
  return 1;
}

// Calls a chunk as a file's top level, and returns its first result.
static int core_declare(lua_State *L) {
  script *s = script_of(L);
  bool was_declaring = s->declaring;
  s->declaring = true;
  bool ok = report_pcall(L, lua_gettop(L) - 1, 1);
  s->declaring = was_declaring;
  return ok ? 1 : lua_error(L);
}

void bind_modules(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"load_file", core_load_file}, {"declare", core_declare}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
