// What hot reload needs of Lua's internals. The policy is in script/reload/.
#pragma once

#include <lua.h>

// For edits.cmake.

struct LexState;
struct TString;

// The bits of Proto.traced. While any is set, a call of that function goes through vm_trace.
enum { VM_COUNTS_RUNS = 1, VM_OUTDATED = 2 };
// A bit of CallInfo.callstatus: the call is looking for a place to move to newer code.
enum { VM_MOVING = 1 << 14 };

// Returns whether to trace the next instruction too, or -1 if the call is now in other code.
int vm_trace(lua_State *L, const uint32_t *pc);
void vm_tell(struct LexState *parser, const char *event, struct TString *name, int number);
void vm_tell_token(struct LexState *parser);

#define vm_note(ls, event, name, number)                                                           \
  (G((ls)->L)->outlining ? vm_tell(ls, event, name, number) : (void)0)

// For the engine.

#define VM_ANY_MOMENT UINT32_MAX

// Compiles as luaL_loadbuffer does, and calls the function at index 1 with each step of the parser:
// (event, pc, line, name or token, number).
int vm_outline(lua_State *L, const char *text, size_t size, const char *name);

// Makes a chunk reloadable: each function in it remembers the text and its own number, in the
// order of writing from 1, and the top level keeps its locals as it ends.
void vm_mark_chunk(lua_State *L, int chunk, int text);
void vm_keep_locals(lua_State *L);
// Pushes a function whose upvalues are the locals that the chunk kept, or nil.
void vm_push_kept_locals(lua_State *L, int chunk);

// Pushes the text of a reloadable function and returns its number. For any other: nil and 0.
int vm_push_origin(lua_State *L, int function);

// Pushes a new closure, with upvalues of its own, of that function of the chunk.
void vm_push_closure(lua_State *L, int chunk, int number);

// The chunk differs from `old_text` only in comments and spacing. What was compiled from that
// takes the chunk's text and lines.
void vm_renumber_lines(lua_State *L, int chunk, int old_text);

// Calls `visit` with each reloadable function that has been called, its text on top of the stack.
// It must pop that. `often` means in more than one of the hooks' moments.
void vm_each_run(lua_State *L, void (*visit)(lua_State *L, int number, bool often));

// Takes a table whose keys are the texts now in use. Pushes a list of the closures of any other
// text, and a list of the suspended calls of those: thread, function, pc, and so on, innermost
// first, with the other Lua calls of the same threads among them. From then on each such call asks
// the hook `push_mover` before every instruction. With `all`, every thread's calls are listed.
void vm_push_outdated(lua_State *L, int current_texts, bool all);

// Wherever the heap holds a key of the table at index 1, puts that key's value instead. The tables
// on the stack, and the running thread, are left alone. So are keys: it pushes a list of the tables
// in which some need replacing.
void vm_replace_values(lua_State *L);
