// Reading what lies outside the object: tables, and objects of other types.
#include "script/motion/compiler.h"

#include "script/library/key_order.h"
#include "script/objects/fields.h"

#include <math.h>

enum { MAX_INHERITANCE = 32, MAX_CHOICES = 64, MAX_LIST_LENGTH = 8192 };

// Nobody asked for `update` to be compiled, so trying must not take long. This counts all keys.
enum { MAX_UNASKED_CHOICES = 256 };

// Lua's own lookup, except that the only __index functions it calls are the engine's.
static value_id read_uniform(compiler *c, value_id from, value_id key) {
  lua_State *L = c->lua;
  for (int depth = 0; depth < MAX_INHERITANCE; depth++) {
    int table = value_at(c, from)->index;
    check_other_type(c, from);
    if (lua_istable(L, table)) {
      guard_read(c, GUARD_ENTRY, table, value_at(c, key)->index);
      lua_pushvalue(L, value_at(c, key)->index);
      if (lua_rawget(L, table) != LUA_TNIL) return uniform_from_top(c);
    }
    if (!push_metafield(c, table, "__index")) return lua_istable(L, table) ? VALUE_NIL : give_up(c);
    if (lua_isfunction(L, -1)) {
      value_list list = {2, {from, key}};
      if (!lua_iscfunction(L, -1)) return refuse(c, "call a metamethod");
      compile_builtin(c, lua_gettop(L), &list);
      return list.count ? list.items[0] : VALUE_NIL;
    }
    from = uniform_from_top(c);
  }
  return give_up(c);
}

typedef struct table_shape {
  double low, high; // of its keys that are numbers
  int size;         // of the whole table
  int count;        // of the keys that a row could hold
  bool is_array;    // those are whole numbers, and their values are scalar
} table_shape;

static bool is_scalar_key(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER || lua_isboolean(L, index);
}

// Looks no further than at `most` keys.
static table_shape shape_of(lua_State *L, int table, int most) {
  table_shape shape = {INFINITY, -INFINITY, .is_array = true};
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (++shape.size > most) return (table_shape){.size = shape.size, .count = shape.size};
    if (!is_scalar_key(L, -2)) continue;
    shape.count++;
    shape.low = fmin(shape.low, lua_tonumber(L, -2));
    shape.high = fmax(shape.high, lua_tonumber(L, -2));
    shape.is_array = shape.is_array && lua_isinteger(L, -2) && is_scalar_key(L, -1) &&
                     fabs(lua_tonumber(L, -1)) <= SAFE_INTEGER;
  }
  shape.is_array = shape.is_array && shape.count && shape.low > -0x1p30 && shape.high < 0x1p30;
  return shape;
}

// The program gets a copy of the values, followed by a 1 for each that is an integer.
static const copied_list *copy_list(compiler *c, int table, table_shape shape) {
  lua_State *L = c->lua;
  if (c->list_count == MAX_LIST) refuse_whole(c, "look values up in more than 256 lists");
  uint32_t first = c->table_cells, count = (uint32_t)(shape.high - shape.low) + 1;
  c->table_cells += 2 * count;
  c->entries_read += count;
  double *cells =
      scratch_take(&services_of(L)->scratch, SCRATCH_MOTION_TABLE, c->table_cells * sizeof *cells);
  if (!cells) fail_memory(L);
  c->code.table = cells;
  for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
    bool is_number = lua_rawgeti(L, table, (lua_Integer)shape.low + i) == LUA_TNUMBER;
    cells[first + i] = is_number ? lua_tonumber(L, -1) : cell_for_value(L, -1);
    cells[first + count + i] = lua_isinteger(L, -1);
  }
  c->lists[c->list_count] = (copied_list){lua_topointer(L, table), shape.low, first, count};
  return &c->lists[c->list_count++];
}

static value_id read_list(compiler *c, const copied_list *list, varying key) {
  node_id offset = emit(c, OP_SUBTRACT, key.cells, constant(c, list->low));
  offset = pick(c, emit(c, OP_WHOLE, key.cells, 0), offset, constant(c, -1));
  node lookup = {OP_LOOKUP, {offset}, list->first, list->count};
  varying rows = varying_of_cells(c, program_add(&c->code, lookup));
  lookup.index += list->count;
  node_id integer = program_add(&c->code, lookup);
  rows.integer = emit(c, OP_LESS, constant(c, 0), integer);
  return varying_value(c, rows);
}

// For all rows, since the copy of a list serves every path.
static void guard_whole_table(compiler *c, int table) {
  lua_State *L = c->lua;
  const vm_value whole = *vm_at(L, table);
  guards_add(L, &c->guards, GUARD_METATABLE, ALL_ROWS, &whole, NULL);
  guards_add(L, &c->guards, GUARD_KEY_COUNT, ALL_ROWS, &whole, NULL);
  vm_value key = {0};
  for (uint32_t cursor = 0; !c->guards.incomplete && vm_next_key(&whole, &cursor, &key);) {
    reserve_stack(L, LUA_MINSTACK);
    vm_push(L, &key);
    vm_push(L, vm_entry(&whole, &key));
    guards_add(L, &c->guards, GUARD_ENTRY, ALL_ROWS, &whole, &key);
  }
}

static value_id read_by_row(compiler *c, int table, value_id key) {
  lua_State *L = c->lua;
  if (lua_getmetatable(L, table)) return refuse(c, "index a table that has a metatable by a field");
  for (const copied_list *list = c->lists; list < c->lists + c->list_count; list++)
    if (list->table == lua_topointer(L, table)) return read_list(c, list, as_varying(c, key));
  table_shape shape = shape_of(L, table, c->strict ? INT_MAX : MAX_LIST_LENGTH);
  c->entries_read += (uint32_t)shape.size;
  if (shape.size > c->largest_table) {
    c->largest_table = shape.size;
    c->lookup =
        cause_here(c, ALL_ROWS, "gain on Lua with so large a table to look values up in", 0);
  }
  bool is_list = shape.is_array && shape.high - shape.low < MAX_LIST_LENGTH;
  if (!is_list && (shape.count > MAX_CHOICES || (!c->strict && shape.size > MAX_UNASKED_CHOICES)))
    return refuse(c, "index a table of over 8192 numbers, or 64 other entries, by a field");
  if (shape.size <= MAX_CHOICES)
    guard_whole_table(c, table);
  else
    c->guards.incomplete = true;
  if (is_list) return read_list(c, copy_list(c, table, shape), as_varying(c, key));
  value_id found = VALUE_NIL;
  for (lua_pushnil(L); keys_next(L, table);) {
    int candidate = lua_gettop(L) - 1;
    value_id entry = uniform_from_top(c);
    lua_pushvalue(L, candidate);
    if (is_scalar_key(L, -1))
      found =
          choice_value(c, compile_comparison(c, LUA_OPEQ, key, uniform_from_top(c)), entry, found);
    lua_pushvalue(L, candidate);
  }
  return found;
}

value_id compile_read(compiler *c, value_id from, value_id key) {
  if (from == VALUE_SELF) return self_read(c, key);
  if (value_at(c, from)->kind != IS_UNIFORM) return give_up(c);
  if (key == VALUE_SELF) return refuse(c, "use its object as a key");
  if (value_at(c, key)->kind == IS_UNIFORM) return read_uniform(c, from, key);
  if (uniform_type(c, from) != LUA_TTABLE) return give_up(c);
  return read_by_row(c, value_at(c, from)->index, key);
}

value_id compile_length(compiler *c, value_id of) {
  int type = uniform_type(c, of), index = value_at(c, of)->index;
  if (type != LUA_TTABLE && type != LUA_TSTRING) return give_up(c);
  if (push_metafield(c, index, "__len")) return refuse(c, "call a metamethod");
  if (type == LUA_TTABLE) guard_read(c, GUARD_LENGTH, index, 0);
  lua_pushinteger(c->lua, (lua_Integer)lua_rawlen(c->lua, index));
  return uniform_from_top(c);
}
