// The `host` module, the host's event listeners, and the values that pass between the two sides.
#include "script/check.h"
#include "script/module.h"

enum { FEW_VALUES = 16 };

bool host_value_at(lua_State *L, int index, qv_value *value) {
  *value = qv_nil();
  switch (lua_type(L, index)) {
  case LUA_TNIL: break;
  case LUA_TBOOLEAN: *value = qv_boolean(lua_toboolean(L, index)); break;
  case LUA_TNUMBER:
    *value = lua_isinteger(L, index) ? qv_integer(lua_tointeger(L, index))
                                     : qv_number(lua_tonumber(L, index));
    break;
  case LUA_TSTRING:
    value->kind = QV_STRING;
    value->string.bytes = lua_tolstring(L, index, &value->string.length);
    break;
  case LUA_TLIGHTUSERDATA:
    *value = qv_handle(host_flip_handle(&services_of(L)->host, vm_to_handle(L, index)));
    break;
  default: return false;
  }
  return true;
}

// Scripts trust every handle to name a slot, so none but a live one may reach them.
void host_push_object(lua_State *L, qv_object given) {
  const script *s = script_of(L);
  handle h = host_flip_handle(&s->services->host, given);
  if (!world_find(s->world, h).pool) luaL_error(L, "that is not a live object of this engine");
  vm_push_handle(L, h);
}

void host_push_value(lua_State *L, const qv_value *value) {
  switch (value->kind) {
  case QV_NIL: lua_pushnil(L); break;
  case QV_BOOLEAN: lua_pushboolean(L, value->boolean); break;
  case QV_INTEGER: lua_pushinteger(L, value->integer); break;
  case QV_NUMBER: lua_pushnumber(L, value->number); break;
  case QV_STRING:
    if (!value->string.bytes && value->string.length) luaL_error(L, "a string's bytes are NULL");
    lua_pushlstring(L, value->string.bytes, value->string.length);
    break;
  case QV_OBJECT: host_push_object(L, value->object); break;
  default: luaL_error(L, "there is no qv_kind %d", (int)value->kind);
  }
}

// Passes the stack from `first` on, and returns where the results begin. `call` is NULL for a
// listener.
static int call_host(lua_State *L, host_entry entry, int first, host_call *call) {
  script *s = script_of(L);
  int count = lua_gettop(L) - first + 1;
  qv_value few[FEW_VALUES];
  qv_value *args = count <= FEW_VALUES ? few : lua_newuserdatauv(L, count * sizeof *args, 0);
  for (int i = 0; i < count; i++)
    if (!host_value_at(L, first + i, &args[i]) && call)
      fail_expected(L, first + i, lua_pushfstring(L, "host.%s: argument %d", entry.name, i + 1),
                    "nil, a boolean, a number, a string or an object");
  int results = lua_gettop(L) + 1;
  s->now.call = call;
  s->services->host.messages++;
  host_enter_callback(&s->services->host);
  entry.fn(entry.user, s->services->host.engine, args, (size_t)count);
  host_leave_callback(&s->services->host);
  s->now.call = NULL;
  script_poll(L);
  return results;
}

// The upvalue is the entry's index.
static int host_function(lua_State *L) {
  const host_entry *list = services_of(L)->host.functions.list.data;
  host_entry entry = list[lua_tointeger(L, lua_upvalueindex(1))];
  if (!entry.fn) script_fail(L, "the host has taken host.%s away", entry.name);
  host_call call = {.caller = L};
  int results = call_host(L, entry, 1, &call);
  if (call.out_of_memory) fail_memory(L);
  if (call.error_index)
    script_fail(L, "host.%s: %s", entry.name, lua_tostring(L, call.error_index));
  return lua_gettop(L) - results + 1;
}

static const host_entry *entry_named(lua_State *L, const host_entries *entries, int index) {
  if (!entries->count || lua_type(L, index) != LUA_TSTRING) return NULL;
  const host_entry *entry =
      host_entries_find(entries, lua_tostring(L, index), lua_rawlen(L, index));
  return entry && entry->fn ? entry : NULL;
}

// Functions are made on first use, so a snapshot from before one was given has it too.
// The upvalue keeps them, so that each equals itself.
static int host_index(lua_State *L) {
  const host_entries *functions = &services_of(L)->host.functions;
  const host_entry *entry = entry_named(L, functions, 2);
  if (!entry) return 0;
  lua_Integer index = entry - (const host_entry *)functions->list.data;
  if (lua_rawgeti(L, lua_upvalueindex(1), index + 1) != LUA_TNIL) return 1;
  lua_pushinteger(L, index);
  lua_pushcclosure(L, host_function, 1);
  lua_pushvalue(L, -1);
  lua_rawseti(L, lua_upvalueindex(1), index + 1);
  return 1;
}

// (name, ...)
static int core_tell_host(lua_State *L) {
  const host_entry *entry = entry_named(L, &services_of(L)->host.listeners, 1);
  if (entry) call_host(L, *entry, 2, NULL);
  return 0;
}

static void open(lua_State *L) {
  lua_getglobal(L, "host");
  lua_getmetatable(L, -1);
  lua_newtable(L);
  lua_pushcclosure(L, host_index, 1);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 2);
}

static const luaL_Reg none[] = {{NULL, NULL}},
                      core[] = {{"tell_host", core_tell_host}, {NULL, NULL}};

const module host_module = {"host", .metamethods = none, .core = core, .open = open};
