// Packing a game: gathering its files, compiling its scripts, and zipping.
#include "runtime/engine.h"

#include "asset/archive.h"
#include "asset/characters.h"
#include "asset/formats.h"
#include "asset/manifest.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef struct package {
  qv_package shown;
  manifest contents;
  void *zip;
  uint32_t *characters;
  character_set seen;
} package;

static void note_string(void *seen, const char *text, size_t length) {
  characters_add(seen, text, length);
}

// In a state of its own, since the engine's may hold a running game.
static qv_status compile(const qv_file *text, character_set *seen, error *failure) {
  lua_State *L = luaL_newstate();
  if (!L) return QV_ERROR_MEMORY;
  // The chunk has no name, because Lua would shorten a long one.
  int result = luaL_loadbufferx(L, text->data, text->size, "=", "t");
  if (result == LUA_OK) {
    vm_each_string(L, note_string, seen);
  } else {
    const char *problem = lua_tostring(L, -1);
    error_set(failure, "%s%s%s", text->name, *problem == ':' ? "" : ":1: ", problem);
  }
  lua_close(L);
  if (result == LUA_ERRMEM) return QV_ERROR_MEMORY;
  return result == LUA_OK ? QV_OK : QV_ERROR_SCRIPT;
}

// A script must compile. Any other file is only searched for characters, if it is text.
static qv_status examine(qv_engine *engine, const files *game, qv_file file, character_set *seen) {
  bool is_script = is_script_name(file.name);
  if (strcmp(file.name, MAIN_SCRIPT) == 0) file.name = files_main_script(game);
  error failure;
  char *bytes = heap_alloc(&engine->services.system, script_text_room(file.size));
  if (!bytes) return engine_no_memory(engine);
  qv_file text = {.name = file.name, .data = bytes};
  bool is_text = script_text_decode(&file, bytes, &text.size, &failure);
  qv_status status = QV_OK;
  if (is_script)
    status = is_text ? compile(&text, seen, &failure) : QV_ERROR_SCRIPT;
  else if (is_text)
    characters_add(seen, bytes, text.size);
  free(bytes);
  if (status == QV_OK) return QV_OK;
  if (status == QV_ERROR_MEMORY) return engine_no_memory(engine);
  return engine_refuse(engine, status, "%s%s", files_path_prefix(game), failure.text);
}

static qv_status write_zip(qv_engine *engine, const qv_file *list, size_t count, package *made) {
  error failure;
  asset_status status =
      archive_write(&engine->services.system, list, count, &made->zip, &made->shown.size, &failure);
  made->shown.zip = made->zip;
  return status == ASSET_OK ? QV_OK : engine_refuse_asset(engine, status, &failure);
}

static qv_status hand_over(package *made, qv_status status, qv_package **result) {
  if (status == QV_OK)
    *result = &made->shown;
  else
    qv_package_free(&made->shown);
  return status;
}

static qv_status fill(qv_engine *engine, files *game, const char *path, const char *output,
                      package *made) {
  error failure;
  asset_status status = files_open_path(game, path, &failure);
  if (status == ASSET_OK) status = manifest_gather(&made->contents, game, output, &failure);
  if (status != ASSET_OK) return engine_refuse_asset(engine, status, &failure);
  qv_package *shown = &made->shown;
  *shown = (qv_package){.files = made->contents.files.data, .file_count = made->contents.count};
  for (size_t i = 0; i < shown->file_count; i++) {
    qv_status examined = examine(engine, game, shown->files[i], &made->seen);
    if (examined != QV_OK) return examined;
  }
  made->characters = characters_list(&made->seen, game->system, &shown->character_count);
  shown->characters = made->characters;
  if (!made->characters) return engine_no_memory(engine);
  return write_zip(engine, shown->files, shown->file_count, made);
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
  return hand_over(made, status, result);
}

qv_status qv_pack_files(qv_engine *engine, const qv_file *list, size_t count, qv_package **result) {
  if (result) *result = NULL;
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  bool valid = list && count && result;
  for (size_t i = 0; valid && i < count; i++)
    valid = list[i].name && (list[i].data || !list[i].size);
  if (!valid)
    return engine_refuse(engine, QV_ERROR_USAGE,
                         "qv_pack_files needs named files and a place for its result");
  package *made = heap_alloc(&engine->services.system, sizeof *made);
  if (!made) return engine_no_memory(engine);
  return hand_over(made, write_zip(engine, list, count, made), result);
}

void qv_package_free(qv_package *shown) {
  package *made = (package *)shown;
  if (!made) return;
  manifest_free(&made->contents);
  free(made->zip);
  free(made->characters);
  free(made);
}
