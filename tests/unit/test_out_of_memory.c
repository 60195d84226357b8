// Each allocation fails in turn, while a game is made, loaded, played, drawn, reloaded and rewound.
#include "live_game.h"
#include "scarce_memory.h"

// Lua makes thousands, so by default only some of those fail.
static uint64_t lua_stride(void) { return getenv("QUIVER_EVERY_ALLOCATION") ? 1 : 41; }

// With an argument, each step catches its failure and is tried again.
#define STEP                                                                                       \
  "local function step(fn, ...)\n"                                                                 \
  "  local ok, message = pcall(fn, ...)\n"                                                         \
  "  if ok then return message end\n"                                                              \
  "  if not game.args[1] or message ~= 'not enough memory' then error(message, 0) end\n"           \
  "  print('caught')\n"                                                                            \
  "  return fn(...)\n"                                                                             \
  "end\n"

static const char main_script[] = STEP
    "step(game.config, { id = 'scarce' })\n"
    "local tuning, ship = step(require, 'tuning')\n"
    "step(pool.define, 'ship', { sprite = 'ship.json', radius = 30, prewarm = 1, order = 'y',\n"
    "  animation = 'fly', animations = { land = { 1, 1, loop = false } }, flash = 0.5,\n"
    "  on_create = function() return {} end, on_dispose = function() end })\n"
    "step(pool.define, 'rock', { width = 8, height = 8, speed = 90, group = 'foe', max = 70,\n"
    "  overflow = 'recycle', fields = { hp = 2, name = 'rock' }, bounds = { view = 9 },\n"
    "  motion = function(o) o.hp, o.turn = o.hp + tuning.growth, 1 end,\n"
    "  on_release = function(o) event.emit('gone', o.hp) end })\n"
    "step(pool.define, 'shot', { radius = 2, length = 6, lifetime = 0.05, reuse = 'queue',\n"
    "  trail = { seconds = 0.1, collides = true }, order = 'age',\n"
    "  homing = { target = 'foe', turn_rate = 3 }, update = function(o) o.spin = 1 end })\n"
    "step(collide.on, 'shot', 'foe', function(_, rock) step(pool.release, rock) end)\n"
    "step(collide.on, 'ship', 'foe', function() step(audio.play, 'hit.wav') end, { every = 0.02 "
    "})\n"
    "step(collide.separate, 'rock')\n"
    "step(difficulty.define, { { at = 0, count = 40, interval = 0.01 } })\n"
    "step(input.bind, 'fire', 'space')\n"
    "function game.on_start()\n"
    "  ship = step(pool.get, 'ship', 50, 50)\n"
    "  step(pool.get, 'rock', { parent = ship, owner = ship, name = {}, alpha = 0.5 })\n"
    "  step(event.on, 'gone', function() end, ship)\n"
    "  step(task.every, 0.02, function(owner)\n"
    "    step(spawn.fan, 'shot', { count = 9, x = 40, y = 40, aim = owner, set = { z = 1 } })\n"
    "  end, ship)\n"
    "  step(task.start, function() while true do task.wait() end end)\n"
    "end\n"
    "function game.on_wave(count)\n"
    "  step(spawn.edge, 'rock', { count = count, x = 50, y = 50, radius = 25 })\n"
    "end\n"
    "function game.on_update()\n"
    "  step(function()\n"
    "    for o in collide.within('foe', 50, 50, 20) do o.target = collide.ray('foe', 0, 0, 99, 99) "
    "end\n"
    "    collide.nearest('foe', 0, 0)\n"
    "    if game.tick == 1 then save.read('slot') end\n"
    "    if game.tick == 2 then pool.trim('shot') end\n"
    "    if game.tick == 4 then save.write('slot', { 1, name = 'a' }) game.restart() end\n"
    "    for _, name in ipairs { 'ship', 'rock', 'shot' } do\n"
    "      local count = 0\n"
    "      for _ in pool.each(name) do count = count + 1 end\n"
    "      assert(count == pool.stats(name).active, 'the counts differ')\n"
    "    end\n"
    "  end)\n"
    "end\n"
    "function game.on_draw()\n"
    "  step(draw.text, 'a', 1, 1)\n"
    "  step(draw.sprite, 'spark.png', 1, 1, { z = 0 })\n"
    "  step(draw.circle, 5, 5, 5)\n"
    "  step(draw.text, 'a a', 1, 1, { width = 9, outline = 1 })\n"
    "  step(draw.panel, 'parts.xml#a', 0, 0, 9, 9)\n"
    "  step(draw.mesh, nil, { { 0, 0 }, { 9, 0 }, { 0, 9 } })\n"
    "  step(draw.layer, { shader = 'bloom.glsl' })\n"
    "end\n"
    "function game.on_quit()\n"
    "  for _, name in ipairs { 'ship', 'rock', 'shot' } do\n"
    "    step(pool.release_all, name)\n"
    "    step(pool.trim, name)\n"
    "    assert(pool.stats(name).capacity <= (name == 'ship' and 1 or 0), 'a slot was lost')\n"
    "  end\n"
    "end\n";

static const char ship_sheet[] =
    "{ \"frames\": { \"a\": { \"frame\": { \"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8 } } },"
    "  \"meta\": { \"image\": \"player.png\","
    "    \"frameTags\": [{ \"name\": \"fly\", \"from\": 0, \"to\": 0 }] } }";
static const char atlas[] = "<TextureAtlas imagePath='player.png'>"
                            "<SubTexture name='a' x='0' y='0' width='8' height='8'/>"
                            "</TextureAtlas>";

static const char map_script[] =
    STEP "local map, json = step(require, 'quiver.map'), step(require, 'quiver.json')\n"
         "local room = step(map.load, 'room.tmx', { solid = { 'Walls', 'Shapes' } })\n"
         "step(json.encode, step(json.decode, step(game.read, 'ship.json')))\n"
         "step(pool.define, 'crate', { width = 4, height = 4 })\n"
         "step(pool.define, 'rat', { radius = 2, speed = 900, walls = 'bounce',\n"
         "  homing = { target = 'crate', turn_rate = 9, around_walls = true },\n"
         "  on_wall = function() step(map.set, 'Walls', 1, 0, 1) end })\n"
         "step(collide.solid, 'crate')\n"
         "step(collide.on, 'rat', 'crate', function() step(map.ray, 0, 0, 9, 9) end)\n"
         "function game.on_start()\n"
         "  step(map.use, room)\n"
         "  step(pool.get, 'crate', 20, 12)\n"
         "  step(spawn.ring, 'rat', { count = 5, x = 12, y = 12 })\n"
         "end\n";

static const char scene_script[] =
    STEP "game.config { id = 'scarce' }\n"
         "local scene, ui = step(require, 'quiver.scene'), step(require, 'quiver.ui')\n"
         "step(pool.define, 'dot', { prewarm = 2, trail = { seconds = 0.1 } })\n"
         "step(draw.measure, 'a', { font = 'pixel.ttf' })\n"
         "scene.define('play', { enter = function()\n"
         "  task.start(function(o, x)\n"
         "    event.on('a', print, task.current())\n"
         "    task.after(1, print, task.current())\n"
         "    require('quiver.tween').to(o, 0.02, { x = x }, { wait = true })\n"
         "  end, pool.get('dot', { alpha = 0.5 }), game.date().day // 99)\n"
         "  step(pool.freeze, step(pool.get, 'dot', { z = 1 }), true)\n"
         "end, update = function() if game.tick == 1 then scene.push('options') end end })\n"
         "scene.define('options', { menu = ui.options(), enter = function()\n"
         "  step(save.delete, step(save.list)[1] or 'slot')\n"
         "  task.after(0.02, function() game.restart { seed = 1 } end)\n"
         "end })\n"
         "scene.go('play')\n";

static const char room[] =
    "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>"
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='player.png'/></tileset>"
    "<layer name='Walls'><data encoding='csv'>1,0,1,1,0,0</data></layer>"
    "<objectgroup name='Shapes'><object x='0' y='16' width='24' height='4'/></objectgroup></map>";

typedef struct trial {
  live_game *game;
  qv_engine *engine;
  qv_history *history;
  qv_snapshot *snapshot;
  uint64_t snapshot_hash;
} trial;

static bool went_well(const trial *t, qv_status status) {
  if (status == QV_OK) return true;
  const char *message = qv_error(t->engine);
  if (status != QV_ERROR_MEMORY || !scarce.first || scarce.requests < scarce.first ||
      !strstr(message, "memory"))
    fail_msg("request %d gave status %d: %s", (int)scarce.first, status, message);
  return false;
}

static bool play_ticks(const trial *t, int count) {
  const qv_draw_desc everything = {.features = QV_FEATURE_STRIPS | QV_FEATURE_LAYERS};
  bool well = true;
  while (well && count--) {
    well = went_well(t, qv_tick(t->engine)) && went_well(t, qv_draw(t->engine, &everything));
    if (well && t->history) went_well(t, qv_history_push(t->history));
  }
  return well;
}

// A failed snapshot, push or reload does not end the game.
static bool play(trial *t) {
  write_script(t->game, "tuning.lua", "return { growth = 1 }");
  if (!went_well(t, qv_load(t->engine, t->game->folder)) || !play_ticks(t, 1)) return false;
  t->snapshot = qv_snapshot_save(t->engine);
  t->snapshot_hash = qv_hash(t->engine);
  t->history = qv_history_create(t->engine, 0);
  if (!play_ticks(t, 2)) return false;
  write_script(t->game, "tuning.lua", "return { growth = 2 }");
  uint64_t before = qv_hash(t->engine);
  if (!went_well(t, qv_reload(t->engine))) assert_int_equal(qv_hash(t->engine), before);
  return play_ticks(t, 2) && went_well(t, qv_finish(t->engine));
}

// Once there is memory again, a failed game goes on from its snapshot.
static void recover(trial *t) {
  scarce.last = 0;
  assert_int_equal(qv_snapshot_restore(t->engine, t->snapshot), QV_OK);
  assert_int_equal(qv_hash(t->engine), t->snapshot_hash);
  if (!play_ticks(t, 1)) fail_msg("request %d: %s", (int)scarce.first, qv_error(t->engine));
}

static bool discard(void *user, uint64_t offset, const void *bytes, size_t size, uint64_t total) {
  (void)user, (void)offset, (void)bytes, (void)size, (void)total;
  return true;
}

// Returns whether the game reached its end.
static bool run_trial(live_game *g, bool catching) {
  size_t blocks = scarce.block_count;
  trial t = {.game = g};
  g->output[0] = '\0';
  t.engine = qv_create(&(qv_desc){.args = (const char *[]){"catch"},
                                  .arg_count = catching,
                                  .log = keep_line,
                                  .user = g,
                                  .save_folder = g->folder,
                                  .record = discard});
  bool finished = t.engine && play(&t);
  if (!finished && t.snapshot) recover(&t);
  qv_history_destroy(t.history);
  qv_snapshot_free(t.snapshot);
  qv_destroy(t.engine);
  if (scarce.block_count != blocks) fail_msg("request %d leaks", (int)scarce.first);
  return finished;
}

static void refuse(uint64_t first, uint64_t last) {
  scarce.requests = 0;
  scarce.lua_will_retry = false;
  scarce.first = first;
  scarce.last = last;
}

static void fail_each(live_game *g, const char *script, memory_user user, uint64_t stride) {
  write_script(g, "main.lua", script);
  write_script(g, "room.tmx", room);
  write_script(g, "ship.json", ship_sheet);
  write_script(g, "parts.xml", atlas);
  copy_image(g);
  scarce.user = user;
  refuse(0, 0);
  assert_true(run_trial(g, true));
  uint64_t requests = scarce.requests;
  int failed = 0, played_on = 0;
  for (uint64_t request = 1; request <= requests; request += stride) {
    refuse(request, request);
    bool finished = run_trial(g, true);
    if (strstr(g->output, "caught")) { // otherwise a game that catches nothing would run the same
      played_on += finished;
      refuse(request, request);
      finished = run_trial(g, false);
    }
    failed += !finished;
    refuse(request, UINT64_MAX);
    run_trial(g, true);
  }
  refuse(0, 0);
  print_message("%d requests: %d ended the game, and %d were caught\n", (int)requests, failed,
                played_on);
  assert_true(failed > 0 && played_on > 0);
}

static void fail_each_in_all(live_game *g, memory_user user, uint64_t stride) {
  fail_each(g, main_script, user, stride);
  fail_each(g, map_script, user, stride);
  fail_each(g, scene_script, user, stride == 1 ? 1 : 5 * stride); // its modules make many tables
}

static void the_system_refuses(void **state) { fail_each_in_all(*state, USER_SYSTEM, 1); }
static void the_arena_refuses_the_pools(void **state) { fail_each_in_all(*state, USER_POOLS, 1); }
static void the_arena_refuses_lua(void **state) {
  fail_each_in_all(*state, USER_LUA, lua_stride());
}

// Runs one tick with each of Lua's requests refused in turn.
static void fail_each_in_a_tick(live_game *g, const char *script) {
  start_with(g, script);
  qv_snapshot *before = qv_snapshot_save(g->engine);
  scarce.user = USER_LUA;
  for (uint64_t request = 1; request == 1 || scarce.requests >= scarce.first; request++) {
    expect_ok(g, qv_snapshot_restore(g->engine, before));
    refuse(request, request);
    went_well(&(trial){.engine = g->engine}, qv_tick(g->engine));
  }
  refuse(0, 0);
  qv_snapshot_free(before);
}

static void a_require_that_ran_short_can_be_tried_again(void **state) {
  write_script(*state, "late.lua", "return 7");
  fail_each_in_a_tick(*state, "function game.on_update()\n"
                              "  pcall(require, 'late')\n"
                              "  assert(require('late') == 7)\n"
                              "end");
}

static void a_stack_that_cannot_grow_has_not_overflowed(void **state) {
  fail_each_in_a_tick(*state, "local function define() pool.define('a', { radius = 1 }) end\n"
                              "function game.on_update() task.start(define) end");
}

static void a_subscription_that_ran_short_is_not_half_made(void **state) {
  fail_each_in_a_tick(
      *state, "pool.define('a', {})\n"
              "function game.on_update()\n"
              "  local owner, heard = pool.get('a'), 0\n"
              "  event.on('e', function() heard = heard + 100 end)\n"
              "  for _ = 1, 5 do\n"
              "    local function count() heard = heard + 1 end\n"
              "    if not pcall(event.on, 'e', count, owner) then event.on('e', count, owner) end\n"
              "  end\n"
              "  event.emit('e')\n"
              "  pool.release(owner)\n"
              "  event.emit('e')\n"
              "  assert(heard == 205, heard)\n"
              "end");
}

static void a_task_that_ran_short_is_not_half_made(void **state) {
  fail_each_in_a_tick(
      *state, "pool.define('a', {})\n"
              "local function idle() task.wait(1) end\n"
              "function game.on_update()\n"
              "  local owner, owned, others = pool.get('a'), {}, {}\n"
              "  task.start(function()\n"
              "    for i = 1, 5 do\n"
              "      local ok, id = pcall(task.every, 9 - i, idle, owner)\n"
              "      owned[i], others[i] = ok and id, task.after(i, idle)\n"
              "      pcall(task.start, idle, owner)\n"
              "    end\n"
              "    task.wait()\n"
              "  end)\n"
              "  pool.release(owner)\n"
              "  for i = 1, 5 do\n"
              "    assert(not (owned[i] and task.cancel(owned[i])) and task.cancel(others[i]))\n"
              "  end\n"
              "end");
}

static qv_status read_dots(qv_engine *engine) {
  const char *const fields[] = {"x", "a_name_that_is_too_long_for_lua_to_keep_just_one_copy"};
  double values[2];
  return qv_object_read_all(engine, "dot", fields, 2, values, NULL, 1, &(size_t){0});
}

static bool read_save(void *user, const char *game, const char *name, const void **bytes,
                      size_t *size) {
  (void)user, (void)game, (void)name;
  *size = strlen(*bytes = "quiver save 1\n{\n7,\n}\nchecksum none\n");
  return true;
}

// Whatever a reset or a read runs short of, the next reset starts the game properly.
static void a_reset_that_ran_short_can_be_tried_again(void **state) {
  live_game *g = *state;
  write_script(g, "main.lua",
               "game.config { id = 'scarce' }\n"
               "pool.define('dot', { x = save.read('slot')[1],\n"
               "  fields = { a_name_that_is_too_long_for_lua_to_keep_just_one_copy = 1 } })\n"
               "function game.on_start() pool.get('dot') end");
  const qv_desc desc = {.seed = 2, .saves = &(qv_saves){.read = read_save}};
  for (scarce.user = USER_SYSTEM; scarce.user <= USER_LUA; scarce.user++) {
    int failed = 0;
    bool reached = true;
    for (uint64_t request = 1; reached; request += scarce.user == USER_LUA ? lua_stride() : 1) {
      size_t blocks = scarce.block_count;
      trial t = {.engine = qv_create(&desc)};
      assert_int_equal(qv_load(t.engine, g->folder), QV_OK);
      uint64_t hash = qv_hash(t.engine);
      refuse(request, request);
      if (went_well(&t, qv_reset(t.engine, 1))) {
        went_well(&t, read_dots(t.engine));
      } else {
        failed++;
        assert_int_equal(qv_tick(t.engine), QV_ERROR_MEMORY);
      }
      reached = scarce.requests >= request;
      refuse(0, 0);
      assert_int_equal(qv_reset(t.engine, 2), QV_OK);
      assert_int_equal(qv_hash(t.engine), hash);
      qv_destroy(t.engine);
      assert_int_equal(scarce.block_count, blocks);
    }
    assert_true(failed > 0);
  }
}

// The tools that a host runs between ticks, and the mixer. Returns whether all went well.
static bool use_tools(const trial *t) {
  qv_object dot;
  qv_mixer *mixer = qv_mixer_create(8000);
  bool well = mixer && qv_mixer_play(mixer, t->engine);
  if (mixer && !well) assert_non_null(strstr(qv_mixer_error(mixer), "memory"));
  if (mixer) qv_mixer_render(mixer, (float[16]){0}, 8);
  qv_mixer_destroy(mixer);
  if (!went_well(t, qv_object_list(t->engine, "dot", &dot, 1, &(size_t){0}))) return false;
  qv_object_name(t->engine, dot, (char[9]){0}, 9);
  qv_object_fields(t->engine, dot, &(qv_field_text){0}, 1);
  qv_object_tasks(t->engine, dot, &(qv_task_info){0}, 1);
  return went_well(t, qv_eval(t->engine, "spawn.ring('dot', { count = 99 })", NULL, NULL)) &&
         went_well(t, qv_test_load(t->engine, "test.lua")) &&
         went_well(t, qv_test_run(t->engine, 0, 9, true)) && well;
}

static void the_tools_say_when_they_ran_short(void **state) {
  live_game *g = *state;
  write_script(g, "test.lua",
               "require('quiver.test')('a', function(t) t.hold('d') t.ticks(1) end)");
  start_with(g, "local stream = require('quiver.random').new(1)\n"
                "pool.define('dot', { fields = { bag = false } })\n"
                "function game.on_start()\n"
                "  task.after(9, print, pool.get('dot', { bag = { 1 } }))\n"
                "  audio.play('hit.wav', { loop = true })\n"
                "end\n"
                "function game.on_update() game.report { roll = stream:random() } end");
  qv_snapshot *before = qv_snapshot_save(g->engine);
  const trial t = {.engine = g->engine};
  for (scarce.user = USER_SYSTEM; scarce.user <= USER_LUA; scarce.user++) {
    int failed = 0;
    bool reached = true;
    for (uint64_t request = 1; reached; request += scarce.user == USER_LUA ? lua_stride() : 1) {
      g->output[0] = '\0';
      refuse(request, request);
      failed += !use_tools(&t);
      reached = scarce.requests >= request;
      refuse(0, 0);
      expect_ok(g, qv_snapshot_restore(g->engine, before));
    }
    assert_true(failed > 0 && use_tools(&t));
    expect_ok(g, qv_snapshot_restore(g->engine, before));
  }
  qv_snapshot_free(before);
}

// A whole game, with its map, sheets and menus, is loaded and played for a few ticks.
static void crypt_says_when_it_ran_short(void **state) {
  const qv_desc desc = {.seed = 1,
                        .args = (const char *[]){"--bot"},
                        .arg_count = 1,
                        .saves = &(qv_saves){0},
                        .never_reloads = true};
  (void)state;
  for (scarce.user = USER_SYSTEM; scarce.user <= USER_LUA; scarce.user++) {
    int failed = 0;
    bool reached = true;
    for (uint64_t request = 1; reached; request += scarce.user == USER_LUA ? 9 * lua_stride() : 1) {
      size_t blocks = scarce.block_count;
      refuse(request, request);
      const trial t = {.engine = qv_create(&desc)};
      failed += !t.engine ||
                !went_well(&t, qv_load(t.engine, QUIVER_SOURCE_DIR "/scripts/crypt")) ||
                !play_ticks(&t, 3);
      reached = scarce.requests >= request;
      qv_destroy(t.engine);
      refuse(0, 0);
      assert_int_equal(scarce.block_count, blocks);
    }
    assert_true(failed > 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {LIVE_TEST(the_system_refuses),
                                     LIVE_TEST(the_arena_refuses_the_pools),
                                     LIVE_TEST(the_arena_refuses_lua),
                                     LIVE_TEST(a_require_that_ran_short_can_be_tried_again),
                                     LIVE_TEST(a_stack_that_cannot_grow_has_not_overflowed),
                                     LIVE_TEST(a_subscription_that_ran_short_is_not_half_made),
                                     LIVE_TEST(a_task_that_ran_short_is_not_half_made),
                                     LIVE_TEST(a_reset_that_ran_short_can_be_tried_again),
                                     LIVE_TEST(the_tools_say_when_they_ran_short),
                                     LIVE_TEST(crypt_says_when_it_ran_short)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
