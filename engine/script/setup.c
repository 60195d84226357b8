// Setting up a Lua state in the arena, with every module in it.
#include "script/library/key_order.h"
#include "script/module.h"
#include "script/report.h"

// Modules open and hear of events in this order. The pools come before the rest of the game,
// because releasing their objects runs hooks that can change it.
// clang-format off
#define C_MODULES(M)                                                                            \
  M(standard) M(pairs) M(sort) M(finalizers) M(math) M(prelude) M(sources) M(objects) M(pool)   \
  M(types) M(spawn) M(collide) M(queries) M(game) M(camera) M(save) M(input) M(audio) M(draw)   \
  M(layer) M(task) M(motion) M(json) M(xml) M(map) M(map_files) M(reload) M(packed_data) M(host) \
  M(window) M(date) M(report)
// clang-format on

// Files of prelude/, which come after those. One that has state returns its quiver.Module.
static const char *const lua_modules[] = {"basics", "sources", "require", "define", "difficulty",
                                          "event",  "maps",    "plugins", "reload"};

#define DECLARE(name) extern const module name##_module;
#define ADDRESS(name) &name##_module,
C_MODULES(DECLARE)
static const module *const c_modules[] = {C_MODULES(ADDRESS)};

// Making a block this large can take as long as many steps of the countdown.
enum { LARGE_BLOCK = 1 << 16 };

// Serial numbers stand in for addresses, which differ from run to run. What on_draw makes is
// counted apart, so that drawing or not makes no difference to the rest.
static uint32_t next_serial(script *s) {
  return s->now.drawing ? ++s->last_draw_serial | 1U << 31 : ++s->state->last_serial & ~(1U << 31);
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
  script *s = user;
  arena *memory = s->world->memory;
  collector_count(&s->state->collector, block ? old_size : 0, size);
  if (size == 0) {
    arena_free(memory, block);
    return NULL;
  }
  if (size >= LARGE_BLOCK) vm_set_countdown(s->lua, 0);
  bool is_new = !block;
  block = is_new ? arena_alloc(memory, size) : arena_resize(memory, block, size);
  s->refused_memory = !block;
  if (!block || !is_new) return block;
  // For a new object, Lua passes its type as the old size.
  if (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD)
    arena_set_tag(block, next_serial(s));
  return block;
}

static void push_copy(lua_State *L, int table) {
  table = lua_absindex(L, table);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
}

// The prelude has its own copy of the standard library, which a game is free to change.
static void push_prelude_globals(lua_State *L) {
  static const char *const libraries[] = {"coroutine", "math", "string", "table"};
  lua_pushglobaltable(L);
  push_copy(L, -1);
  for (size_t i = 0; i < COUNT_OF(libraries); i++) {
    lua_getfield(L, -1, libraries[i]);
    push_copy(L, -1);
    lua_setfield(L, -3, libraries[i]);
    lua_pop(L, 1);
  }
  lua_remove(L, -2);
}

// Pops a module's description, or nil, into core.modules.
static void add_description(lua_State *L) {
  script_push_prelude(L, "modules");
  lua_insert(L, -2);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

// The core table is on top of the stack.
static void open_c_module(lua_State *L, const module *m) {
  if (m->state_size) {
    memset(lua_newuserdatauv(L, m->state_size, 0), 0, m->state_size);
    lua_rawsetp(L, LUA_REGISTRYINDEX, m);
  }
  if (m->core) luaL_setfuncs(L, m->core, 0);
  if (m->global) {
    lua_pushglobaltable(L);
    luaL_getsubtable(L, -1, m->global);
    if (m->functions) luaL_setfuncs(L, m->functions, 0);
    if (m->metamethods) bind_metatable(L, m->metamethods);
    for (const shortcut *each = m->shortcuts; each && each->name; each++, lua_pop(L, 1)) {
      lua_getfield(L, -1, each->name);
      vm_add_shortcut(L, lua_tocfunction(L, -1), each->run);
    }
    lua_pop(L, 2);
  }
  if (m->open) m->open(L);
  if (!m->events) return;
  lua_newtable(L);
  luaL_setfuncs(L, m->events, 0);
  add_description(L);
}

// The prelude's globals are on top of the stack.
static void open_lua_module(lua_State *L, const char *name) {
  push_embedded_chunk(L, lua_pushfstring(L, "prelude/%s.lua", name));
  lua_pushvalue(L, -3);
  lua_setupvalue(L, -2, 1);
  script_push(L, REF_CORE);
  lua_call(L, 1, 1);
  add_description(L);
  lua_pop(L, 1);
}

static int set_up(lua_State *L) {
  const qv_desc *desc = lua_touserdata(L, 1);
  for (int i = 0; i < REF_COUNT; i++) {
    lua_newtable(L);
    script_of(L)->refs[i] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  script_push(L, REF_CORE);
  lua_newtable(L);
  lua_setfield(L, -2, "modules");
  for (size_t i = 0; i < COUNT_OF(c_modules); i++) open_c_module(L, c_modules[i]);
  script_push(L, REF_GAME);
  lua_createtable(L, desc->arg_count, 0);
  for (int i = 0; i < desc->arg_count; i++) {
    lua_pushstring(L, desc->args[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "args");
  push_prelude_globals(L);
  for (size_t i = 0; i < COUNT_OF(lua_modules); i++) open_lua_module(L, lua_modules[i]);
  serial_number_builtins(L);
  collector_start(L);
  return 0;
}

static uint64_t serial_of(lua_State *L, int index) { return key_rank_of(L, index).value; }

bool script_open(script *s, services *borrowed, const qv_desc *desc) {
  static const vm_hooks hooks = {
      script_poll,  script_stack_is_low, script_overflow,    finalizers_defer, serial_of,
      report_trace, report_reworded,     reload_keep_locals, reload_moment,    reload_push_mover};
  *s = (script){.services = borrowed,
                .world = borrowed->world,
                .game = borrowed->game,
                .state = arena_alloc_zeroed(borrowed->memory, sizeof *s->state),
                .never_reloads = desc->never_reloads,
                .draw_random = random_seeded(~desc->seed)};
  s->lua = s->state ? lua_newstate(allocate, s) : NULL;
  if (!s->lua) return false;
  *(script **)lua_getextraspace(s->lua) = s;
  vm_set_hooks(s->lua, &hooks);
  lua_pushcfunction(s->lua, set_up);
  lua_pushlightuserdata(s->lua, (void *)desc);
  return lua_pcall(s->lua, 1, 0, 0) == LUA_OK;
}
