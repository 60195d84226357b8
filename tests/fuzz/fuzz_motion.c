// A function that `motion` accepts leaves the same fields, or the same error, as with `update`
// and as in the interpreter. motion.lua turns the bytes into the function.
#include "fuzz.h"

#include "runtime/engine.h"

enum { TICKS = 4, LONGEST_FILE = 1 << 14 };

typedef struct outcome {
  qv_status status;
  char text[1 << 16]; // what was printed, then the error's first line
  size_t size;
} outcome;

static qv_engine *engine;
static qv_snapshot *fresh;
static outcome latest;

static void keep(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user;
  if (kind != QV_LOG_PRINT) return;
  REQUIRE(latest.size + length + 2 <= sizeof latest.text);
  memcpy(latest.text + latest.size, text, length);
  latest.size += length;
  latest.text[latest.size++] = '\n';
  latest.text[latest.size] = '\0';
}

static qv_file read_script(const char *name, const char *path, char *room) {
  FILE *file = fopen(path, "rb");
  REQUIRE(file);
  size_t size = fread(room, 1, LONGEST_FILE, file);
  fclose(file);
  REQUIRE(size < LONGEST_FILE);
  return (qv_file){name, room, size};
}

static void set_up(void) {
  static char room[2][LONGEST_FILE];
  qv_file files[] = {read_script("main.lua", QUIVER_SOURCE_DIR "/tests/fuzz/motion.lua", room[0]),
                     read_script("random_function.lua",
                                 QUIVER_SOURCE_DIR "/tests/lua/random_function.lua", room[1])};
  engine = qv_create(&(qv_desc){.log = keep});
  REQUIRE(engine && qv_load_memory(engine, files, COUNT_OF(files)) == QV_OK);
  fresh = qv_snapshot_save(engine);
  REQUIRE(fresh);
}

static void run_as(const char *key, const uint8_t *data, size_t size) {
  REQUIRE(qv_snapshot_restore(engine, fresh) == QV_OK);
  lua_State *L = engine->script.lua;
  lua_getglobal(L, "fuzz");
  lua_pushstring(L, key);
  lua_setfield(L, -2, "key");
  lua_pushlstring(L, (const char *)data, size);
  lua_setfield(L, -2, "bytes");
  lua_pop(L, 1);
  latest.status = QV_OK;
  latest.size = 0;
  latest.text[0] = '\0';
  for (int i = 0; i < TICKS && latest.status == QV_OK; i++) latest.status = qv_tick(engine);
  if (latest.status > QV_QUIT)
    keep(NULL, QV_LOG_PRINT, qv_error(engine), strcspn(qv_error(engine), "\n"));
}

// Only a function that was not refused runs as `update`, so none with a loop does.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static outcome compiled;
  if (!engine) set_up();
  run_as("motion", data, size);
  if (latest.status == QV_QUIT) return 0; // it is not Lua
  if (latest.status == QV_ERROR_SCRIPT && strstr(qv_error(engine), "; use update")) return 0;
  compiled = latest;
  static const char *const others[] = {"update", "interpreted"};
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    run_as(others[i], data, size);
    bool same = latest.status == compiled.status && latest.size == compiled.size &&
                memcmp(latest.text, compiled.text, latest.size) == 0;
    if (!same)
      fprintf(stderr, "as motion:\n%s\nas %s:\n%s\n", compiled.text, others[i], latest.text);
    REQUIRE(same);
  }
  return 0;
}
