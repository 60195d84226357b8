// The `save` module.
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"
#include "script/report.h"
#include "script/save/format.h"

#include <string.h>

static const char *check_save_name(lua_State *L, const char *what) {
  const char *name = check_name(L, 1, what);
  if (!is_plain_file_name(name) || strlen(name) > SAVE_MAX_NAME)
    fail_expected(L, 1, what, "a plain file name of at most 64 bytes, such as 'slot1'");
  return name;
}

static const char *check_game_id(lua_State *L, const char *function) {
  const char *id = script_of(L)->game->config.id;
  if (!id[0])
    script_fail(L, "%s: the game needs an id; first call game.config { id = \"my-game\" }",
                function);
  return id;
}

// Returns nil and a message, and warns as well, since few games look at the message. Only the
// warning names the folder: what a script sees must not depend on where that is.
static int refuse(lua_State *L, const char *verb, const char *name, const error *failure) {
  script *s = script_of(L);
  lua_pushnil(L);
  const char *message = lua_pushfstring(L, "cannot %s save '%s': %s", verb, name, failure->text);
  const char *root = s->services->saves.root;
  const char *path =
      root ? lua_pushfstring(L, " (%s/%s/%s.save)", root, s->game->config.id, name) : "";
  report_warning(L, report_push_place(L), lua_pushfstring(L, "%s%s", message, path));
  lua_pop(L, root ? 3 : 2);
  return 2;
}

static int save_write(lua_State *L) {
  check_playing(L, "save.write");
  const char *name = check_save_name(L, "save.write: the name");
  check_table(L, 2, "save.write: the data");
  const char *id = check_game_id(L, "save.write");
  save_encode(L, 2);
  size_t size;
  const char *text = lua_tolstring(L, -1, &size);
  error failure;
  if (!save_store_write(&services_of(L)->saves, id, name, text, size, &failure))
    return refuse(L, "write", name, &failure);
  lua_pushboolean(L, true);
  return 1;
}

// A replay records each answer, so frames, of which there may be any number, must not ask.
static void check_may_read(lua_State *L, const char *function) {
  if (script_of(L)->now.drawing)
    script_fail(L, "%s cannot run in on_draw; call it earlier, and keep the result", function);
  check_not_drawing(L, function);
}

static int save_read(lua_State *L) {
  check_may_read(L, "save.read");
  const char *name = check_save_name(L, "save.read: the name");
  const char *id = check_game_id(L, "save.read");
  save_store *saves = &services_of(L)->saves;
  size_t size = 0;
  error failure;
  asset_status status = save_store_read(saves, id, name, &size, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status == ASSET_MISSING) {
    lua_pushnil(L);
    return 1;
  }
  if (status != ASSET_OK) return refuse(L, "read", name, &failure);
  return save_decode(L, saves->bytes.data, size, &failure) ? 1 : refuse(L, "read", name, &failure);
}

// Pushes why it failed, or "".
static int ask_to_delete(lua_State *L) {
  error failure = {""};
  save_store_delete(&services_of(L)->saves, script_of(L)->game->config.id, lua_tostring(L, 1),
                    &failure);
  lua_pushstring(L, failure.text);
  return 1;
}

static int save_delete(lua_State *L) {
  check_playing(L, "save.delete");
  const char *name = check_save_name(L, "save.delete: the name");
  check_game_id(L, "save.delete");
  error failure;
  error_set(&failure, "%s",
            outside_ask(L, lua_pushfstring(L, "delete %s", name), ask_to_delete, ""));
  if (*failure.text) return refuse(L, "delete", name, &failure);
  lua_pushboolean(L, true);
  return 1;
}

static int ask_for_names(lua_State *L) {
  save_store *saves = &services_of(L)->saves;
  size_t size;
  if (!save_store_list(saves, script_of(L)->game->config.id, &size)) fail_memory(L);
  lua_pushlstring(L, saves->bytes.data, size);
  return 1;
}

static int save_list(lua_State *L) {
  check_may_read(L, "save.list");
  check_game_id(L, "save.list");
  const char *names = outside_ask(L, "saves", ask_for_names, "");
  lua_newtable(L);
  uint32_t count = 0;
  for (const char *end; (end = strchr(names, '\n')); names = end + 1) {
    lua_pushlstring(L, names, (size_t)(end - names));
    lua_rawseti(L, -2, ++count);
  }
  if (count) keys_sort(L, lua_gettop(L), count);
  return 1;
}

static const luaL_Reg functions[] = {{"write", save_write},
                                     {"read", save_read},
                                     {"delete", save_delete},
                                     {"list", save_list},
                                     {NULL, NULL}};

const module save_module = {"save", .functions = functions};
