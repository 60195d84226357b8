// `pairs` and `next` in the order of key_order.h. A loop sorts the keys once into a list and walks
// that, skipping whichever have been cleared since.
#include "script/library/key_order.h"
#include "script/module.h"

// Entries of REF_ORDER. on_draw has a second of each, so that it leaves no trace in the first.
enum {
  WALKS = 1,  // by table, the list that `next` is walking; [0] is the position last returned
  SPARES = 3, // emptied lists, to use again
};
enum { MAX_SPARES = 8, FEW_KEYS = 4 };
enum { TABLE = 1, KEY = 2 }; // the arguments of every iterator

static void push_store(lua_State *L, int which) {
  script_push(L, REF_ORDER);
  lua_rawgeti(L, -1, which + script_of(L)->now.drawing);
  lua_replace(L, -2);
}

static int push_key_list(lua_State *L, uint32_t count) {
  push_store(L, SPARES);
  lua_Integer spares = (lua_Integer)lua_rawlen(L, -1);
  if (spares) {
    lua_rawgeti(L, -1, spares);
    lua_pushnil(L);
    lua_rawseti(L, -3, spares);
  } else {
    lua_newtable(L);
  }
  lua_replace(L, -2);
  keys_list(L, TABLE, lua_gettop(L), count);
  return lua_gettop(L);
}

static void recycle(lua_State *L, int list) {
  push_store(L, SPARES);
  lua_Integer spares = (lua_Integer)lua_rawlen(L, -1);
  if (spares < MAX_SPARES) {
    uint32_t count = (uint32_t)lua_rawlen(L, list);
    vm_value *keys = vm_reserve_items(L, list, count);
    for (uint32_t i = 0; i < count; i++) vm_set_nil(&keys[i]);
    lua_pushvalue(L, list);
    lua_rawseti(L, -2, spares + 1);
  }
  lua_pop(L, 1);
}

// Pushes the first key after `position` that still has a value, then the value, and returns its
// position. At the end it pushes nil and returns 0.
static lua_Integer push_entry_after(lua_State *L, int list, lua_Integer position) {
  while (lua_rawgeti(L, list, ++position) != LUA_TNIL) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, TABLE) != LUA_TNIL) return position;
    lua_pop(L, 2);
  }
  return 0;
}

static bool is_key_at(lua_State *L, int list, lua_Integer position) {
  lua_rawgeti(L, list, position);
  bool same = lua_rawequal(L, -1, KEY);
  lua_pop(L, 1);
  return same;
}

// How many of the listed keys do not come after the given one.
static lua_Integer position_of_key(lua_State *L, int list) {
  lua_rawgeti(L, list, 0);
  lua_Integer last = lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (last && is_key_at(L, list, last)) return last;
  key_rank key = key_rank_of(L, KEY);
  lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, list);
  for (; low < high; lua_pop(L, 1)) {
    lua_Integer middle = (low + high + 1) / 2;
    lua_rawgeti(L, list, middle);
    key_rank listed = key_rank_of(L, -1);
    if (key_precedes(&key, &listed))
      high = middle - 1;
    else
      low = middle;
  }
  return low;
}

// Pops the list, or nil, that `next` is to walk for this table.
static void set_walk(lua_State *L) {
  push_store(L, WALKS);
  lua_pushvalue(L, TABLE);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 2);
}

static bool push_walk(lua_State *L) {
  push_store(L, WALKS);
  lua_pushvalue(L, TABLE);
  bool found = lua_rawget(L, -2) != LUA_TNIL;
  lua_replace(L, -2);
  return found;
}

// A loop that was left early, or an outer one, may have listed the keys before more were added.
static void drop_walk_unless_complete(lua_State *L, size_t key_count) {
  if (push_walk(L)) {
    int list = lua_gettop(L);
    for (lua_Integer at = 0; (at = push_entry_after(L, list, at)); lua_pop(L, 2)) key_count--;
    if (key_count) set_walk(L);
    lua_settop(L, list);
  }
  lua_pop(L, 1);
}

static int return_entry(lua_State *L) {
  if (lua_isnil(L, -1)) return 1;
  lua_pushvalue(L, -1);
  lua_rawget(L, TABLE);
  return 2;
}

// Nothing comes between two integers in a row, so a sequence needs no list.
static bool push_entry_following(lua_State *L, lua_Integer key) {
  if (key == LUA_MAXINTEGER) return false;
  lua_pushinteger(L, key + 1);
  return lua_rawgeti(L, TABLE, key + 1) != LUA_TNIL;
}

static int base_next(lua_State *L) {
  luaL_checktype(L, TABLE, LUA_TTABLE);
  if (lua_isinteger(L, KEY) && push_entry_following(L, lua_tointeger(L, KEY))) return 2;
  if (lua_isnone(L, KEY) || lua_isnil(L, KEY)) {
    lua_settop(L, TABLE);
    lua_pushnil(L);
    size_t count = keys_advance(L, TABLE);
    if (count) drop_walk_unless_complete(L, count);
    return return_entry(L);
  }
  if (!push_walk(L)) {
    lua_pushvalue(L, KEY);
    if (keys_advance(L, TABLE) <= FEW_KEYS) return return_entry(L);
    lua_pushvalue(L, push_key_list(L, vm_count_keys(vm_at(L, TABLE), &(bool){0})));
    set_walk(L);
  }
  int list = lua_gettop(L);
  lua_Integer position = push_entry_after(L, list, position_of_key(L, list));
  if (position) {
    lua_pushinteger(L, position);
    lua_rawseti(L, list, 0);
    return 2;
  }
  lua_pushnil(L);
  lua_rawseti(L, list, 0);
  set_walk(L);
  recycle(L, list);
  lua_pushnil(L);
  return 1;
}

// Spares a sequence the search for its first key.
static int step_sequence(lua_State *L) {
  if (lua_isnil(L, KEY) && lua_istable(L, TABLE)) {
    if (push_entry_following(L, 0)) return 2;
    lua_settop(L, KEY);
  }
  return base_next(L);
}

static int quick_next(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  if (count < 2 || args[0].tag != VM_TABLE || args[1].tag != VM_INTEGER ||
      args[1].integer == INT64_MAX)
    return VM_DECLINE;
  int64_t key = args[1].integer + 1;
  const vm_value *value = vm_item(args, key);
  if (vm_type(value) == LUA_TNIL) return VM_DECLINE;
  vm_set_integer(results, key);
  vm_copy(results + 1, value);
  return 2;
}

// The upvalues of step_list.
enum { LIST = 1, POSITION, LISTED_TABLE };

// Called in any other way than a `for` loop does, it is simply `next`.
static int step_list(lua_State *L) {
  const int list = lua_upvalueindex(LIST), position = lua_upvalueindex(POSITION);
  lua_Integer at = lua_tointeger(L, position);
  if (!lua_rawequal(L, TABLE, lua_upvalueindex(LISTED_TABLE)) || lua_isnil(L, list) ||
      lua_gettop(L) < KEY || !is_key_at(L, list, at))
    return base_next(L);
  lua_pushvalue(L, list);
  int own_list = lua_gettop(L);
  at = push_entry_after(L, own_list, at);
  if (!at) {
    recycle(L, own_list);
    lua_copy(L, -1, list);
    return 1;
  }
  lua_pushinteger(L, at);
  lua_replace(L, position);
  return 2;
}

static int quick_step_list(lua_State *L, const vm_value *args, int count, vm_value *results) {
  (void)L;
  vm_value *list = vm_upvalue(args - 1, LIST), *position = list + (POSITION - LIST);
  if (count < 2 || list->tag != VM_TABLE || !vm_identical(args, list + (LISTED_TABLE - LIST)) ||
      !vm_identical(args + 1, vm_item(list, position->integer)))
    return VM_DECLINE;
  const vm_value *key = vm_item(list, position->integer + 1);
  const vm_value *value = vm_type(key) == LUA_TNIL ? key : vm_entry(args, key);
  if (vm_type(value) == LUA_TNIL) return VM_DECLINE;
  position->integer++;
  vm_copy(results, key);
  vm_copy(results + 1, value);
  return 2;
}

static int finish_pairs(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 3;
}

static int base_pairs(lua_State *L) {
  luaL_checkany(L, TABLE);
  if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, TABLE);
    lua_callk(L, 1, 3, 0, finish_pairs);
    return 3;
  }
  luaL_checktype(L, TABLE, LUA_TTABLE);
  bool is_sequence;
  uint32_t count = vm_count_keys(vm_at(L, TABLE), &is_sequence);
  if (is_sequence) {
    drop_walk_unless_complete(L, count);
    lua_pushcfunction(L, step_sequence);
  } else {
    push_key_list(L, count);
    lua_pushinteger(L, 0);
    lua_pushvalue(L, TABLE);
    lua_pushcclosure(L, step_list, LISTED_TABLE);
  }
  lua_pushvalue(L, TABLE);
  lua_pushnil(L);
  return 3;
}

static void open(lua_State *L) {
  lua_getglobal(L, "next");
  lua_setfield(L, -2, "raw_next");
  lua_register(L, "next", base_next);
  lua_register(L, "pairs", base_pairs);
  vm_add_shortcut(L, base_next, quick_next);
  vm_add_shortcut(L, step_sequence, quick_next);
  vm_add_shortcut(L, step_list, quick_step_list);
  lua_getglobal(L, "pairs");
  lua_setfield(L, -2, "pairs");
  script_push(L, REF_ORDER);
  for (int drawing = 0; drawing <= 1; drawing++) {
    lua_newtable(L);
    lua_rawseti(L, -2, SPARES + drawing);
    lua_newtable(L);
    make_keys_weak(L);
    lua_rawseti(L, -2, WALKS + drawing);
  }
  lua_pop(L, 1);
}

const module pairs_module = {.open = open};
