// Moving values between Lua and an object's fields.
#pragma once

#include "script/objects/object_type.h"

// Up to here a double holds every integer.
#define LARGEST_EXACT 0x1p53

handle check_handle(lua_State *L, int index, const char *what); // alive or dead
object check_object(lua_State *L, int index, const char *what); // alive

// The key of the field whose name is at `index`.
int check_key(lua_State *L, const object_type *type, int index);

// `type_name` is for messages.
float check_field_value(lua_State *L, const char *type_name, field f, int index);

// The cell for any Lua value; CELL_BOXED if it has none of its own.
double cell_for_value(lua_State *L, int index);

// Whole numbers read back as integers.
static inline void set_cell_number(vm_value *to, double cell) {
  if (fabs(cell) < 0x1p63 && cell == (double)(int64_t)cell)
    vm_set_integer(to, (int64_t)cell);
  else
    vm_set_float(to, cell);
}

// False for a field that holds a name, which has to be made.
bool field_read(lua_State *L, object o, int key, vm_value *to);
void field_push(lua_State *L, object o, int key);

// For any write to an object but its own, in `update`. See object_type.edits.
static inline void note_edit(const script *s, object o) {
  type_of(s, o.pool)->edits += mask_has(o.pool->masks[MASK_MOVING], o.slot);
}

// A write that has been checked. Applying it runs no script.
typedef struct field_write {
  int key;
  int index; // of the value on the stack
  float number;
} field_write;

void field_set(lua_State *L, object o, int name, int value, bool moving); // takes stack indexes

// Lets go of the Lua values that a dead object held.
void fields_unbox(lua_State *L, const object_type *type, uint32_t slot);

// A table of fields and values, checked and put in one fixed order.
typedef struct assignment {
  field_write writes[KEY_DECLARED + MAX_DECLARED_FIELDS];
  int count;
  handle parent;
} assignment;

// Leaves the values on the stack.
void assignment_check(lua_State *L, const object_type *type, int table, assignment *checked);
void assignment_apply(lua_State *L, object o, const assignment *checked);
