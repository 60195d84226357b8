// Setting up a Lua state in the arena, and calling into it safely.
#include "script/script.h"

#include "script/bindings.h"
#include "script/interrupt.h"
#include "script/library/key_order.h"
#include "script/report.h"

#include <stdatomic.h>
#include <string.h>

extern const qv_file prelude_files[];

// In order of dependence.
static const char *const prelude_order[] = {
    "sources.lua",      "require.lua",        "define.lua",       "difficulty.lua",
    "ties.lua",         "schedule.lua",       "task.lua",         "event.lua",
    "reload_graph.lua", "reload_pairing.lua", "reload_merge.lua", "reload.lua"};

// Serial numbers stand in for addresses, which differ from run to run. What on_draw makes is
// counted apart, so that drawing or not makes no difference to the rest.
static uint32_t next_serial(script *s) {
  return s->drawing ? ++s->last_draw_serial | 1U << 31 : ++s->state->last_serial & ~(1U << 31);
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
  script *s = user;
  arena *memory = s->world->memory;
  collector_count(&s->state->collector, block ? old_size : 0, size);
  if (size == 0) {
    arena_free(memory, block);
    return NULL;
  }
  bool is_new = !block;
  block = is_new ? arena_alloc(memory, size) : arena_resize(memory, block, size);
  s->refused_memory = !block;
  if (!block || !is_new) return block;
  // For a new object, Lua passes its type as the old size.
  if (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD)
    arena_set_tag(block, next_serial(s));
  return block;
}

void script_push_prelude(lua_State *L, const char *name) {
  script_push(L, REF_CORE);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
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

static void run_prelude(lua_State *L) {
  push_prelude_globals(L);
  for (size_t i = 0; i < COUNT_OF(prelude_order); i++) {
    const qv_file *file = prelude_files;
    while (strcmp(file->name, prelude_order[i]) != 0) file++;
    const char *name = lua_pushfstring(L, "=[engine] %s", file->name);
    if (luaL_loadbufferx(L, file->data, file->size, name, "t") != LUA_OK) lua_error(L);
    lua_pushvalue(L, -3);
    lua_setupvalue(L, -2, 1);
    script_push(L, REF_CORE);
    lua_call(L, 1, 0);
    lua_pop(L, 1);
  }
}

static int make_thread(lua_State *L) {
  lua_State *thread = lua_newthread(L);
  lua_setfield(L, LUA_REGISTRYINDEX, "thread");
  script_of(L)->state->thread = thread;
  return 0;
}

static int set_up(lua_State *L) {
  const qv_desc *desc = lua_touserdata(L, 1);
  script *s = script_of(L);
  for (int i = 0; i < REF_COUNT; i++) {
    lua_newtable(L);
    s->refs[i] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  script_push(L, REF_CORE);
  bind_standard_library(L);
  bind_pairs(L);
  bind_sort(L);
  bind_to_text(L);
  bind_interrupts(L);
  bind_bounded(L);
  bind_finalizers(L);
  bind_checks(L);
  bind_math(L);
  bind_modules(L);
  bind_game(L, desc);
  bind_camera(L);
  bind_types(L);
  bind_objects(L);
  bind_pool(L);
  bind_spawn(L);
  bind_collide(L);
  bind_queries(L);
  bind_ties(L);
  bind_save(L);
  bind_input(L);
  bind_audio(L);
  bind_draw(L);
  bind_motion(L);
  bind_reload(L);
  bind_host(L);
  run_prelude(L);
  serial_number_builtins(L);
  collector_start(L);
  return 0;
}

bool script_open(script *s, const qv_desc *desc) {
  s->scratch.system = s->system;
  if (!save_store_open(&s->saves, s->system, desc->save_folder)) return false;
  s->draw_random = random_seeded(~desc->seed);
  s->state = arena_alloc(s->world->memory, sizeof *s->state);
  if (!s->state) return false;
  *s->state = (script_state){.config = {.title = "Quiver", .background = 0x10131C, .time_limit = 5},
                             .seed = desc->seed};
  s->time_limit = s->state->config.time_limit;
  s->lua = lua_newstate(allocate, s);
  if (!s->lua) return false;
  *(script **)lua_getextraspace(s->lua) = s;
  lua_pushcfunction(s->lua, set_up);
  lua_pushlightuserdata(s->lua, (void *)desc);
  return lua_pcall(s->lua, 1, 0, 0) == LUA_OK;
}

// Jobs run on a coroutine, because a failed coroutine keeps its stack. That gives a file and line
// even for running out of memory, for which Lua calls no message handler.
static qv_status run_job(script *s, lua_CFunction job, void *argument) {
  s->failure.traced = NULL;
  atomic_store_explicit(&s->time_limit, s->state->config.time_limit, memory_order_relaxed);
  if (!s->state->thread) {
    lua_pushcfunction(s->lua, make_thread);
    if (lua_pcall(s->lua, 0, 0, 0) != LUA_OK) {
      lua_pop(s->lua, 1);
      strcpy(s->failure.text, "out of memory"); // NOLINT(*.strcpy): it fits
      return QV_ERROR_MEMORY;
    }
  }
  lua_State *L = s->state->thread;
  lua_pushcfunction(L, job);
  lua_pushlightuserdata(L, argument);
  int results, status = script_resume(s, L, NULL, 1, &results);
  s->drawing = s->declaring = s->clearing = false;
  s->updating = s->releasing = 0;
  if (status == LUA_OK) {
    lua_settop(L, 0);
    return QV_OK;
  }
  s->state->thread = NULL;
  return report_failure(s, L, status);
}

qv_status script_run(script *s, lua_CFunction job, void *argument) {
  host_settings_suspend(&s->host);
  s->in_job = true;
  qv_status status = run_job(s, job, argument);
  s->in_job = false;
  host_settings_restore(&s->host);
  return status;
}

void script_enter_host(script *s) {
  if (s->link.depth++ == 0 && s->in_job) host_settings_restore(&s->host);
}

void script_leave_host(script *s) {
  if (--s->link.depth == 0 && s->in_job) host_settings_suspend(&s->host);
}

void script_log(script *s, qv_log_kind kind, const char *text, size_t length) {
  error warning;
  if (kind != QV_LOG_PRINT) {
    copy_printable(warning.text, sizeof warning.text, text, length);
    text = warning.text;
    length = strlen(text);
  }
  script_enter_host(s);
  s->log(s->log_user, kind, text, length);
  script_leave_host(s);
}
