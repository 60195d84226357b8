// What the compiler knows of a Lua value, and the conversions between its forms.
#include "script/motion/compiler.h"

#include "sim/cell.h"

#include <math.h>

static value_id add_value(compiler *c, symbol added) {
  if (c->value_count == MAX_VALUES) refuse_whole(c, "be this long");
  c->values[c->value_count] = added;
  return (value_id)c->value_count++;
}

int uniform_type(const compiler *c, value_id id) {
  const symbol *v = value_at(c, id);
  return v->kind == IS_UNIFORM ? lua_type(c->lua, v->index) : LUA_TNONE;
}

void check_other_type(compiler *c, value_id id) {
  if (uniform_type(c, id) != LUA_TLIGHTUSERDATA) return;
  if (id_type(handle_id(vm_to_handle(c->lua, value_at(c, id)->index))) == c->type->pool->type)
    refuse(c, "look at another object of its own type");
}

void guard_read(compiler *c, guard_kind kind, int from, int key) {
  lua_State *L = c->lua;
  guards_add(L, &c->guards, kind, c->path, vm_at(L, from), key ? vm_at(L, key) : NULL);
}

bool push_metafield(compiler *c, int index, const char *name) {
  lua_State *L = c->lua;
  reserve_stack(L, LUA_MINSTACK);
  if (lua_istable(L, index)) guard_read(c, GUARD_METATABLE, index, 0);
  if (!lua_getmetatable(L, index)) return false;
  lua_pushstring(L, name);
  if (!lua_islightuserdata(L, index)) guard_read(c, GUARD_ENTRY, -2, -1);
  lua_pushvalue(L, -1);
  return lua_rawget(L, -3) != LUA_TNIL;
}

value_id uniform_from_top(compiler *c) {
  reserve_stack(c->lua, LUA_MINSTACK);
  int type = lua_type(c->lua, -1);
  bool scalar = type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER;
  if (lua_isinteger(c->lua, -1)) scalar = fabs(lua_tonumber(c->lua, -1)) <= SAFE_INTEGER;
  return add_value(c, (symbol){IS_UNIFORM, .index = lua_gettop(c->lua), .scalar = scalar});
}

void values_begin(compiler *c) {
  c->value_count = 0;
  lua_pushnil(c->lua);
  uniform_from_top(c);
  for (int truth = 0; truth <= 1; truth++) {
    lua_pushboolean(c->lua, truth);
    uniform_from_top(c);
  }
  add_value(c, (symbol){.kind = IS_SELF});
}

value_id varying_value(compiler *c, varying rows) {
  return add_value(c, (symbol){IS_VARYING, .rows = rows, .scalar = true});
}

value_id number_value(compiler *c, node_id numbers, node_id integer) {
  return varying_value(c, (varying){numbers, integer, NO_ROWS, ALL_ROWS});
}

value_id boolean_value(compiler *c, node_id truthy) {
  return choice_value(c, truthy, VALUE_TRUE, VALUE_FALSE);
}

value_id choice_value(compiler *c, node_id mask, value_id yes, value_id no) {
  if (mask == ALL_ROWS || yes == no) return yes;
  if (mask == NO_ROWS) return no;
  bool scalar = value_at(c, yes)->scalar && value_at(c, no)->scalar;
  return add_value(c, (symbol){IS_CHOICE, .scalar = scalar, .mask = mask, .yes = yes, .no = no});
}

static node_id pick_mask(compiler *c, node_id mask, node_id yes, node_id no) {
  return yes == no ? yes : either(c, both(c, mask, yes), except(c, no, mask));
}

varying varying_picked(compiler *c, node_id mask, varying yes, varying no) {
  varying picked = {.cells = pick(c, mask, yes.cells, no.cells)};
  picked.integer = pick_mask(c, mask, yes.integer, no.integer);
  picked.not_number = pick_mask(c, mask, yes.not_number, no.not_number);
  picked.truthy = pick_mask(c, mask, yes.truthy, no.truthy);
  return picked;
}

varying varying_of_cells(compiler *c, node_id cells) {
  varying rows = {.cells = cells, .integer = emit(c, OP_WHOLE, cells, 0)};
  rows.not_number = program_add(&c->code, (node){OP_CELL_FROM, {cells}, .index = CELL_NIL});
  node_id true_or_boxed = program_add(&c->code, (node){OP_CELL_FROM, {cells}, .index = CELL_TRUE});
  rows.truthy = except(c, ALL_ROWS, except(c, rows.not_number, true_or_boxed));
  return rows;
}

static varying varying_of_uniform(compiler *c, int index) {
  lua_State *L = c->lua;
  if (lua_type(L, index) == LUA_TNUMBER) {
    double number = lua_tonumber(L, index);
    bool integer = lua_isinteger(L, index);
    return (varying){constant(c, number), integer ? ALL_ROWS : NO_ROWS, NO_ROWS, ALL_ROWS};
  }
  bool truthy = lua_toboolean(L, index);
  cell_kind kind = lua_isnil(L, index) ? CELL_NIL : truthy ? CELL_TRUE : CELL_FALSE;
  return (varying){constant(c, cell_of(kind)), NO_ROWS, ALL_ROWS, truthy ? ALL_ROWS : NO_ROWS};
}

// Only the rows that take a side of a choice are handed back on its account.
static varying side_as_varying(compiler *c, node_id rows, value_id side) {
  node_id path = c->path;
  c->path = rows;
  varying result = as_varying(c, side);
  c->path = path;
  return result;
}

varying as_varying(compiler *c, value_id id) {
  symbol *v = &c->values[id];
  if (v->kind == IS_VARYING || v->merged) return v->rows;
  if (v->kind != IS_CHOICE) {
    if (!v->scalar) hand_back(c, ALL_ROWS);
    return varying_of_uniform(c, value_at(c, v->scalar ? id : VALUE_NIL)->index);
  }
  take_step(c);
  varying yes = side_as_varying(c, both(c, c->path, v->mask), v->yes);
  varying no = side_as_varying(c, except(c, c->path, v->mask), v->no);
  v->rows = varying_picked(c, v->mask, yes, no);
  v->merged = v->scalar; // otherwise it hands rows back, which each path must do for itself
  return v->rows;
}

varying as_number(compiler *c, value_id id) {
  varying rows = as_varying(c, id);
  hand_back(c, rows.not_number);
  return rows;
}

node_id truthy_rows(compiler *c, value_id id) {
  const symbol *v = value_at(c, id);
  if (v->kind == IS_VARYING || v->merged) return v->rows.truthy;
  if (v->kind != IS_CHOICE)
    return v->kind == IS_SELF || lua_toboolean(c->lua, v->index) ? ALL_ROWS : NO_ROWS;
  take_step(c);
  node_id yes = truthy_rows(c, v->yes), no = truthy_rows(c, v->no);
  return pick_mask(c, v->mask, yes, no);
}
