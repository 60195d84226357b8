// Reading and compiling files, for the prelude's `require` and game.read.
#include "asset/files.h"
#include "asset/formats.h"
#include "script/check.h"
#include "script/module.h"
#include "script/report.h"

extern const qv_file embedded_lua[];

// Lua's compiler cannot be interrupted.
enum { MAX_SCRIPT_MIB = 32 };

// The name is the first argument. Where a script can carry on, this pushes nil and a message.
static bool read_file(lua_State *L, const char *what, bool must_be_valid, qv_file *file) {
  error failure;
  asset_status status =
      files_read(assets_files(services_of(L)->assets), check_name(L, 1, what), file, &failure);
  file->name = lua_tostring(L, 1);
  if (status == ASSET_OK) return true;
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_MISSING && must_be_valid) script_fail(L, "%s", failure.text);
  lua_pushnil(L);
  // The folder's own path would make what a script sees depend on where that is.
  if (status == ASSET_MISSING)
    lua_pushfstring(L, "cannot read '%s': the game has no such file", file->name);
  else
    lua_pushstring(L, failure.text);
  return false;
}

static int core_read_data(lua_State *L) {
  qv_file file;
  if (!read_file(L, "game.read: the file", false, &file)) return 2;
  lua_pushlstring(L, file.data, file.size);
  return 1;
}

static int core_read_script(lua_State *L) {
  qv_file file;
  if (!read_file(L, "require: the name", true, &file)) return 2;
  if (file.size > MAX_SCRIPT_MIB << 20)
    script_fail(L, "the script '%s' is over %d MiB", file.name, MAX_SCRIPT_MIB);
  char *text = scratch_take(&services_of(L)->scratch, SCRATCH_TEXT, script_text_room(file.size));
  if (!text) fail_memory(L);
  size_t length;
  error failure;
  if (!script_text_decode(&file, text, &length, &failure)) {
    lua_pushstring(L, failure.text);
    lua_error(L);
  }
  lua_pushlstring(L, text, length);
  return 1;
}

// (text, name): tells a recording or a replay what the game has loaded.
static int core_note_loaded(lua_State *L) {
  qv_file file = {lua_tostring(L, 2), lua_tostring(L, 1), lua_rawlen(L, 1)};
  const load_tap *tap = &services_of(L)->load_tap;
  if (tap->observe) tap->observe(tap->user, file.name, &file);
  return 0;
}

// Pushes the chunk. Its name is on top of the stack.
static int compile(lua_State *L, const char *text, size_t size) {
  return luaL_loadbufferx(L, text, size, lua_tostring(L, -1), "t") == LUA_OK ? 1 : lua_error(L);
}

// (text, name): chunks are named from the game's folder, so that no message a script can see
// depends on where that is.
static int core_compile(lua_State *L) {
  lua_pushfstring(L, "@%s", lua_tostring(L, 2));
  return compile(L, lua_tostring(L, 1), lua_rawlen(L, 1));
}

void push_embedded_chunk(lua_State *L, const char *name) {
  const qv_file *file = embedded_lua;
  while (file->name && strcmp(file->name, name) != 0) file++;
  lua_pushfstring(L, "=[engine] %s", name);
  if (file->name)
    compile(L, file->data, file->size);
  else
    lua_pushnil(L);
  lua_remove(L, -2);
}

static int core_compile_embedded(lua_State *L) {
  push_embedded_chunk(L, lua_tostring(L, 1));
  return 1;
}

// Calls a chunk as a file's top level, and returns its first result.
static int core_declare(lua_State *L) {
  script *s = script_of(L);
  if (s->now.declaring) { // with nothing to undo, a failure can keep its stack
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
  }
  s->now.declaring = true;
  bool ok = report_pcall(L, lua_gettop(L) - 1, 1);
  s->now.declaring = false;
  return ok ? 1 : lua_error(L);
}

static const luaL_Reg core[] = {{"read_data", core_read_data},
                                {"read_script", core_read_script},
                                {"note_loaded", core_note_loaded},
                                {"compile", core_compile},
                                {"compile_embedded", core_compile_embedded},
                                {"declare", core_declare},
                                {NULL, NULL}};

const module sources_module = {.core = core};
