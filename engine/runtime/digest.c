#include "runtime/digest.h"

#include "asset/key_map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// It allocates outside the arena, so that a game at its memory limit can be looked at.
typedef struct walk {
  lua_State *L;
  key_map reached; // of vm_value, by address; those not yet entered are at the end
  bool out_of_memory;
} walk;

static uint64_t mix(uint64_t digest, uint64_t value) {
  return XXH3_64bits_withSeed(&value, sizeof value, digest);
}

// Mixes in which value this is, and sees that what it holds gets its turn.
static uint64_t reach(walk *w, uint64_t digest, const vm_value *value) {
  int type = vm_type(value);
  if (type == LUA_TNIL) return mix(digest, 0);
  if (type == LUA_TBOOLEAN) return mix(digest, value->tag);
  uint64_t bits = type <= LUA_TNUMBER ? value->handle : (uintptr_t)value->pointer;
  if (type >= LUA_TTABLE && !key_map_find(&w->reached, bits)) {
    if (key_map_reserve(&w->reached))
      key_map_add(&w->reached, bits, value);
    else
      w->out_of_memory = true;
  }
  return mix(mix(digest, value->tag), bits);
}

static uint64_t reach_top(walk *w, uint64_t digest, lua_State *thread) {
  digest = reach(w, digest, vm_at(thread, -1));
  lua_pop(thread, 1);
  return digest;
}

// A sum, since the order of the keys changes as a table grows.
static uint64_t digest_table(walk *w, const vm_value *table) {
  uint64_t sum = lua_getmetatable(w->L, -1) ? reach_top(w, 0, w->L) : 0;
  vm_value key;
  for (uint32_t cursor = 0; vm_next_key(table, &cursor, &key);)
    sum += reach(w, reach(w, 0, &key), vm_entry(table, &key));
  return sum;
}

static uint64_t digest_function(walk *w) {
  uint64_t digest = 0;
  for (int i = 1; lua_getupvalue(w->L, -1, i); i++) digest = reach_top(w, digest, w->L);
  return digest;
}

static uint64_t digest_thread(walk *w, lua_State *thread) {
  w->out_of_memory |= !lua_checkstack(thread, 1);
  uint64_t digest = (uint64_t)lua_status(thread);
  for (int i = 1; i <= lua_gettop(thread); i++) digest = reach(w, digest, vm_at(thread, i));
  lua_Debug frame;
  for (int level = 0; !w->out_of_memory && lua_getstack(thread, level, &frame); level++) {
    lua_getinfo(thread, "fl", &frame);
    digest = reach_top(w, mix(digest, (uint64_t)frame.currentline), thread);
    // Temporaries may hold leftovers, but the state of a `for` loop has names.
    const char *name;
    for (int i = 1; (name = lua_getlocal(thread, &frame, i)); i++, lua_pop(thread, 1))
      if (!strstr(name, "temporary)")) digest = reach(w, digest, vm_at(thread, -1));
  }
  return digest;
}

static uint64_t digest_contents(walk *w, vm_value value) {
  lua_State *L = w->L;
  vm_push(L, &value);
  uint64_t digest;
  switch (vm_type(&value)) {
  case LUA_TTABLE: digest = digest_table(w, &value); break;
  case LUA_TFUNCTION: digest = digest_function(w); break;
  case LUA_TTHREAD: digest = digest_thread(w, lua_tothread(L, -1)); break;
  default: digest = XXH3_64bits(lua_touserdata(L, -1), lua_rawlen(L, -1));
  }
  lua_pop(L, 1);
  return mix(digest, (uintptr_t)value.pointer);
}

// Lua adds a metatable to the registry as it first builds a long string, which is no change.
static void build_a_long_string(lua_State *L) {
  luaL_Buffer text;
  luaL_buffinitsize(L, &text, LUAL_BUFFERSIZE + 1);
  luaL_pushresult(&text);
  lua_pop(L, 1);
}

static uint64_t digest_heap(lua_State *L) {
  reserve_stack(L, 4);
  build_a_long_string(L);
  walk w = {L, {.system = &services_of(L)->system, .record_size = sizeof(vm_value)}, false};
  // These count as entered: the job, the scratch lists of `pairs`, and the warnings given.
  lua_pushthread(L);
  reach_top(&w, 0, L);
  reach(&w, 0, vm_ref(L, script_of(L)->refs[REF_ORDER]));
  reach(&w, 0, vm_ref(L, script_of(L)->refs[REF_WARNED]));
  uint32_t next = w.reached.count;
  lua_pushvalue(L, LUA_REGISTRYINDEX);
  uint64_t sum = reach_top(&w, 0, L);
  for (; next < w.reached.count && !w.out_of_memory; next++)
    sum += digest_contents(&w, *(vm_value *)key_map_at(&w.reached, next));
  key_map_free(&w.reached);
  if (w.out_of_memory) fail_memory(L);
  return sum;
}

uint64_t digest_game(lua_State *L, qv_engine *engine) {
  const script *s = &engine->script;
  return digest_heap(L) + qv_hash(engine) + XXH3_64bits(s->world, sizeof *s->world) +
         XXH3_64bits(s->game, sizeof *s->game);
}
