// Lua's values as they lie in memory, for the paths that cannot afford its stack.
//
// A vm_value is no reference: what it points to lasts only while Lua holds it somewhere else.
// Nothing here allocates, runs a script or throws, except vm_reserve_items.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum vm_tag {
  VM_NIL = 0,
  VM_FALSE = 1,
  VM_TRUE = 17,
  VM_HANDLE = 2,
  VM_INTEGER = 3,
  VM_FLOAT = 19,
  VM_TABLE = 69,
} vm_tag;

// Lua keeps other things in its padding, so write one only with the functions below.
typedef struct __attribute__((may_alias)) vm_value {
  union {
    int64_t integer;
    uint64_t handle;
    double number;
    void *pointer;
  };
  uint8_t tag;
} vm_value;

// As lua_type.
static inline int vm_type(const vm_value *v) { return v->tag & 0xF; }

// NaN for what is not a number.
static inline double vm_number(const vm_value *v) {
  return v->tag == VM_FLOAT ? v->number : v->tag == VM_INTEGER ? (double)v->integer : NAN;
}

// 0 for what is not a handle.
static inline uint64_t vm_handle(const vm_value *v) { return v->tag == VM_HANDLE ? v->handle : 0; }

static inline vm_value vm_of_handle(uint64_t h) {
  return (vm_value){.handle = h, .tag = VM_HANDLE};
}
static inline vm_value vm_of_integer(int64_t n) {
  return (vm_value){.integer = n, .tag = VM_INTEGER};
}
static inline vm_value vm_of_float(double n) { return (vm_value){.number = n, .tag = VM_FLOAT}; }

static inline void vm_set(vm_value *to, uint8_t tag, uint64_t bits) {
  to->handle = bits;
  to->tag = tag;
}

static inline void vm_set_float(vm_value *to, double number) {
  to->number = number;
  to->tag = VM_FLOAT;
}

static inline void vm_set_integer(vm_value *to, int64_t n) { vm_set(to, VM_INTEGER, (uint64_t)n); }
static inline void vm_set_boolean(vm_value *to, bool on) { to->tag = on ? VM_TRUE : VM_FALSE; }
static inline void vm_set_nil(vm_value *to) { to->tag = VM_NIL; }

// A table's empty slots are nils of their own, which must not get out.
static inline void vm_copy(vm_value *to, const vm_value *from) {
  vm_set(to, vm_type(from) == LUA_TNIL ? VM_NIL : from->tag, from->handle);
}

// Stricter than rawequal: 1 differs from 1.0, and a long string from its copy.
static inline bool vm_identical(const vm_value *a, const vm_value *b) {
  int type = vm_type(a);
  if (type == LUA_TNIL) return vm_type(b) == LUA_TNIL;
  if (a->tag != b->tag) return false;
  if (type == LUA_TBOOLEAN) return true;
  return type <= LUA_TNUMBER ? a->handle == b->handle : a->pointer == b->pointer;
}

// The slot at a stack index, until the stack next grows.
vm_value *vm_at(lua_State *L, int index);
void vm_push(lua_State *L, const vm_value *value);

// Raw reads. What is absent is a nil.
const vm_value *vm_ref(lua_State *L, int ref);
const vm_value *vm_entry(const vm_value *table, const vm_value *key);
const vm_value *vm_item(const vm_value *table, int64_t position);
const void *vm_metatable(const vm_value *table);
uint64_t vm_length(const vm_value *table);
const char *vm_text(const vm_value *string, size_t *length);

// Counts from 1. Those of a C function lie in a row, and a number or nil may be written over one.
vm_value *vm_upvalue(const vm_value *function, int index);

// Gives the next key in Lua's own order, or false at the end. A cursor starts at 0.
bool vm_next_key(const vm_value *table, uint32_t *cursor, vm_value *key);
// Also tells whether they are 1 to that count.
uint32_t vm_count_keys(const vm_value *table, bool *is_sequence);

// A table's array, to read or to write any values into until Lua next runs.
vm_value *vm_items(lua_State *L, const vm_value *table, uint32_t *room);
// The same for the table at `index`, whose array it first makes large enough.
vm_value *vm_reserve_items(lua_State *L, int index, uint32_t count);
