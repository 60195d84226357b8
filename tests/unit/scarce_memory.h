// Makes a chosen allocation fail, and counts what is not freed. The linker's --wrap sends the
// engine's calls here (see tests/CMakeLists.txt), so the engine carries no code for this.
#pragma once

#include "base/arena.h"

#include <lua.h>

#include <sys/mman.h>

typedef enum memory_user { USER_SYSTEM, USER_POOLS, USER_LUA } memory_user;

static struct {
  memory_user user;
  uint64_t requests;    // of that user, so far
  uint64_t first, last; // the requests to refuse, counting from 1
  void *blocks[1024];   // from the system, and not yet freed
  size_t block_count;
  lua_Alloc lua_allocate;
  bool in_lua, lua_will_retry;
} scarce;

static bool refuses(memory_user user) {
  return user == scarce.user && ++scarce.requests >= scarce.first && scarce.requests <= scarce.last;
}

static void *track(void *block) {
  if (scarce.block_count == COUNT_OF(scarce.blocks)) __builtin_trap();
  if (block) scarce.blocks[scarce.block_count++] = block;
  return block;
}

static void untrack(const void *block) {
  for (size_t i = 0; i < scarce.block_count; i++)
    if (scarce.blocks[i] == block) scarce.blocks[i] = scarce.blocks[--scarce.block_count];
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,*-identifier-naming)
#define WRAP(type, name, ...)                                                                      \
  type __real_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
  return refuses(USER_SYSTEM) ? NULL : track(__real_malloc(size));
}

// A history copies hundreds of pages in one loop, so only some of those requests count.
WRAP(void *, calloc, size_t count, size_t size) {
  bool counts = count * size != ARENA_PAGE || scarce.block_count % 16 == 0;
  return counts && refuses(USER_SYSTEM) ? NULL : track(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size) {
  if (refuses(USER_SYSTEM)) return NULL;
  untrack(block);
  return track(__real_realloc(block, size));
}

WRAP(void, free, void *block) {
  untrack(block);
  __real_free(block);
}

WRAP(int, mprotect, void *start, size_t size, int access) {
  return refuses(USER_SYSTEM) ? -1 : __real_mprotect(start, size, access);
}

// With no limit to spare, the arena itself refuses what grows and allows what shrinks.
#define WRAP_ARENA(name, arguments, ...)                                                           \
  WRAP(void *, name, arena *a, __VA_ARGS__) {                                                      \
    size_t limit = arena_limit(a);                                                                 \
    if (refuses(scarce.in_lua ? USER_LUA : USER_POOLS)) arena_set_limit(a, 0);                     \
    void *result = __real_##name arguments;                                                        \
    arena_set_limit(a, limit);                                                                     \
    return result;                                                                                 \
  }

WRAP_ARENA(arena_alloc, (a, size), size_t size)
WRAP_ARENA(arena_alloc_zeroed, (a, size), size_t size)
WRAP_ARENA(arena_resize, (a, block, size), void *block, size_t size)
WRAP_ARENA(arena_resize_aligned, (a, block, size), void *block, size_t size)

// Lua asks again after collecting garbage, so a refusal has to last until then.
static void *allocate_for_lua(void *user, void *block, size_t old_size, size_t size) {
  uint64_t retried = scarce.lua_will_retry && size && scarce.user == USER_LUA;
  scarce.requests -= retried;
  scarce.in_lua = true;
  void *result = scarce.lua_allocate(user, block, old_size, size);
  scarce.in_lua = false;
  if (size) scarce.lua_will_retry = !result && !retried;
  return result;
}

WRAP(lua_State *, lua_newstate, lua_Alloc allocate, void *user) {
  scarce.lua_allocate = allocate;
  return __real_lua_newstate(allocate_for_lua, user);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,*-identifier-naming)
