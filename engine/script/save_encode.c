// Writing a table as the text of a save.
#include "script/check.h"
#include "script/save_format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A table being written, and where its current key lies on the stack.
typedef struct level {
  const void *table;
  int key;
} level;

typedef struct writer {
  lua_State *L;
  int store; // stack index of the userdata that holds the text, so that an error leaks nothing
  char *text;
  size_t size, capacity;
  level levels[SAVE_MAX_DEPTH];
  int depth;
} writer;

static void put(writer *w, const char *bytes, size_t size) {
  if (size > SAVE_MAX_BYTES - w->size)
    script_fail(w->L, "save.write: the save would be over %d MiB", SAVE_MAX_BYTES >> 20);
  if (w->size + size > w->capacity) {
    w->capacity = 2 * (w->size + size);
    w->text = memcpy(lua_newuserdatauv(w->L, w->capacity, 0), w->text, w->size);
    lua_replace(w->L, w->store);
  }
  memcpy(w->text + w->size, bytes, size);
  w->size += size;
}

static void put_text(writer *w, const char *text) { put(w, text, strlen(text)); }

static void put_new_line(writer *w) {
  put_text(w, "\n");
  for (int i = 0; i < w->depth; i++) put_text(w, "  ");
}

// The fewest of 15, 16 or 17 digits that read back the same.
static void put_float(writer *w, double value) {
  if (!isfinite(value)) {
    put_text(w, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    return;
  }
  char text[64];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value) break;
  }
  size_t whole = strspn(text, "-0123456789");
  const char *rest = text + whole + strcspn(text + whole, "0123456789e"); // past the locale's point
  put(w, text, whole);
  if (*rest != 'e') put_text(w, ".");
  put_text(w, *rest ? rest : "0");
}

// The length of the well-formed UTF-8 character of several bytes that starts here, or 0.
static size_t character_length(const unsigned char *c) {
  size_t length = c[0] < 0xC2 ? 0 : c[0] < 0xE0 ? 2 : c[0] < 0xF0 ? 3 : c[0] < 0xF5 ? 4 : 0;
  int low = c[0] == 0xE0 ? 0xA0 : c[0] == 0xF0 ? 0x90 : 0x80;
  int high = c[0] == 0xED ? 0x9F : c[0] == 0xF4 ? 0x8F : 0xBF;
  for (size_t i = 1; i < length; i++, low = 0x80, high = 0xBF)
    if (c[i] < low || c[i] > high) return 0; // a Lua string's closing NUL stops this
  return length;
}

static void put_string(writer *w, const char *text, size_t size) {
  put_text(w, "\"");
  for (size_t i = 0; i < size;) {
    unsigned char c = (unsigned char)text[i];
    bool plain = c >= ' ' && c < 0x7F && c != '"' && c != '\\';
    size_t length = plain ? 1 : character_length((const unsigned char *)text + i);
    if (length) {
      put(w, text + i, length);
      i += length;
      continue;
    }
    char escape[8] = {'\\', c == '\n' ? 'n' : c == '\t' ? 't' : (char)c};
    if (c != '\n' && c != '\t' && c != '"' && c != '\\')
      snprintf(escape, sizeof escape, "\\x%02X", c);
    put_text(w, escape);
    i++;
  }
  put_text(w, "\"");
}

static bool is_bare_key(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return false;
  size_t size;
  const char *text = lua_tolstring(L, index, &size);
  for (size_t i = 0; i < size; i++)
    if (!save_is_word(text[i])) return false;
  return size > 0 && !save_is_digit(text[0]);
}

// Where the writer stands, as in "table.items[3].use".
static const char *push_path(const writer *w) {
  lua_State *L = w->L;
  lua_pushliteral(L, "table");
  for (int i = 0; i < w->depth; i++) {
    int key = w->levels[i].key;
    bool quoted = lua_type(L, key) == LUA_TSTRING;
    const char *format = is_bare_key(L, key) ? ".%s" : quoted ? "[\"%s\"]" : "[%s]";
    lua_pushfstring(L, format, luaL_tolstring(L, key, NULL));
    lua_remove(L, -2);
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}

static _Noreturn void fail_type(const writer *w, const char *verb, int type) {
  const char *noun = type == LUA_TLIGHTUSERDATA ? "an object"
                     : type == LUA_TTHREAD
                         ? "a coroutine"
                         : lua_pushfstring(w->L, "a %s", lua_typename(w->L, type));
  script_fail(w->L, "save.write: %s %s %s, which cannot be saved", push_path(w), verb, noun);
}

// Ranks give the order of keys of different types.
typedef enum key_rank { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN } key_rank;

typedef struct sorted_key {
  key_rank rank;
  lua_Integer whole; // also a boolean, or a string's length
  double number;
  const char *text;
  lua_Integer position; // in the list of keys
} sorted_key;

static int compare_keys(const void *first, const void *second) {
  const sorted_key *a = first, *b = second;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->rank == KEY_FLOAT) return (a->number > b->number) - (a->number < b->number);
  size_t shared = (size_t)(a->whole < b->whole ? a->whole : b->whole);
  int order = a->rank == KEY_STRING ? memcmp(a->text, b->text, shared) : 0;
  return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

static sorted_key describe_key(const writer *w) {
  lua_State *L = w->L;
  int type = lua_type(L, -1);
  if (type == LUA_TBOOLEAN) return (sorted_key){KEY_BOOLEAN, .whole = lua_toboolean(L, -1)};
  if (type == LUA_TSTRING)
    return (sorted_key){KEY_STRING, (lua_Integer)lua_rawlen(L, -1), .text = lua_tostring(L, -1)};
  if (type != LUA_TNUMBER) fail_type(w, "has a key that is", type);
  if (lua_isinteger(L, -1)) return (sorted_key){KEY_INTEGER, .whole = lua_tointeger(L, -1)};
  return (sorted_key){KEY_FLOAT, .number = lua_tonumber(L, -1)};
}

// Pushes a list of the keys other than 1 to `length`, then the returned array.
static sorted_key *push_sorted_keys(writer *w, int table, lua_Integer length, lua_Integer *count) {
  lua_State *L = w->L;
  lua_newtable(L);
  int list = lua_gettop(L);
  *count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_pop(L, 1);
    if (lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 1 && lua_tointeger(L, -1) <= length)
      continue;
    lua_pushvalue(L, -1);
    lua_rawseti(L, list, ++*count);
  }
  sorted_key *keys = lua_newuserdatauv(L, (size_t)*count * sizeof *keys, 0);
  for (lua_Integer i = 0; i < *count; i++) {
    lua_rawgeti(L, list, i + 1);
    keys[i] = describe_key(w);
    keys[i].position = i + 1;
    lua_pop(L, 1);
  }
  qsort(keys, (size_t)*count, sizeof *keys, compare_keys);
  return keys;
}

static void put_value(writer *w, int index);

// Writes the entry whose key is on top of the stack, and pops that.
static void put_entry(writer *w, int table, bool with_key) {
  lua_State *L = w->L;
  int key = lua_gettop(L);
  lua_pushvalue(L, key);
  lua_rawget(L, table);
  w->levels[w->depth++] = (level){lua_topointer(L, table), key};
  if (!lua_isnil(L, -1)) { // a weak table can lose entries meanwhile
    put_new_line(w);
    if (with_key && is_bare_key(L, key)) {
      put_text(w, lua_tostring(L, key));
    } else if (with_key) {
      put_text(w, "[");
      put_value(w, key);
      put_text(w, "]");
    }
    if (with_key) put_text(w, " = ");
    put_value(w, key + 1);
    put_text(w, ",");
  }
  w->depth--;
  lua_pop(L, 2);
}

static void put_table(writer *w, int table) {
  lua_State *L = w->L;
  luaL_checkstack(L, 16, NULL);
  for (int i = 0; i < w->depth; i++)
    if (w->levels[i].table == lua_topointer(L, table))
      script_fail(L, "save.write: %s is a table that it lies inside; a cycle cannot be saved",
                  push_path(w));
  if (w->depth == SAVE_MAX_DEPTH)
    script_fail(L, "save.write: %s is nested over %d tables deep", push_path(w), SAVE_MAX_DEPTH);

  lua_Integer length = 0, count;
  for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; lua_pop(L, 1)) length++;
  lua_pop(L, 1);
  const sorted_key *keys = push_sorted_keys(w, table, length, &count);
  put_text(w, "{");
  for (lua_Integer i = 1; i <= length; i++) {
    lua_pushinteger(L, i);
    put_entry(w, table, false);
  }
  for (lua_Integer i = 0; i < count; i++) {
    lua_rawgeti(L, -2, keys[i].position);
    put_entry(w, table, true);
  }
  if (length || count) put_new_line(w);
  put_text(w, "}");
  lua_pop(L, 2);
}

static void put_value(writer *w, int index) {
  lua_State *L = w->L;
  char digits[24];
  switch (lua_type(L, index)) {
  case LUA_TBOOLEAN: put_text(w, lua_toboolean(L, index) ? "true" : "false"); break;
  case LUA_TSTRING: put_string(w, lua_tostring(L, index), lua_rawlen(L, index)); break;
  case LUA_TTABLE: put_table(w, index); break;
  case LUA_TNUMBER:
    if (lua_isinteger(L, index)) {
      snprintf(digits, sizeof digits, "%lld", (long long)lua_tointeger(L, index));
      put_text(w, digits);
    } else {
      put_float(w, lua_tonumber(L, index));
    }
    break;
  default: fail_type(w, "is", lua_type(L, index));
  }
}

void save_encode(lua_State *L, int index) {
  index = lua_absindex(L, index);
  writer w = {.L = L, .capacity = 256};
  w.text = lua_newuserdatauv(L, w.capacity, 0);
  w.store = lua_gettop(L);
  char line[32];
  snprintf(line, sizeof line, SAVE_HEADER "%d\n", SAVE_VERSION);
  put_text(&w, line);
  put_table(&w, index);
  put_text(&w, "\n");
  snprintf(line, sizeof line, SAVE_FOOTER "%08x\n", save_checksum(w.text, w.size));
  put_text(&w, line);
  lua_pushlstring(L, w.text, w.size);
  lua_replace(L, w.store);
}
