// JSON to Lua values and back, for quiver.json and the map readers.
#include "asset/formats.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"

#include <stdlib.h>
#include <string.h>

#include <yyjson.h>

enum { MAX_DEPTH = 100, MAX_TEXT_MIB = 128 };

// Calls `work` so that its error comes back, for the caller to free what yyjson holds first.
static bool call_protected(lua_State *L, lua_CFunction work, void *job, int value) {
  lua_pushcfunction(L, work);
  lua_pushlightuserdata(L, job);
  lua_pushvalue(L, value);
  return lua_pcall(L, 2, 1, 0) == LUA_OK;
}

typedef struct decoding {
  yyjson_doc *document;
  const char *text; // as it was before yyjson wrote its strings into `parsed`
  char *parsed;
  size_t counted; // how much of it `line` covers
  lua_Integer line;
  bool too_deep;
} decoding;

enum { LINES = 2 }; // on the stack while decoding

static void count_lines_to(decoding *d, size_t offset) {
  for (; d->counted < offset; d->counted++) d->line += d->text[d->counted] == '\n';
}

static void push_decoded(lua_State *L, decoding *d, yyjson_val *value, int depth);

static void push_object(lua_State *L, decoding *d, yyjson_val *source, int depth) {
  lua_createtable(L, 0, (int)yyjson_obj_size(source));
  yyjson_obj_iter entries = yyjson_obj_iter_with(source);
  for (yyjson_val *key; (key = yyjson_obj_iter_next(&entries));) {
    count_lines_to(d, (size_t)(yyjson_get_str(key) - d->parsed));
    if (entries.idx == 1 && lua_istable(L, LINES)) {
      lua_pushvalue(L, -1);
      lua_pushinteger(L, d->line);
      lua_rawset(L, LINES);
    }
    lua_pushlstring(L, yyjson_get_str(key), yyjson_get_len(key));
    push_decoded(L, d, yyjson_obj_iter_get_val(key), depth + 1);
    lua_rawset(L, -3);
  }
}

static void push_decoded(lua_State *L, decoding *d, yyjson_val *value, int depth) {
  if (yyjson_is_ctn(value)) {
    d->too_deep = depth == MAX_DEPTH;
    if (d->too_deep) lua_error(L);
    reserve_stack(L, 4);
  }
  if (yyjson_is_obj(value)) {
    push_object(L, d, value, depth);
  } else if (yyjson_is_arr(value)) {
    lua_createtable(L, (int)yyjson_arr_size(value), 0);
    yyjson_arr_iter items = yyjson_arr_iter_with(value);
    for (yyjson_val *item; (item = yyjson_arr_iter_next(&items));) {
      push_decoded(L, d, item, depth + 1);
      lua_rawseti(L, -2, (lua_Integer)items.idx);
    }
  } else if (yyjson_is_str(value)) {
    lua_pushlstring(L, yyjson_get_str(value), yyjson_get_len(value));
  } else if (yyjson_is_sint(value) || (yyjson_is_uint(value) && yyjson_get_sint(value) >= 0)) {
    lua_pushinteger(L, yyjson_get_sint(value));
  } else if (yyjson_is_num(value)) {
    lua_pushnumber(L, yyjson_get_num(value));
  } else if (yyjson_is_bool(value)) {
    lua_pushboolean(L, yyjson_get_bool(value));
  } else {
    lua_pushnil(L);
  }
}

static int decode_document(lua_State *L) {
  decoding *d = lua_touserdata(L, 1);
  push_decoded(L, d, yyjson_doc_get_root(d->document), 0);
  return 1;
}

static int push_refusal(lua_State *L, const decoding *d, const char *cause) {
  lua_pushnil(L);
  lua_pushfstring(L, "%s:%I: %s", lua_tostring(L, 2), d->line, cause);
  return 2;
}

// (text, name, lines): gives the value, or nil and "name:line: cause". `lines`, if it is a table,
// gets the line of each object.
static int core_decode_json(lua_State *L) {
  lua_settop(L, 3);
  qv_file file = {lua_tostring(L, 2), lua_tostring(L, 1), lua_rawlen(L, 1)};
  decoding d = {.line = 1};
  if (file.size > MAX_TEXT_MIB << 20)
    return push_refusal(L, &d, lua_pushfstring(L, "this is over %d MiB", MAX_TEXT_MIB));
  size_t room = script_text_room(file.size) + YYJSON_PADDING_SIZE, length;
  char *text = scratch_take(&services_of(L)->scratch, SCRATCH_TEXT, 2 * room);
  if (!text) fail_memory(L);
  error failure;
  if (!text_decode(&file, text, &length, &failure)) {
    lua_pushnil(L);
    lua_pushstring(L, failure.text);
    return 2;
  }
  d.text = text;
  d.parsed = memcpy(text + room, text, length);
  memset(d.parsed + length, 0, YYJSON_PADDING_SIZE);
  yyjson_read_err fault;
  d.document = yyjson_read_opts(d.parsed, length, YYJSON_READ_INSITU, NULL, &fault);
  if (!d.document && fault.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) fail_memory(L);
  if (!d.document) {
    count_lines_to(&d, fault.pos < length ? fault.pos : length);
    return push_refusal(
        L, &d,
        lua_pushfstring(L, "this is not valid JSON: %s", length ? fault.msg : "it is empty"));
  }
  bool ok = call_protected(L, decode_document, &d, 3);
  yyjson_doc_free(d.document);
  if (d.too_deep)
    return push_refusal(L, &d, lua_pushfstring(L, "this nests over %d deep", MAX_DEPTH));
  return ok ? 1 : lua_error(L);
}

typedef struct encoding {
  yyjson_mut_doc *document;
  yyjson_write_flag flags;
  char *text;
  size_t size; // so far, roughly
} encoding;

static yyjson_mut_val *made(lua_State *L, yyjson_mut_val *value) {
  if (!value) fail_memory(L);
  return value;
}

static yyjson_mut_val *encode_top(lua_State *L, encoding *e, int depth);

static yyjson_mut_val *encode_list(lua_State *L, encoding *e, lua_Integer count, int depth) {
  yyjson_mut_val *list = made(L, yyjson_mut_arr(e->document));
  for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i);
    yyjson_mut_arr_append(list, encode_top(L, e, depth + 1));
  }
  return list;
}

static yyjson_mut_val *encode_object(lua_State *L, encoding *e, uint32_t count, int depth) {
  yyjson_mut_val *entries = made(L, yyjson_mut_obj(e->document));
  lua_createtable(L, (int)count, 0);
  keys_list(L, lua_gettop(L) - 1, lua_gettop(L), count);
  for (uint32_t i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i);
    yyjson_mut_val *key = encode_top(L, e, depth);
    lua_rawget(L, -3);
    yyjson_mut_obj_add(entries, key, encode_top(L, e, depth + 1));
  }
  lua_pop(L, 1);
  return entries;
}

// A list may have gaps, which become null, as long as half of it is there.
static yyjson_mut_val *encode_table(lua_State *L, encoding *e, int depth) {
  if (depth == MAX_DEPTH)
    script_fail(L, "json.encode: tables nest over %d deep, or one holds itself", MAX_DEPTH);
  reserve_stack(L, 8);
  uint32_t count = 0, names = 0, places = 0;
  lua_Integer last = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), count++) {
    lua_Integer place = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    names += lua_type(L, -2) == LUA_TSTRING;
    places += place > 0;
    if (place > last) last = place;
  }
  if (places == count && last <= 2 * (lua_Integer)count + 8) return encode_list(L, e, last, depth);
  if (names == count) return encode_object(L, e, count, depth);
  script_fail(L, "json.encode: a table must be a list, or have only strings as keys");
}

static yyjson_mut_val *encode_top(lua_State *L, encoding *e, int depth) {
  e->size += 8 + (lua_type(L, -1) == LUA_TSTRING ? lua_rawlen(L, -1) : 0);
  if (e->size > MAX_TEXT_MIB << 20)
    script_fail(L, "json.encode: this is over %d MiB", MAX_TEXT_MIB);
  switch (lua_type(L, -1)) {
  case LUA_TNIL: return made(L, yyjson_mut_null(e->document));
  case LUA_TBOOLEAN: return made(L, yyjson_mut_bool(e->document, lua_toboolean(L, -1)));
  case LUA_TSTRING:
    return made(L, yyjson_mut_strn(e->document, lua_tostring(L, -1), lua_rawlen(L, -1)));
  case LUA_TTABLE: return encode_table(L, e, depth);
  case LUA_TNUMBER:
    if (lua_isinteger(L, -1)) return made(L, yyjson_mut_sint(e->document, lua_tointeger(L, -1)));
    if (isfinite(lua_tonumber(L, -1)))
      return made(L, yyjson_mut_real(e->document, lua_tonumber(L, -1)));
    fail_expected(L, -1, "json.encode: a number", "finite");
  default: fail_expected(L, -1, "json.encode: a value", "a table, string, number or boolean");
  }
}

static int encode_document(lua_State *L) {
  encoding *e = lua_touserdata(L, 1);
  yyjson_write_err fault;
  size_t length;
  e->text = yyjson_mut_val_write_opts(encode_top(L, e, 0), e->flags, NULL, &length, &fault);
  if (!e->text && fault.code == YYJSON_WRITE_ERROR_MEMORY_ALLOCATION) fail_memory(L);
  if (!e->text) script_fail(L, "json.encode: a string is not valid UTF-8");
  lua_pushlstring(L, e->text, length);
  return 1;
}

static int json_encode(lua_State *L) {
  static const char *const keys[] = {"indent", NULL};
  lua_settop(L, 2);
  encoding e = {0};
  if (!lua_isnil(L, 2)) {
    check_keys(L, 2, "json.encode", keys);
    if (push_option(L, 2, "indent") && check_flag(L, -1, "json.encode: indent"))
      e.flags = YYJSON_WRITE_PRETTY_TWO_SPACES;
  }
  e.document = yyjson_mut_doc_new(NULL);
  if (!e.document) fail_memory(L);
  bool ok = call_protected(L, encode_document, &e, 1);
  yyjson_mut_doc_free(e.document);
  free(e.text);
  return ok ? 1 : lua_error(L);
}

static const luaL_Reg core[] = {
    {"decode_json", core_decode_json}, {"encode_json", json_encode}, {NULL, NULL}};

const module json_module = {.core = core};
