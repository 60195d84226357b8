// The script's side of types and groups: their names, hooks and Lua values.
#pragma once

#include "script/script.h"

enum { MAX_DECLARED_FIELDS = 200, MAX_TYPE_AND_GROUP_NAMES = 4096 };

typedef enum type_hook {
  HOOK_UPDATE,
  HOOK_MOTION,
  HOOK_SPAWN,
  HOOK_RELEASE,
  HOOK_CREATE,
  HOOK_DISPOSE,
  HOOK_ANIMATION_END,
  HOOK_WALL,
  HOOK_COUNT
} type_hook;

// A field's name stands for a key: a built-in `field`, or this plus a declared field's index.
enum { KEY_DECLARED = FIELD_COUNT };

// How compiling a type's `update` went when it was last tried. See motion/runner.c.
typedef struct verdict {
  bool compiled;
  const char *excuse;   // why not, unless it was for the obstacle
  int64_t savings;      // of time, from earlier ticks
  int64_t rest;         // rows for Lua to run before the next try
  const void *function; // these two are where the obstacle is
  int line;
  char obstacle[224]; // "file:line: cannot ..."
} verdict;

#define TOO_FEW_OBJECTS "too few objects"

typedef struct object_type {
  pool *pool;
  uint32_t selection;
  name_table keys;
  // The ints are references into Lua's registry.
  int hooks[HOOK_COUNT]; // LUA_NOREF for none
  int key_names;         // a table from each field's name to its key
  int data;              // slot + 1 to what on_create returned
  int boxes;             // a declared field's index + 1 to its values: slot + 1, and 0 the default
  int animations;        // as push_checked_animations gave them, or LUA_NOREF
  bool has_boxed;        // some slot has had a value in `boxes`
  bool has_watched;      // some slot has been in MASK_WATCHED
  // What a compiled function has worked out ahead holds while these stay the same.
  uint32_t edits; // of moving objects, by code other than their own `update`
  uint32_t definitions;
  verdict update;
} object_type;

typedef enum name_kind { NAME_AWAITED, NAME_TYPE, NAME_GROUP } name_kind;

typedef struct named_selection {
  name_kind kind;
  object_type *type; // of a NAME_TYPE, or of one that was
  int name;          // a reference
  int first_use;     // of a NAME_AWAITED: a reference to "file:line: function"
} named_selection;

static inline object_type *type_of(const script *s, const pool *p) {
  return s->state->types[p->type];
}

static inline bool type_has_hook(const object_type *type, type_hook hook) {
  return type->hooks[hook] != LUA_NOREF;
}

static inline void push_ref(lua_State *L, int ref) { lua_rawgeti(L, LUA_REGISTRYINDEX, ref); }

// For shortcuts. NULL unless the value is a short name that is in use.
static inline const named_selection *selection_named(const script *s, const vm_value *name) {
  if (vm_type(name) != LUA_TSTRING) return NULL;
  int which = name_table_probe(&s->state->selection_names, name->pointer)->value;
  return which == NOT_FOUND ? NULL : &s->state->named[which];
}

// The built-in field of that name, or NOT_FOUND.
int builtin_field_named(const char *name);

// `function` names the caller, for messages.
object_type *check_type(lua_State *L, int index, const char *function);
uint32_t check_selection(lua_State *L, int index, const char *function);
uint32_t check_selection_or_all(lua_State *L, int index, const char *function);

// Accepts a name that is yet to be defined; types_check_names fails if it never is.
uint32_t mention_selection(lua_State *L, int index, const char *function);
void types_check_names(lua_State *L);

// NAME_AWAITED for a name that is not in use either.
name_kind name_kind_of(lua_State *L, int index);

// These find or make what has the name at `index`, which must not belong to the other kind.
object_type *types_declare_type(lua_State *L, int index);
uint32_t types_declare_group(lua_State *L, int index);

// Takes an empty type's name out of use. Defining the name again brings the same pool back.
void types_retire(lua_State *L, const object_type *type);

// Takes the type out of every group.
void type_leave_groups(world *w, const object_type *type);

// Gives the field named at `index` a key, or takes it away with NOT_FOUND.
void type_name_key(lua_State *L, object_type *type, int index, int key);

// Reading the table given to pool.define. All of it is checked before any of it takes effect.
typedef struct definition {
  pool_traits traits;
  float defaults[FIELD_COUNT];
  // Stack indexes, or 0 for what was left out.
  int hooks[HOOK_COUNT];
  int fields; // a table
  int groups; // a list of names
  int animations;
  const char *animation; // the default one, or NULL
  bool counts_cells;     // see pool.cell_count
} definition;

// `name` and `table` are stack indexes. What the definition refers to stays on the stack.
definition definition_read(lua_State *L, int name, int table);
