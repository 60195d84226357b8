#include "script/objects/object_type.h"

#include "script/check.h"
#include "script/report.h"

#include <string.h>

int builtin_field_named(const char *name) {
  for (int f = 0; f < FIELD_COUNT; f++)
    if (field_infos[f].name && strcmp(field_infos[f].name, name) == 0) return f;
  return NOT_FOUND;
}

static named_selection *find_named(lua_State *L, int index) {
  script_state *state = script_of(L)->state;
  int which = name_table_find(L, &state->selection_names, index);
  return which == NOT_FOUND ? NULL : &state->named[which];
}

name_kind name_kind_of(lua_State *L, int index) {
  const named_selection *named = find_named(L, index);
  return named ? named->kind : NAME_AWAITED;
}

static _Noreturn void fail_unknown_name(lua_State *L, int index, const char *function,
                                        bool groups_too) {
  const script *s = script_of(L);
  index = lua_absindex(L, index);
  if (index > lua_gettop(L)) lua_settop(L, index);
  const char *noun = groups_too ? "type or group" : "type";
  check_name(L, index, lua_pushfstring(L, "%s: the %s", function, noun));
  lua_newtable(L);
  for (uint32_t which = EVERYTHING + 1; which < s->world->selection_count; which++) {
    const named_selection *named = &s->state->named[which];
    if (named->kind == NAME_AWAITED || (named->kind == NAME_GROUP && !groups_too)) continue;
    push_ref(L, named->name);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
  }
  fail_unknown_key(L, index, function, noun, -1);
}

object_type *check_type(lua_State *L, int index, const char *function) {
  const named_selection *named = find_named(L, index);
  if (named && named->kind == NAME_TYPE) return named->type;
  if (named && named->kind == NAME_GROUP)
    script_fail(L, "%s: '%s' is a group; name one type", function, lua_tostring(L, index));
  fail_unknown_name(L, index, function, false);
}

static uint32_t selection_of(lua_State *L, const named_selection *named) {
  return (uint32_t)(named - script_of(L)->state->named);
}

uint32_t check_selection(lua_State *L, int index, const char *function) {
  const named_selection *named = find_named(L, index);
  if (!named || named->kind == NAME_AWAITED) fail_unknown_name(L, index, function, true);
  return selection_of(L, named);
}

uint32_t check_selection_or_all(lua_State *L, int index, const char *function) {
  return lua_isnone(L, index) ? EVERYTHING : check_selection(L, index, function);
}

static named_selection *find_or_add_named(lua_State *L, int index) {
  named_selection *named = find_named(L, index);
  if (named) return named;
  script *s = script_of(L);
  uint32_t which = s->world->selection_count;
  if (which - EVERYTHING > MAX_TYPE_AND_GROUP_NAMES)
    script_fail(L, "a game can name at most %d types and groups", MAX_TYPE_AND_GROUP_NAMES);
  named = arena_resize(s->world->memory, s->state->named, (which + 1) * sizeof *named);
  if (!named) fail_memory(L);
  s->state->named = named;
  lua_pushvalue(L, index);
  named[which] = (named_selection){NAME_AWAITED, NULL, luaL_ref(L, LUA_REGISTRYINDEX), LUA_NOREF};
  if (world_add_selection(s->world) == NO_SELECTION) fail_memory(L);
  name_table_set(L, &s->state->selection_names, index, (int)which);
  return &named[which];
}

uint32_t mention_selection(lua_State *L, int index, const char *function) {
  // A name that could never be defined need not wait for its error.
  size_t length = 0;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  if (!length || strlen(name) != length) fail_unknown_name(L, index, function, true);
  uint32_t which = selection_of(L, find_or_add_named(L, index));
  script_state *state = script_of(L)->state;
  if (state->named[which].kind == NAME_AWAITED && state->named[which].first_use == LUA_NOREF) {
    report_push_place(L);
    lua_pushstring(L, function);
    lua_concat(L, 2);
    int first_use = luaL_ref(L, LUA_REGISTRYINDEX);
    state->named[which].first_use = first_use;
    state->names_unchecked = true;
  }
  return which;
}

void types_check_names(lua_State *L) {
  const script *s = script_of(L);
  if (!s->state->names_unchecked) return;
  for (uint32_t which = EVERYTHING + 1; which < s->world->selection_count; which++) {
    const named_selection *named = &s->state->named[which];
    if (named->kind != NAME_AWAITED || named->first_use == LUA_NOREF) continue;
    push_ref(L, named->first_use);
    push_ref(L, named->name);
    fail_unknown_name(L, -1, lua_tostring(L, -2), true);
  }
  s->state->names_unchecked = false;
}

void type_name_key(lua_State *L, object_type *type, int index, int key) {
  index = lua_absindex(L, index);
  push_ref(L, type->key_names);
  lua_pushvalue(L, index);
  if (key == NOT_FOUND)
    lua_pushnil(L);
  else
    lua_pushinteger(L, key);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  name_table_set(L, &type->keys, index, key);
}

static int new_table_ref(lua_State *L) {
  lua_newtable(L);
  return luaL_ref(L, LUA_REGISTRYINDEX);
}

static object_type *new_type(lua_State *L) {
  object_type *type = arena_alloc_zeroed(script_of(L)->world->memory, sizeof *type);
  if (!type) fail_memory(L);
  for (int hook = 0; hook < HOOK_COUNT; hook++) type->hooks[hook] = LUA_NOREF;
  type->animations = LUA_NOREF;
  type->key_names = new_table_ref(L);
  type->data = new_table_ref(L);
  type->boxes = new_table_ref(L);
  name_table_init(L, &type->keys);
  for (int key = 0; key < FIELD_COUNT; key++) {
    if (!field_infos[key].name) continue;
    lua_pushstring(L, field_infos[key].name);
    type_name_key(L, type, -1, key);
    lua_pop(L, 1);
  }
  return type;
}

object_type *types_declare_type(lua_State *L, int index) {
  named_selection *known = find_named(L, index);
  if (known && known->type) {
    known->kind = NAME_TYPE;
    if (!selection_set(script_of(L)->world, selection_of(L, known), known->type->pool->type, true))
      fail_memory(L);
    return known->type;
  }
  script *s = script_of(L);
  world *w = s->world;
  if (w->pool_count == MAX_TYPES) script_fail(L, "a game can define at most %d types", MAX_TYPES);
  object_type *type = new_type(L);
  named_selection *named = find_or_add_named(L, index);
  type->selection = selection_of(L, named);
  object_type **types =
      arena_resize(w->memory, s->state->types, (w->pool_count + 1) * sizeof(object_type *));
  if (!types) fail_memory(L);
  s->state->types = types;
  types[w->pool_count] = type;
  type->pool = world_add_pool(w, lua_tostring(L, index));
  if (!type->pool || !selection_set(w, type->selection, type->pool->type, true)) fail_memory(L);
  named->kind = NAME_TYPE;
  return named->type = type;
}

uint32_t types_declare_group(lua_State *L, int index) {
  named_selection *named = find_or_add_named(L, index);
  named->kind = NAME_GROUP;
  return selection_of(L, named);
}

void type_leave_groups(world *w, const object_type *type) {
  for (uint32_t which = EVERYTHING + 1; which < w->selection_count; which++)
    if (which != type->selection) selection_set(w, which, type->pool->type, false);
}

void types_retire(lua_State *L, const object_type *type) {
  const script *s = script_of(L);
  named_selection *named = &s->state->named[type->selection];
  type_leave_groups(s->world, type);
  selection_set(s->world, type->selection, type->pool->type, false);
  luaL_unref(L, LUA_REGISTRYINDEX, named->first_use);
  named->first_use = LUA_NOREF;
  named->kind = NAME_AWAITED;
}
