// What Quiver's Lua has that stock Lua lacks. lua.h includes this, in Lua and in the engine.
#pragma once

#include "base/maths.h"
#include "lua/value.h"

#include <stdbool.h>
#include <stdint.h>

// Lua's calls back into the engine. A state without them can only compile.
typedef struct vm_hooks {
  void (*poll)(lua_State *L); // when the countdown runs out; it sets the next, and may throw
  bool (*stack_is_low)(lua_State *L);
  void (*overflow)(lua_State *L);              // throws, when it is
  lua_CFunction finalize;                      // is called in place of a table's __gc
  uint64_t (*serial)(lua_State *L, int index); // is printed in place of an address
  void (*trace)(lua_State *failed);            // sees a wrapped coroutine before it is closed
  void (*reword)(lua_State *L);                // sees the same error with its new text
  // For reload.h.
  void (*keep_locals)(lua_State *L); // calls vm_keep_locals
  uint32_t (*moment)(lua_State *L);  // tells one run of a function from another; see trace.c
  void (*push_mover)(lua_State *L);  // see trace.c
} vm_hooks;

void vm_set_hooks(lua_State *L, const vm_hooks *hooks);

// Backward jumps, calls and steps of the library each take one from the countdown.
void vm_set_countdown(lua_State *L, int steps);
void vm_poll(lua_State *L);
// For work in C. It may throw.
void vm_spend(lua_State *L, size_t steps);

// lua_error with no message handler, for errors that leave a handler no time or stack to run in.
_Noreturn void vm_throw(lua_State *L);

// A light userdata of 64 bits. Any other value gives 0.
void vm_push_handle(lua_State *L, uint64_t bits);
uint64_t vm_to_handle(lua_State *L, int index);

// Shortcuts work on the interpreter's registers, with no frame. Each finishes its job or declines
// and changes nothing, so errors always come from the ordinary code. None may allocate through Lua.
enum { VM_DECLINE = -1 };

// Stands in for a C function, which is args[-1]. It returns its number of results, at most two.
// They may lie on top of the function and the first argument.
typedef int (*vm_shortcut)(lua_State *L, const vm_value *args, int count, vm_value *results);
void vm_add_shortcut(lua_State *L, lua_CFunction function, vm_shortcut run);

// For `handle.name`: two shortcuts, and the metamethods that they stand in for.
typedef struct vm_fields {
  bool (*read)(lua_State *L, uint64_t handle, const void *name, vm_value *to);
  bool (*write)(lua_State *L, uint64_t handle, const void *name, const vm_value *value);
} vm_fields;

void vm_set_handle_access(lua_State *L, vm_fields quick, lua_CFunction index,
                          lua_CFunction newindex);

// Calls call[0] with the `count` values after it, for no results. The stack must have room.
void vm_call(lua_State *L, const vm_value *call, int count);

// Starts fetching what resuming a thread will read. Stage 1 goes by what stage 0 fetched.
void vm_prefetch(const lua_State *thread, int stage);

// Calls `visit` with each string constant of the chunk on top of the stack.
typedef void vm_string_fn(void *user, const char *text, size_t length);
void vm_each_string(lua_State *L, vm_string_fn *visit, void *user);

// The rest is for edits.cmake.

enum { VM_SHORTCUT_BITS = 7, VM_SHORTCUTS = 1 << VM_SHORTCUT_BITS };

typedef struct vm_shortcut_entry {
  lua_CFunction function;
  vm_shortcut run;
} vm_shortcut_entry;

// The function's entry, or the empty one where it would go.
static inline vm_shortcut_entry *vm_find_shortcut(vm_shortcut_entry *all, lua_CFunction function) {
  uint32_t at = (uint32_t)(uintptr_t)function * 0x9E3779B1U >> (32 - VM_SHORTCUT_BITS);
  while (all[at].function != function && all[at].function) at = (at + 1) % VM_SHORTCUTS;
  return &all[at];
}

typedef struct vm_name {
  char text[24];
} vm_name;

vm_name vm_identity(lua_State *L, int index);

static inline double vm_one_nan(double x) { return isnan(x) ? NAN : x; }

// Windows' longjmp unwinds frame by frame, which makes a yield nine times as slow.
#ifdef _WIN32
typedef void *vm_jump[5];
#define luai_jmpbuf vm_jump
#define LUAI_THROW(L, c) __builtin_longjmp((c)->b, 1)
#define LUAI_TRY(L, c, a)                                                                          \
  if (__builtin_setjmp((c)->b) == 0) {                                                             \
    a                                                                                              \
  }
#endif

#ifdef LUA_CORE
#define vm_due(L) l_unlikely(--G(L)->countdown < 0)
#define vm_spend(L, steps)                                                                         \
  (l_unlikely((G(L)->countdown -= (int)(steps)) < 0) ? vm_poll(L) : (void)0)
// A few nested calls fit any stack, which spares the usual ones the question.
#define vm_stack_is_low(L)                                                                         \
  (l_unlikely(getCcalls(L) >= 8) && G(L)->hooks && G(L)->hooks->stack_is_low(L))
#define vm_check_depth(L) (vm_stack_is_low(L) ? G(L)->hooks->overflow(L) : (void)0)
#endif
