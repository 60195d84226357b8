// Packs a tree of tables into a string, which reload/plain_data.lua reads.
//
// A table is its keys and values in turn, each a tag and then what string.pack's format gives:
// "+" and "-" for booleans, "i" j, "f" n, "s" s4, and "t" I4 s4 for a table, where the number is of
// the tables within it.
#include "script/module.h"

#include <string.h>

enum { ROOT = 1, HOLDERS, INNER }; // the arguments
enum { DEEPEST = 16, LONGEST = 1 << 30 };

typedef struct packer {
  lua_State *lua;
  char *bytes;
  uint32_t size, tables;
} packer;

static bool put(packer *p, const void *data, size_t size) {
  if (size > LONGEST - p->size) return false;
  p->bytes = scratch_take(&services_of(p->lua)->scratch, SCRATCH_TEXT, p->size + size);
  if (!p->bytes) fail_memory(p->lua);
  memcpy(p->bytes + p->size, data, size);
  p->size += (uint32_t)size;
  return true;
}

static bool put_scalar(packer *p, int index) {
  lua_State *L = p->lua;
  if (lua_isboolean(L, index)) return put(p, lua_toboolean(L, index) ? "+" : "-", 1);
  if (lua_type(L, index) == LUA_TNUMBER)
    return put(p, lua_isinteger(L, index) ? "i" : "f", 1) && put(p, &vm_at(L, index)->integer, 8);
  size_t length = lua_rawlen(L, index);
  return lua_type(L, index) == LUA_TSTRING && put(p, "s", 1) &&
         put(p, &(uint32_t){(uint32_t)length}, 4) && put(p, lua_tostring(L, index), length);
}

static bool put_contents(packer *p, int depth);

static bool put_table(packer *p, int depth) {
  lua_State *L = p->lua;
  if (vm_number(vm_entry(vm_at(L, HOLDERS), vm_at(L, -1))) != 1) return false;
  lua_pushvalue(L, -1);
  lua_rawseti(L, INNER, ++p->tables);
  uint32_t header[2] = {p->tables, p->size + 1 + sizeof header}, start = p->size + 1;
  if (!put(p, "t", 1) || !put(p, header, sizeof header) || !put_contents(p, depth)) return false;
  memcpy(p->bytes + start, (uint32_t[]){p->tables - header[0], p->size - header[1]}, sizeof header);
  return true;
}

// Of the table on top of the stack. After a failure the stack is in disorder.
static bool put_contents(packer *p, int depth) {
  lua_State *L = p->lua;
  if (depth == DEEPEST || lua_getmetatable(L, -1)) return false;
  reserve_stack(L, 4);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    if (!put_scalar(p, -2) || !(lua_istable(L, -1) ? put_table(p, depth + 1) : put_scalar(p, -1)))
      return false;
  return true;
}

// (table, how many places hold each table, a list for the tables within). It gives nothing unless
// this is plain data, of which nothing else holds a part.
static int core_pack_plain_data(lua_State *L) {
  packer p = {L, "", 0, 0};
  lua_pushvalue(L, ROOT);
  if (!put_contents(&p, 0)) return 0;
  lua_pushlstring(L, p.bytes, p.size);
  return 1;
}

static const luaL_Reg core[] = {{"pack_plain_data", core_pack_plain_data}, {NULL, NULL}};

const module plain_data_module = {.core = core};
