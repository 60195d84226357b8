// Packs a tree of tables into a string, which reload/packed_data.lua reads.
//
// A table is its keys and values in turn, each a tag and then what string.pack's format gives:
// "+" and "-" for booleans, "i" j, "f" n, "s" s4, and "t" I4 s4 for a table that nothing else
// holds. Any other value is a reference, "r", and the key of a metatable is "m". Tables and
// references also go into a list, in their order; the I4 counts the entries that are within that
// table.
#include "script/module.h"

#include <string.h>

enum { ROOT = 1, HOLDERS, INNER, OUTSIDE, LARGE }; // the arguments
enum { DEEPEST = 16, LONGEST = 1 << 30 };

typedef struct packer {
  lua_State *lua;
  char *bytes;
  uint32_t size, tables, references;
  uint32_t large; // a number of tables
  bool has_large_part;
} packer;

static bool put(packer *p, const void *data, size_t size) {
  if (size > LONGEST - p->size) return false;
  p->bytes = scratch_take(&services_of(p->lua)->scratch, SCRATCH_TEXT, p->size + size);
  if (!p->bytes) fail_memory(p->lua);
  memcpy(p->bytes + p->size, data, size);
  p->size += (uint32_t)size;
  return true;
}

static bool is_scalar(lua_State *L, int index) {
  return lua_isboolean(L, index) || lua_isstring(L, index); // which a number is too
}

static bool put_scalar(packer *p, int index) {
  lua_State *L = p->lua;
  if (lua_isboolean(L, index)) return put(p, lua_toboolean(L, index) ? "+" : "-", 1);
  if (lua_type(L, index) == LUA_TNUMBER)
    return put(p, lua_isinteger(L, index) ? "i" : "f", 1) && put(p, &vm_at(L, index)->integer, 8);
  size_t length = lua_rawlen(L, index);
  return put(p, "s", 1) && put(p, &(uint32_t){(uint32_t)length}, 4) &&
         put(p, lua_tostring(L, index), length);
}

static uint32_t listed(const packer *p) { return p->tables + p->references; }

// The rest work on the top of the stack, which a failure leaves in disorder.
static void add_to_list(packer *p, uint32_t *count) {
  ++*count;
  lua_pushvalue(p->lua, -1);
  lua_rawseti(p->lua, INNER, listed(p));
}

static bool put_reference(packer *p) {
  lua_State *L = p->lua;
  if (!lua_istable(L, OUTSIDE)) return false;
  add_to_list(p, &p->references);
  lua_pushvalue(L, -1);
  lua_pushboolean(L, true);
  lua_rawset(L, OUTSIDE);
  return put(p, "r", 1);
}

static bool put_contents(packer *p, int depth);

static bool put_value(packer *p, int depth) {
  lua_State *L = p->lua;
  if (is_scalar(L, -1)) return put_scalar(p, -1);
  if (!lua_istable(L, -1) || vm_number(vm_entry(vm_at(L, HOLDERS), vm_at(L, -1))) != 1)
    return put_reference(p);
  add_to_list(p, &p->tables);
  uint32_t header[2] = {listed(p), p->size + 1 + sizeof header}, start = p->size + 1;
  uint32_t tables_before = p->tables;
  if (!put(p, "t", 1) || !put(p, header, sizeof header) || !put_contents(p, depth)) return false;
  p->has_large_part |= p->tables - tables_before > p->large;
  memcpy(p->bytes + start, (uint32_t[]){listed(p) - header[0], p->size - header[1]}, sizeof header);
  return !(p->references && p->has_large_part);
}

static bool put_contents(packer *p, int depth) {
  lua_State *L = p->lua;
  if (depth == DEEPEST) return false;
  reserve_stack(L, 5);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    if (!is_scalar(L, -2) || !put_scalar(p, -2) || !put_value(p, depth + 1)) return false;
  if (!lua_getmetatable(L, -1)) return true;
  bool done = put(p, "m", 1) && put_reference(p);
  lua_pop(L, 1);
  return done;
}

// (table, how many places hold each table, the list, a set for the references or nil to allow none,
// the number of tables that is large). It gives nothing if the tree is not to be packed.
//
// A packed list is merged less finely, so one with references is packed only if it is large and no
// part of it is: a level's tiles are, but not the list of levels around them.
static int core_pack_data(lua_State *L) {
  packer p = {.lua = L, .bytes = "", .large = (uint32_t)lua_tointeger(L, LARGE)};
  lua_pushvalue(L, ROOT);
  if (!put_contents(&p, 0)) return 0;
  if (p.references && (p.tables <= p.large || p.has_large_part)) return 0;
  lua_pushlstring(L, p.bytes, p.size);
  return 1;
}

static const luaL_Reg core[] = {{"pack_data", core_pack_data}, {NULL, NULL}};

const module packed_data_module = {.core = core};
