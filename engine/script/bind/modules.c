// Loading the game's own files, for the prelude's `require`.
#include "asset/script_text.h"
#include "script/bindings.h"
#include "script/check.h"
#include "script/report.h"

// Lua's compiler cannot be interrupted.
enum { MAX_SCRIPT_MIB = 32 };

// Returns the file's text, or nothing if there is no such file.
static int core_read_script(lua_State *L) {
  const char *name = check_name(L, 1, "require: the name");
  qv_file file;
  error failure;
  asset_status status = assets_read(script_of(L)->assets, name, &file, &failure);
  if (status == ASSET_MISSING) return 0;
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s", failure.text);
  if (file.size > MAX_SCRIPT_MIB << 20)
    script_fail(L, "the script '%s' is over %d MiB", name, MAX_SCRIPT_MIB);
  size_t length;
  char *text = scratch_take(&script_of(L)->scratch, SCRATCH_TEXT, script_text_room(file.size));
  if (!text) fail_memory(L);
  file.name = name;
  if (!script_text_decode(&file, text, &length, &failure)) {
    lua_pushstring(L, failure.text);
    lua_error(L);
  }
  lua_pushlstring(L, text, length);
  return 1;
}

// (text, name): chunks are named from the game's folder, so that no message a script can see
// depends on where that is.
static int core_compile(lua_State *L) {
  qv_file file = {lua_tostring(L, 2), lua_tostring(L, 1), lua_rawlen(L, 1)};
  const load_tap *tap = &script_of(L)->load_tap;
  if (tap->observe) tap->observe(tap->user, file.name, &file);
  const char *name = lua_pushfstring(L, "@%s", file.name);
  return luaL_loadbufferx(L, file.data, file.size, name, "t") == LUA_OK ? 1 : lua_error(L);
}

// Calls a chunk as a file's top level, and returns its first result.
static int core_declare(lua_State *L) {
  script *s = script_of(L);
  if (s->declaring) { // with nothing to undo, a failure can keep its stack
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
  }
  s->declaring = true;
  bool ok = report_pcall(L, lua_gettop(L) - 1, 1);
  s->declaring = false;
  return ok ? 1 : lua_error(L);
}

void bind_modules(lua_State *L) {
  static const luaL_Reg functions[] = {{"read_script", core_read_script},
                                       {"compile", core_compile},
                                       {"declare", core_declare},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
