// What a host has given its game. It lies outside the arena, so no restore or reload touches it.
#pragma once

#include "base/heap.h"
#include "sim/handle.h"

#include <quiver/host.h>

#include <lua.h>

typedef struct host_entry {
  char *name;
  qv_host_fn *fn; // NULL once taken away
  void *user;
} host_entry;

// Entries only ever grow in number, so Lua can name one by its index.
typedef struct host_entries {
  buffer list;
  size_t count;
} host_entries;

// A call of host.NAME. Its results gather on the caller's stack.
typedef struct host_call {
  lua_State *caller;
  int error_index; // of the message from qv_raise, or 0
  bool out_of_memory;
} host_call;

typedef struct host_link {
  qv_engine *engine;
  uint64_t handle_key; // scrambles handles, so that another engine's mean nothing here
  host_entries functions, listeners;
  host_call *call;
  int depth; // of callbacks under way, of any kind
} host_link;

// Turns a handle into a qv_object, or back.
static inline uint64_t host_flip_handle(const host_link *link, uint64_t bits) {
  return bits ? bits ^ link->handle_key : 0;
}

// False if memory is short.
bool host_entries_set(host_entries *entries, heap *system, const char *name, qv_host_fn *fn,
                      void *user);
void host_entries_free(host_entries *entries);

// Gives nil and returns false for a value that has no qv_kind. A string stays Lua's.
bool host_value_at(lua_State *L, int index, qv_value *value);

// These raise an error for a value that is malformed, or an object that is not alive.
void host_push_value(lua_State *L, const qv_value *value);
void host_push_object(lua_State *L, qv_object given);
