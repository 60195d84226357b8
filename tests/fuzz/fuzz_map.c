// Any bytes are a reason that names the file, or a level that can be used, changed and drawn.
#include "fuzz.h"

#include <quiver/quiver.h>

static const char GAME[] =
    "game.config { width = 64, height = 64, memory_limit = 1 << 25, time_limit = 25 }\n"
    "local map, json = require('quiver.map'), require('quiver.json')\n"
    "local is_json, value = pcall(json.decode, game.read('a.map'))\n"
    "if is_json and pcall(json.encode, value) then json.decode(json.encode(value)) end\n"
    "local layers = {}\n"
    "for at, layer in ipairs(map.load('a.map').layers) do layers[at] = layer.name end\n"
    "for at = #layers, 1, -1 do if layers[at]:find('\\0') then table.remove(layers, at) end end\n"
    "pool.define('hero', {})\n"
    "pool.define('rat', { radius = 1, speed = 200, walls = 'bounce',\n"
    "  homing = { target = 'hero', turn_rate = 9, around_walls = true } })\n"
    "function game.on_start()\n"
    "  map.use(map.load('a.map', { solid = layers }))\n"
    "  pool.get('hero', 9, 9) pool.get('rat', 1, 1)\n"
    "  for _, name in ipairs(layers) do pcall(map.set, name, 0, 0, 1) end\n"
    "  map.ray(-9, -9, 99, 99)\n"
    "end\n";

// Two pixels by two.
static const char IMAGE[70] = "BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x18";

static const char TILESET[] =
    "<tileset tilewidth='1' tileheight='1'><image source='a.png'/></tileset>";
static const char TEMPLATE[] =
    "<template><tileset firstgid='1' source='a.tsx'/><object gid='2' width='3'/></template>";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const qv_file game[] = {{"main.lua", GAME, sizeof GAME - 1},
                          {"a.png", IMAGE, sizeof IMAGE},
                          {"a.tsx", TILESET, sizeof TILESET - 1},
                          {"a.tx", TEMPLATE, sizeof TEMPLATE - 1},
                          {"a.map", data, size}};
  qv_engine *engine = qv_create(&(qv_desc){.never_reloads = true});
  qv_status status = qv_load_memory(engine, game, sizeof game / sizeof *game);
  for (int tick = 0; status == QV_OK && tick < 2; tick++) status = qv_tick(engine);
  if (status == QV_OK) status = qv_draw(engine, NULL);
  const char *reason = qv_error(engine);
  REQUIRE(status == QV_OK || strstr(reason, "map.load: a.") || strstr(reason, "out of memory") ||
          strstr(reason, "a frame has at most"));
  qv_destroy(engine);
  return 0;
}
