// `pairs` and `next` in the order of key_order.h. A loop sorts the keys once into a list and walks
// that, skipping whichever have been cleared since.
//
// `pairs` keeps the list in its iterator, step_list. `next` has no state of its own, so its list,
// called a walk, is kept by table until the loop ends. With few keys left it just searches for the
// least, and a sequence needs no list at all. Lists and iterators are reused, to make no garbage.
#include "script/library/key_order.h"
#include "script/module.h"

// Entries of REF_ORDER. on_draw has a second of each, so that it leaves no trace in the first.
enum {
  WALKS = 1,       // by table, the list that `next` is walking; [0] is the position last returned
  SPARE_LISTS = 3, // emptied, to use again
  SPARE_STEPS = 5, // step_list closures whose loop has ended, likewise
};
enum { MAX_SPARES = 8, FEW_KEYS = 4 };
enum { TABLE = 1, KEY = 2 }; // the arguments of every iterator

static const vm_value *store_of(lua_State *L, int which) {
  const script *s = script_of(L);
  return vm_item(vm_ref(L, s->refs[REF_ORDER]), which + s->now.drawing);
}

static void push_store(lua_State *L, int which) { vm_push(L, store_of(L, which)); }

// The first place among the spares that is in use, or that is not; NULL if there is none.
static vm_value *find_spare(lua_State *L, int which, bool in_use) {
  vm_value *spares = vm_items(L, store_of(L, which), &(uint32_t){0});
  for (int i = 0; i < MAX_SPARES; i++)
    if ((vm_type(&spares[i]) != LUA_TNIL) == in_use) return &spares[i];
  return NULL;
}

static bool push_spare(lua_State *L, int which) {
  vm_value *spare = find_spare(L, which, true);
  if (!spare) return false;
  vm_push(L, spare);
  vm_set_nil(spare);
  return true;
}

static void keep_spare(lua_State *L, int which, const vm_value *value) {
  vm_value *spare = find_spare(L, which, false);
  if (spare) vm_copy(spare, value);
}

static int push_key_list(lua_State *L, uint32_t count) {
  if (!push_spare(L, SPARE_LISTS)) lua_newtable(L);
  int list = lua_gettop(L);
  keys_list(L, TABLE, list, count);
  return list;
}

// False if some keys are left: those of a list that `next` walked may have moved to its hash part.
static bool empty_list(lua_State *L, const vm_value *list) {
  uint32_t room, count = 0;
  vm_value *keys = vm_items(L, list, &room);
  while (count < room && vm_type(&keys[count]) != LUA_TNIL) vm_set_nil(&keys[count++]);
  return count < room || vm_type(vm_item(list, count + 1)) == LUA_TNIL;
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
  if (empty_list(L, vm_at(L, list))) keep_spare(L, SPARE_LISTS, vm_at(L, list));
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

// Takes the step that a `for` loop asks for, and declines any other.
static int quick_step_list(lua_State *L, const vm_value *args, int count, vm_value *results) {
  vm_value *list = vm_upvalue(args - 1, LIST), *position = list + (POSITION - LIST);
  if (count < 2 || args->tag != VM_TABLE || !vm_identical(args, list + (LISTED_TABLE - LIST)))
    return VM_DECLINE;
  uint32_t room, at = (uint32_t)position->integer;
  const vm_value *keys = vm_items(L, list, &room);
  if (at ? !vm_identical(args + 1, &keys[at - 1]) : args[1].tag != VM_NIL) return VM_DECLINE;
  for (; at < room && vm_type(&keys[at]) != LUA_TNIL; at++) {
    const vm_value *value = vm_entry(args, &keys[at]);
    if (vm_type(value) == LUA_TNIL) continue;
    position->integer = at + 1;
    vm_copy(results, &keys[at]);
    vm_copy(results + 1, value);
    return 2;
  }
  empty_list(L, list);
  vm_set_nil(list + (LISTED_TABLE - LIST));
  keep_spare(L, SPARE_STEPS, args - 1);
  vm_set_nil(results);
  return 1;
}

// Called in any other way than a `for` loop does, it is simply `next`.
static int step_list(lua_State *L) {
  int count = lua_gettop(L);
  lua_settop(L, KEY + 2);
  int results = quick_step_list(L, vm_at(L, TABLE), count, vm_at(L, KEY + 1));
  lua_settop(L, results == VM_DECLINE ? count < KEY ? count : KEY : KEY + results);
  return results == VM_DECLINE ? base_next(L) : results;
}

static void push_step_list(lua_State *L, uint32_t count) {
  if (!push_spare(L, SPARE_STEPS)) {
    lua_newtable(L);
    lua_pushnil(L);
    lua_pushnil(L);
    lua_pushcclosure(L, step_list, LISTED_TABLE);
  }
  vm_value *list = vm_upvalue(vm_at(L, -1), LIST);
  vm_set_integer(list + (POSITION - LIST), 0);
  vm_push(L, list);
  keys_list(L, TABLE, lua_gettop(L), count);
  lua_copy(L, TABLE, -1);
  lua_setupvalue(L, -2, LISTED_TABLE);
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
    push_step_list(L, count);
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
    for (int which = SPARE_LISTS; which <= SPARE_STEPS; which += 2) {
      lua_createtable(L, MAX_SPARES, 0);
      lua_rawseti(L, -2, which + drawing);
    }
    lua_newtable(L);
    make_keys_weak(L);
    lua_rawseti(L, -2, WALKS + drawing);
  }
  lua_pop(L, 1);
}

const module pairs_module = {.open = open};
