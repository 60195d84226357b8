// Writing a table as the text of a save.
#include "base/text.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/save/format.h"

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
static size_t character_length(const char *start, const char *end) {
  const char *after = start;
  return utf8_take(&after, end) >= 0x80 ? (size_t)(after - start) : 0;
}

static void put_string(writer *w, const char *text, size_t size) {
  put_text(w, "\"");
  for (size_t i = 0; i < size;) {
    unsigned char c = (unsigned char)text[i];
    bool plain = c >= ' ' && c < 0x7F && c != '"' && c != '\\';
    size_t length = plain ? 1 : character_length(text + i, text + size);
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

// Pushes a sorted list of the keys other than 1 to `length`, and returns how many there are.
static uint32_t push_sorted_keys(writer *w, int table, lua_Integer length) {
  lua_State *L = w->L;
  lua_newtable(L);
  int list = lua_gettop(L);
  uint32_t count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    lua_pop(L, 1);
    if (lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 1 && lua_tointeger(L, -1) <= length)
      continue;
    lua_pushvalue(L, -1);
    lua_rawseti(L, list, ++count);
  }
  keys_sort(L, list, count);
  for (uint32_t i = 1; i <= count; i++, lua_pop(L, 1)) {
    int type = lua_rawgeti(L, list, i);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
      fail_type(w, "has a key that is", type);
  }
  return count;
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
  reserve_stack(L, 16);
  for (int i = 0; i < w->depth; i++)
    if (w->levels[i].table == lua_topointer(L, table))
      script_fail(L, "save.write: %s is a table that it lies inside; a cycle cannot be saved",
                  push_path(w));
  if (w->depth == SAVE_MAX_DEPTH)
    script_fail(L, "save.write: %s is nested over %d tables deep", push_path(w), SAVE_MAX_DEPTH);

  lua_Integer length = 0;
  for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; lua_pop(L, 1)) length++;
  lua_pop(L, 1);
  uint32_t count = push_sorted_keys(w, table, length);
  put_text(w, "{");
  for (lua_Integer i = 1; i <= length; i++) {
    lua_pushinteger(L, i);
    put_entry(w, table, false);
  }
  for (uint32_t i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    put_entry(w, table, true);
  }
  if (length || count) put_new_line(w);
  put_text(w, "}");
  lua_pop(L, 1);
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
