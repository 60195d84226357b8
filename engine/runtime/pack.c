// Packing a game: gathering its files, compiling its scripts, and zipping.
#include "runtime/engine.h"

#include "asset/archive.h"
#include "asset/formats.h"
#include "asset/manifest.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef struct package {
  qv_package shown;
  manifest contents;
  void *zip;
} package;

// In a state of its own, since the engine's may hold a running game.
static qv_status compile(const qv_file *text, error *failure) {
  lua_State *L = luaL_newstate();
  if (!L) return QV_ERROR_MEMORY;
  // The chunk has no name, because Lua would shorten a long one.
  int result = luaL_loadbufferx(L, text->data, text->size, "=", "t");
  if (result != LUA_OK) {
    const char *problem = lua_tostring(L, -1);
    error_set(failure, "%s%s%s", text->name, *problem == ':' ? "" : ":1: ", problem);
  }
  lua_close(L);
  if (result == LUA_ERRMEM) return QV_ERROR_MEMORY;
  return result == LUA_OK ? QV_OK : QV_ERROR_SCRIPT;
}

static qv_status check_script(qv_engine *engine, const files *game, qv_file file) {
  if (strcmp(file.name, MAIN_SCRIPT) == 0) file.name = files_main_script(game);
  error failure;
  char *bytes = heap_alloc(&engine->services.system, script_text_room(file.size));
  qv_file text = {.name = file.name, .data = bytes};
  qv_status status = QV_ERROR_MEMORY;
  if (bytes)
    status = script_text_decode(&file, bytes, &text.size, &failure) ? compile(&text, &failure)
                                                                    : QV_ERROR_SCRIPT;
  free(bytes);
  if (status == QV_OK) return QV_OK;
  if (status == QV_ERROR_MEMORY) return engine_no_memory(engine);
  return engine_refuse(engine, status, "%s%s", files_path_prefix(game), failure.text);
}

static qv_status fill(qv_engine *engine, files *game, const char *path, const char *output,
                      package *made) {
  error failure;
  asset_status status = files_open_path(game, path, &failure);
  if (status == ASSET_OK) status = manifest_gather(&made->contents, game, output, &failure);
  if (status != ASSET_OK) return engine_refuse_asset(engine, status, &failure);
  const qv_file *list = made->contents.files.data;
  size_t count = made->contents.count, size = 0;
  for (size_t i = 0; i < count; i++) {
    qv_status compiled = is_script_name(list[i].name) ? check_script(engine, game, list[i]) : QV_OK;
    if (compiled != QV_OK) return compiled;
  }
  status = archive_write(game->system, list, count, &made->zip, &size, &failure);
  made->shown = (qv_package){made->zip, size, list, count};
  return status == ASSET_OK ? QV_OK : engine_refuse_asset(engine, status, &failure);
}

qv_status qv_pack(qv_engine *engine, const char *path, const char *output, qv_package **result) {
  if (result) *result = NULL;
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (!path || !result)
    return engine_refuse(engine, QV_ERROR_USAGE, "qv_pack needs a game and a place for its result");
  package *made = heap_alloc(&engine->services.system, sizeof *made);
  if (!made) return engine_no_memory(engine);
  files game = {.system = &engine->services.system};
  host_settings host;
  host_settings_suspend(&host);
  qv_status status = fill(engine, &game, path, output, made);
  host_settings_restore(&host);
  files_close(&game);
  if (status == QV_OK)
    *result = &made->shown;
  else
    qv_package_free(&made->shown);
  return status;
}

void qv_package_free(qv_package *shown) {
  package *made = (package *)shown;
  if (!made) return;
  manifest_free(&made->contents);
  free(made->zip);
  free(made);
}
