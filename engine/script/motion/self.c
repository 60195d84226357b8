// The object itself. Each read and write here has its twin in sim/object.c or
// script/objects/fields.c.
#include "script/motion/compiler.h"

#include "script/objects/lifecycle.h"
#include "sim/animation.h"
#include "sim/cell.h"
#include "sim/family.h"
#include "sim/velocity.h"

#include <float.h>

static node_id stored(compiler *c, field f) {
  const pool *p = c->type->pool;
  if (c->fields[f] != NO_ROWS) return c->fields[f];
  if (f == FIELD_FRAME) return c->fields[f] = emit(c, OP_FRAME, 0, 0);
  if (!p->columns[f]) return c->fields[f] = constant(c, p->defaults[f]);
  return c->fields[f] = program_add(&c->code, (node){.op = OP_COLUMN, .index = f});
}

static void mark(compiler *c, outcome what, node_id rows) {
  c->outcomes[what] = either(c, c->outcomes[what], both(c, c->path, rows));
}

static void set_stored(compiler *c, field f, node_id numbers) {
  if (!c->type->pool->columns[f] && f != FIELD_FRAME) { // Lua adds the column, once it is needed
    hand_back_unless(c, emit(c, OP_EQUAL, numbers, stored(c, f)));
    return;
  }
  c->fields[f] = pick(c, c->path, numbers, stored(c, f));
  c->field_written[f] = true;
  if (f <= FIELD_Y || field_has(f, FLAG_BODY) || f == FIELD_COLLIDES)
    mark(c, BODY_CHANGED, ALL_ROWS);
  if (field_has(f, FLAG_BODY) || f == FIELD_START_X) mark(c, RECHECK_CONTACTS, ALL_ROWS);
}

static node_id current(compiler *c, field f) {
  if (!c->heading_lags || (f != FIELD_ANGLE && f != FIELD_SPEED)) return stored(c, f);
  node caught_up = {.op = f == FIELD_ANGLE ? OP_ANGLE : OP_SPEED};
  static const field inputs[] = {FIELD_ANGLE, FIELD_SPEED, FIELD_VX, FIELD_VY};
  for (int i = 0; i < 4; i++) caught_up.in[i] = stored(c, inputs[i]);
  return program_add(&c->code, caught_up);
}

// NOT_FOUND ends the path. So does any use of a released object, for the rows that have one.
static int key_of(compiler *c, value_id key) {
  hand_back(c, c->outcomes[RELEASED]);
  bool named = uniform_type(c, key) == LUA_TSTRING;
  int found = named ? name_table_find(c->lua, &c->type->keys, value_at(c, key)->index) : NOT_FOUND;
  if (found == NOT_FOUND) give_up(c);
  if ((found != NOT_FOUND && found < KEY_DECLARED && field_is_named(found)) ||
      found == FIELD_DATA || (found >= FIELD_TARGET && found <= FIELD_PARENT) ||
      (found >= KEY_DECLARED &&
       cell_kind_of(c->type->pool->declared[found - KEY_DECLARED].initial) >= CELL_BOXED)) {
    refuse_about(c, "use '%s', which is not a number or boolean field", value_at(c, key)->index);
    return NOT_FOUND;
  }
  return found;
}

// Hands back the rows that hold a Lua value.
static varying declared_now(compiler *c, int key, value_id name, bool is_read) {
  int declared = key - KEY_DECLARED;
  node_id cells = program_add(&c->code, (node){.op = OP_CELLS, .index = (uint16_t)declared});
  node_id boxed = program_add(&c->code, (node){OP_CELL_FROM, {cells}, .index = CELL_BOXED});
  cause *why = hand_back_for(c, boxed, "use '%s' while it holds a string, table or object",
                             value_at(c, name)->index);
  if (why && is_read) why->boxed_key = key;
  if (c->declared[declared].cells == NO_ROWS) c->declared[declared] = varying_of_cells(c, cells);
  return c->declared[declared];
}

static value_id read_world(compiler *c, field local) {
  const pool *p = c->type->pool;
  node_id numbers = current(c, local);
  if (p->links[LINK_PARENT]) {
    node_id in_world = stored(c, pool_world_field(p, local));
    numbers = pick(c, emit(c, OP_HAS_PARENT, 0, 0), in_world, numbers);
  }
  return number_value(c, numbers, NO_ROWS);
}

value_id self_read(compiler *c, value_id name) {
  int key = key_of(c, name);
  switch (key) {
  case NOT_FOUND: return VALUE_NIL;
  case FIELD_AGE: return number_value(c, emit(c, OP_AGE, 0, 0), NO_ROWS);
  case FIELD_WORLD_X: return read_world(c, FIELD_X);
  case FIELD_WORLD_Y: return read_world(c, FIELD_Y);
  case FIELD_WORLD_ANGLE: return read_world(c, FIELD_ANGLE);
  case FIELD_TYPE: field_push(c->lua, (object){c->type->pool, 0}, key); return uniform_from_top(c);
  default: break;
  }
  if (key >= KEY_DECLARED) return varying_value(c, declared_now(c, key, name, true));
  field_kind kind = field_infos[key].kind;
  node_id numbers = current(c, key);
  if (kind == KIND_FLAG) return boolean_value(c, emit(c, OP_LESS, constant(c, 0), numbers));
  return number_value(c, numbers, kind == KIND_COLOR || kind == KIND_FRAME ? ALL_ROWS : NO_ROWS);
}

static void write_declared(compiler *c, int key, value_id name, value_id written) {
  int declared = key - KEY_DECLARED;
  varying old = declared_now(c, key, name, false), rows = as_varying(c, written);
  // NaN and the largest integers would need boxes.
  node_id fits = either(c, rows.not_number, within(c, rows.cells, INFINITY));
  hand_back_unless(c,
                   except(c, fits, except(c, rows.integer, within(c, rows.cells, SAFE_INTEGER))));
  rows.cells = pick(c, rows.not_number, rows.cells, emit(c, OP_ADD, rows.cells, constant(c, 0)));
  rows.integer = emit(c, OP_WHOLE, rows.cells, 0);
  c->declared[declared] = varying_picked(c, c->path, rows, old);
  c->declared_written[declared] = true;
}

// As field_check_write. Returns what would be stored.
static node_id accepted(compiler *c, field_kind kind, value_id written) {
  varying rows = as_varying(c, written);
  if (kind == KIND_FLAG) {
    node_id is_false = emit(c, OP_SAME_BITS, rows.cells, constant(c, cell_of(CELL_FALSE)));
    hand_back_unless(c, both(c, rows.not_number, either(c, rows.truthy, is_false)));
    node_id one = constant(c, 1);
    return pick(c, rows.truthy, one, constant(c, 0));
  }
  bool whole = kind == KIND_COLOR || kind == KIND_FRAME;
  hand_back_unless(c, within(c, rows.cells,
                             whole                ? 0xFFFFFF
                             : kind == KIND_LIMIT ? INFINITY
                                                  : FLT_MAX));
  if (kind == KIND_NUMBER) return emit(c, OP_NARROW, rows.cells, 0);
  node_id least = constant(c, kind == KIND_FRAME), enough = emit(c, OP_AT_MOST, least, rows.cells);
  if (whole)
    hand_back_unless(c, both(c, enough, emit(c, OP_WHOLE, rows.cells, 0)));
  else
    rows.cells = pick(c, enough, rows.cells, least);
  return emit(c, OP_NARROW, rows.cells, 0);
}

static void write_heading(compiler *c, node_id angle, node_id speed) {
  set_stored(c, FIELD_ANGLE, angle);
  set_stored(c, FIELD_SPEED, speed);
  set_stored(c, FIELD_VX, emit(c, OP_VX, angle, speed));
  set_stored(c, FIELD_VY, emit(c, OP_VY, angle, speed));
}

void self_write(compiler *c, value_id name, value_id written) {
  int key = key_of(c, name), given = uniform_type(c, written);
  if (key >= KEY_DECLARED) {
    if (given != LUA_TNUMBER && !value_at(c, written)->scalar)
      refuse(c, "store anything but a number or a boolean");
    else
      write_declared(c, key, name, written);
    return;
  }
  if (key == NOT_FOUND || !field_is_settable(key)) {
    give_up(c);
    return;
  }
  node_id numbers = accepted(c, field_infos[key].kind, written), one = constant(c, 1);
  switch (key) {
  case FIELD_ANGLE: write_heading(c, numbers, current(c, FIELD_SPEED)); return;
  case FIELD_SPEED: write_heading(c, current(c, FIELD_ANGLE), numbers); return;
  case FIELD_VX:
  case FIELD_VY:
    set_stored(c, FIELD_SPEED, constant(c, SPEED_LAGS));
    c->heading_lags = true;
    break;
  case FIELD_COLLIDES: mark(c, FORGET_CONTACTS, emit(c, OP_LESS, stored(c, key), numbers)); break;
  case FIELD_FRAME:
    hand_back_unless(c, within(c, numbers, pool_safe_frames(c->type->pool)));
    mark(c, FRAME_SET, ALL_ROWS);
    if (c->type->pool->cell_count) break;
    numbers = emit(c, OP_SUBTRACT, numbers, one);
    numbers = emit(c, OP_FMOD, numbers, constant(c, c->type->pool->traits.slicing.frames));
    numbers = emit(c, OP_ADD, numbers, one);
    break;
  default: break;
  }
  set_stored(c, key, numbers);
}

void self_place(compiler *c, value_id x, value_id y) {
  // A jump moves children and world values at once, so the order of objects would matter.
  if (pool_has_family(c->type->pool))
    hand_back_for(c, ALL_ROWS, "place an object whose type has parents or children", 0);
  hand_back(c, c->outcomes[RELEASED]);
  for (int axis = 0; axis < 2; axis++) {
    node_id numbers = accepted(c, KIND_NUMBER, axis ? y : x);
    set_stored(c, FIELD_X + axis, numbers);
    set_stored(c, FIELD_START_X + axis, numbers);
  }
}

value_id self_release(compiler *c) {
  // A hook can change anything that later objects read.
  if (!lifecycle_ends_quietly(c->type))
    hand_back_for(c, ALL_ROWS,
                  "release an object that may have hooks, tasks, children or Lua values", 0);
  value_id was_alive = boolean_value(c, except(c, ALL_ROWS, c->outcomes[RELEASED]));
  mark(c, RELEASED, ALL_ROWS);
  return was_alive;
}

void self_add_stores(compiler *c) {
  for (field f = 0; f < FIELD_COUNT; f++)
    if (c->field_written[f] && f != FIELD_FRAME)
      program_add_store(&c->code, (program_store){.index = f, .value = c->fields[f]});
  for (int i = 0; i < MAX_DECLARED_FIELDS; i++)
    if (c->declared_written[i])
      program_add_store(&c->code, (program_store){true, i, .value = c->declared[i].cells});
}
