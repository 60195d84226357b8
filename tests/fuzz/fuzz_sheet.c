// Any bytes are a reason or a sheet, and a sheet's cells can be played and drawn.
#include "fuzz.h"

#include <quiver/quiver.h>

static const char GAME[] =
    "local sheet = game.read('a.xml'):find('^<') and 'a.xml' or 'a.json'\n"
    "pool.define('a', { sprite = sheet, scale = 0.3, on_animation_end = pool.release })\n"
    "function game.on_start()\n"
    "  pool.get('a')\n"
    "  pcall(pool.get, 'a', { animation = 'go', flash = 0.5 })\n"
    "  pcall(pool.get, 'a', { sprite = sheet .. '#p' })\n"
    "end\n";

// Two pixels by two.
static const char IMAGE[70] = "BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x18";

// A part may claim a size of thousands of pixels, which is valid but slow.
static bool has_long_number(const uint8_t *data, size_t size) {
  for (size_t i = 0, digits = 0; i < size; i++) {
    digits = data[i] >= '0' && data[i] <= '9' ? digits + 1 : 0;
    if (digits > 2 || (digits && i + 1 < size && (data[i + 1] | ' ') == 'e')) return true;
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const qv_file game[] = {{"main.lua", GAME, sizeof GAME - 1},
                          {"a.png", IMAGE, sizeof IMAGE},
                          {"a.json", data, size},
                          {"a.xml", data, size}};
  qv_engine *engine = qv_create(&(qv_desc){.never_reloads = true});
  qv_status status = qv_load_memory(engine, game, sizeof game / sizeof *game);
  REQUIRE(status == QV_OK || (status == QV_ERROR_SCRIPT && strstr(qv_error(engine), "a.")));
  for (int tick = 0; status == QV_OK && tick < 3; tick++) {
    REQUIRE(qv_tick(engine) == QV_OK);
    REQUIRE(has_long_number(data, size) || qv_draw(engine, NULL) == QV_OK);
  }
  qv_destroy(engine);
  return 0;
}
