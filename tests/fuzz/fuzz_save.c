// Any bytes are a table or a reason, and a table is written and read back as the same text.
#include "fuzz.h"

#include "runtime/engine.h"
#include "script/save/format.h"

static const char footer[] = "\n" SAVE_FOOTER "none";

typedef struct text {
  const char *bytes;
  size_t size;
} text;

static bool push_rewritten(lua_State *L, const char *bytes, size_t size) {
  error failure = {""};
  int top = lua_gettop(L);
  bool decoded = save_decode(L, bytes, size, &failure);
  REQUIRE(lua_gettop(L) == top + decoded);
  REQUIRE(decoded ? lua_istable(L, -1) : failure.text[0] != '\0');
  if (decoded) save_encode(L, top + 1);
  return decoded;
}

static int round_trip(lua_State *L) {
  const text *save = lua_touserdata(L, 1);
  if (!push_rewritten(L, save->bytes, save->size)) return 0;
  int first = lua_gettop(L);
  REQUIRE(push_rewritten(L, lua_tostring(L, first), lua_rawlen(L, first)));
  REQUIRE(lua_rawequal(L, first, -1));
  lua_settop(L, 0);
  return 0;
}

static void try_save(qv_engine *engine, text save) {
  qv_status status = script_run(&engine->script, round_trip, &save);
  if (status != QV_OK) fprintf(stderr, "%s\n", qv_error(engine));
  REQUIRE(status == QV_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static qv_engine *engine;
  static unsigned runs;
  if (!engine) engine = qv_create(NULL);
  REQUIRE(engine);
  try_save(engine, (text){(const char *)data, size});
  char *unchecked = exact_copy(data, size, sizeof footer - 1);
  memcpy(unchecked + size, footer, sizeof footer - 1);
  try_save(engine, (text){unchecked, size + sizeof footer - 1});
  free(unchecked);
  if (++runs % 256 == 0) lua_gc(engine->script.lua, LUA_GCCOLLECT);
  return 0;
}
