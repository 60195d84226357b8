#include "script/check.h"

#include "base/suggest.h"
#include "script/library/key_order.h"
#include "script/report.h"

#include <stdarg.h>
#include <string.h>

void script_fail(lua_State *L, const char *format, ...) {
  reserve_stack(L, 4);
  report_push_place(L);
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  lua_concat(L, 2);
  throw_top(L);
}

static const char *push_description(lua_State *L, int index) {
  reserve_stack(L, 4);
  switch (lua_type(L, index)) {
  case LUA_TNONE: return "nil";
  case LUA_TSTRING:
    return lua_rawlen(L, index) > 80 ? "a long string"
                                     : lua_pushfstring(L, "'%s'", lua_tostring(L, index));
  case LUA_TNUMBER:
    if (lua_tonumber(L, index) != lua_tonumber(L, index)) return "NaN";
    return luaL_tolstring(L, index, NULL);
  case LUA_TNIL:
  case LUA_TBOOLEAN:
  case LUA_TLIGHTUSERDATA: return luaL_tolstring(L, index, NULL);
  default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
  }
}

void fail_expected(lua_State *L, int index, const char *what, const char *expectation) {
  script_fail(L, "%s must be %s, not %s", what, expectation, push_description(L, index));
}

static suggestion suggestion_for(lua_State *L, int index) {
  return (suggestion){.typed = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : ""};
}

static _Noreturn void fail_suggesting(lua_State *L, int index, const char *context,
                                      const char *noun, const suggestion *nearest) {
  const char *typed = push_description(L, index);
  if (!nearest->best) script_fail(L, "%s: unknown %s %s", context, noun, typed);
  script_fail(L, "%s: unknown %s %s; did you mean '%s'?", context, noun, typed, nearest->best);
}

void fail_unknown(lua_State *L, int index, const char *context, const char *noun,
                  const char *const *known) {
  suggestion nearest = suggestion_for(L, index);
  for (; *known; known++) suggestion_offer(&nearest, *known);
  fail_suggesting(L, index, context, noun, &nearest);
}

void fail_unknown_key(lua_State *L, int index, const char *context, const char *noun, int known) {
  suggestion nearest = suggestion_for(L, index);
  known = lua_absindex(L, known);
  for (lua_pushnil(L); lua_next(L, known); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING) suggestion_offer(&nearest, lua_tostring(L, -2));
  fail_suggesting(L, index, context, noun, &nearest);
}

static double check_kind(lua_State *L, int index, const char *what, field_kind kind) {
  double value = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !field_accepts(kind, value))
    fail_expected(L, index, what, field_expectation(kind));
  return value;
}

double check_number(lua_State *L, int index, const char *what) {
  return check_kind(L, index, what, KIND_NUMBER);
}

double check_size(lua_State *L, int index, const char *what) {
  return check_kind(L, index, what, KIND_SIZE);
}

double check_extent(lua_State *L, int index, const char *what) {
  return fmax(check_number(L, index, what), 0);
}

uint32_t check_color(lua_State *L, int index, const char *what) {
  return (uint32_t)check_kind(L, index, what, KIND_COLOR);
}

lua_Integer check_whole(lua_State *L, int index, const char *what, lua_Integer low,
                        lua_Integer high) {
  int whole = 0;
  lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
  if (whole && value >= low && value <= high) return value;
  index = lua_absindex(L, index);
  if (index > lua_gettop(L)) lua_settop(L, index);
  fail_expected(L, index, what, lua_pushfstring(L, "a whole number from %I to %I", low, high));
}

bool check_flag(lua_State *L, int index, const char *what) {
  if (!lua_isboolean(L, index)) fail_expected(L, index, what, field_expectation(KIND_FLAG));
  return lua_toboolean(L, index);
}

const char *check_name(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TSTRING) fail_expected(L, index, what, "a string");
  size_t length;
  const char *name = lua_tolstring(L, index, &length);
  if (strlen(name) != length) script_fail(L, "%s must not contain a NUL byte", what);
  return name;
}

void check_length(lua_State *L, int index, const char *what, size_t most) {
  if (lua_rawlen(L, index) > most) script_fail(L, "%s must be at most %d bytes", what, (int)most);
}

void check_name_into(lua_State *L, int index, const char *what, char *to, size_t size) {
  const char *name = check_name(L, index, what);
  check_length(L, index, what, size - 1);
  memcpy(to, name, strlen(name) + 1);
}

int name_position(const char *const *names, const char *name) {
  for (int i = 0; names[i]; i++)
    if (strcmp(names[i], name) == 0) return i;
  return NOT_FOUND;
}

int check_choice(lua_State *L, int index, const char *what, const char *const *choices) {
  bool is_text = lua_type(L, index) == LUA_TSTRING;
  int choice = is_text ? name_position(choices, check_name(L, index, what)) : NOT_FOUND;
  if (choice != NOT_FOUND) return choice;
  index = lua_absindex(L, index);
  luaL_Buffer list;
  luaL_buffinit(L, &list);
  for (int i = 0; choices[i]; i++) {
    lua_pushfstring(L, "%s'%s'", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    luaL_addvalue(&list);
  }
  luaL_pushresult(&list);
  fail_expected(L, index, what, lua_tostring(L, -1));
}

void check_function(lua_State *L, int index, const char *what) {
  if (!lua_isfunction(L, index)) fail_expected(L, index, what, "a function");
  report_note_callback(L, index);
}

void check_table(lua_State *L, int index, const char *what) {
  if (!lua_istable(L, index)) fail_expected(L, index, what, "a table");
}

static bool is_known_key(lua_State *L, int index, const char *const *known) {
  return lua_type(L, index) == LUA_TSTRING &&
         name_position(known, lua_tostring(L, index)) != NOT_FOUND;
}

bool push_unknown_entry(lua_State *L, int table, const char *what, const char *const *known) {
  table = lua_absindex(L, table);
  int top = lua_gettop(L);
  lua_pushnil(L);
  while (lua_next(L, table) && is_known_key(L, -2, known)) lua_pop(L, 1);
  if (lua_gettop(L) == top) return false;
  // There may be several, and every run must name the same one.
  lua_settop(L, top);
  for (lua_pushnil(L); keys_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      script_fail(L, "%s: keys need names, as in { %s = ... }, and %s has none", what, known[0],
                  push_description(L, -1));
    if (!is_known_key(L, -2, known)) return true;
  }
  return false;
}

void check_keys(lua_State *L, int index, const char *what, const char *const *known) {
  if (!lua_istable(L, index) && !strchr(what, ':'))
    script_fail(L, "%s: options must be a table, as in { %s = ... }, not %s", what, known[0],
                push_description(L, index));
  check_table(L, index, what);
  if (push_unknown_entry(L, index, what, known)) fail_unknown(L, -2, what, "key", known);
}

static bool is_listed_or_known(lua_State *L, int key, lua_Unsigned length,
                               const char *const *known) {
  return lua_isinteger(L, key) ? (lua_Unsigned)lua_tointeger(L, key) - 1 < length
                               : is_known_key(L, key, known);
}

int check_list_and_keys(lua_State *L, int index, const char *what, int most,
                        const char *const *known) {
  index = lua_absindex(L, index);
  check_table(L, index, what);
  lua_Unsigned length = lua_rawlen(L, index);
  if (length > (lua_Unsigned)most) script_fail(L, "%s can list at most %d values", what, most);
  reserve_stack(L, 8);
  lua_pushnil(L);
  while (lua_next(L, index)) {
    lua_pop(L, 1);
    if (is_listed_or_known(L, -1, length, known)) continue;
    // There may be several, and every run must name the same one.
    lua_pushnil(L);
    while (keys_next(L, index) && is_listed_or_known(L, -2, length, known)) lua_pop(L, 1);
    fail_unknown(L, -2, what, "key", known);
  }
  return (int)length;
}

uint32_t check_asset(lua_State *L, int index, const char *what, asset_loader *load) {
  uint32_t id = 0;
  error failure;
  asset_status status = load(services_of(L)->assets, check_name(L, index, what), &id, &failure);
  if (status == ASSET_NO_MEMORY) fail_memory(L);
  if (status != ASSET_OK) script_fail(L, "%s: %s", what, failure.text);
  return id;
}

uint32_t check_sprite(lua_State *L, int index, const char *what) {
  return check_asset(L, index, what, assets_load_sprite);
}

bool push_option(lua_State *L, int table, const char *key) {
  reserve_stack(L, 8);
  if (lua_getfield(L, table, key) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

void check_not_drawing(lua_State *L, const char *function) {
  script_of(L)->now.acted = true;
  if (script_of(L)->now.drawing)
    script_fail(L, "%s changes the game, which on_draw must not; move it into game.on_update",
                function);
}

void check_playing(lua_State *L, const char *function) {
  check_not_drawing(L, function);
  if (script_of(L)->now.declaring)
    script_fail(L, "%s cannot run at a file's top level; move it into game.on_start", function);
}
