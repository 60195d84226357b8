// Reading the text of a save as data.
#include "script/save/format.h"

#include "script/script.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 48, LARGEST_EXPONENT = 9999 };

typedef struct parser {
  lua_State *L;
  const char *start, *at, *end;
  error *failure;
} parser;

static bool damaged(const parser *r, const char *reason) {
  int line = 1;
  for (const char *c = r->start; c < r->at; c++) line += *c == '\n';
  return error_set(r->failure, "it is damaged: line %d: %s", line, reason);
}

static char peek(const parser *r) { return r->at < r->end ? *r->at : '\0'; }

static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static void skip_space(parser *r) {
  while (is_space(peek(r))) r->at++;
}

// Steps over `text` if that comes next.
static bool take(parser *r, const char *text) {
  size_t size = strlen(text);
  if ((size_t)(r->end - r->at) < size || memcmp(r->at, text, size) != 0) return false;
  r->at += size;
  return true;
}

static bool take_token(parser *r, const char *text) {
  skip_space(r);
  return take(r, text);
}

static bool take_hex(parser *r, int digits, uint32_t *value) {
  for (*value = 0; digits--; r->at++) {
    char c = peek(r), lower = (char)(c | ' ');
    if (!save_is_digit(c) && (lower < 'a' || lower > 'f')) return false;
    *value = *value << 4 | (uint32_t)(save_is_digit(c) ? c - '0' : lower - 'a' + 10);
  }
  return true;
}

// Fails if there are no digits, or they come to more than `limit`.
static bool take_count(parser *r, int limit, int *value) {
  const char *first = r->at;
  for (*value = 0; *value <= limit && save_is_digit(peek(r)); r->at++)
    *value = *value * 10 + (*r->at - '0');
  return r->at > first && *value <= limit;
}

// Appends digits to `text` and returns how many.
static int copy_digits(parser *r, char *text, int *size) {
  int first = *size;
  while (*size < LONGEST_NUMBER && save_is_digit(peek(r))) text[(*size)++] = *r->at++;
  return *size - first;
}

// The point is folded into the exponent, since strtod would want the locale's own.
static bool read_number(parser *r) {
  char text[LONGEST_NUMBER + 16] = "-";
  int size = take(r, "-"), exponent = 0;
  if (!copy_digits(r, text, &size)) return damaged(r, "a value was expected");
  bool has_point = take(r, ".");
  int decimals = has_point ? copy_digits(r, text, &size) : 0;
  bool has_exponent = take(r, "e");
  bool is_small = has_exponent && !take(r, "+") && take(r, "-");
  if (size == LONGEST_NUMBER || (has_point && !decimals) ||
      (has_exponent && !take_count(r, LARGEST_EXPONENT, &exponent)))
    return damaged(r, "a number is malformed");
  if (has_point || has_exponent) {
    snprintf(text + size, 16, "e%d", (is_small ? -exponent : exponent) - decimals);
    lua_pushnumber(r->L, strtod(text, NULL));
    return true;
  }
  errno = 0;
  lua_pushinteger(r->L, strtoll(text, NULL, 10));
  return errno == 0 || damaged(r, "an integer is too large");
}

// The opening quote has been taken.
static bool read_string(parser *r) {
  luaL_Buffer text;
  luaL_buffinit(r->L, &text);
  while (!take(r, "\"")) {
    uint32_t byte = (unsigned char)peek(r);
    if (byte < ' ') return damaged(r, "a string is not closed");
    r->at++;
    if (byte == '\\') {
      if (take(r, "n"))
        byte = '\n';
      else if (take(r, "t"))
        byte = '\t';
      else if (take(r, "\""))
        byte = '"';
      else if (!take(r, "\\") && !(take(r, "x") && take_hex(r, 2, &byte)))
        return damaged(r, "a string has an unknown escape");
    }
    luaL_addchar(&text, (char)byte);
  }
  luaL_pushresult(&text);
  return true;
}

static bool read_scalar(parser *r) {
  if (take_token(r, "\"")) return read_string(r);
  if (take(r, "true"))
    lua_pushboolean(r->L, true);
  else if (take(r, "false"))
    lua_pushboolean(r->L, false);
  else if (take(r, "inf"))
    lua_pushnumber(r->L, INFINITY);
  else if (take(r, "-inf"))
    lua_pushnumber(r->L, -INFINITY);
  else if (take(r, "nan"))
    lua_pushnumber(r->L, NAN);
  else
    return read_number(r);
  return true;
}

// An entry with no key of its own takes the next of 1, 2, 3...
static bool read_key(parser *r, lua_Integer *length) {
  if (take_token(r, "[")) {
    if (!read_scalar(r)) return false;
    if (lua_type(r->L, -1) == LUA_TNUMBER && isnan(lua_tonumber(r->L, -1)))
      return damaged(r, "a key is nan");
    return (take_token(r, "]") && take_token(r, "=")) || damaged(r, "'] =' was expected");
  }
  const char *word = r->at;
  while (save_is_word(peek(r))) r->at++;
  size_t size = (size_t)(r->at - word);
  if (size && !save_is_digit(*word) && take_token(r, "=")) {
    lua_pushlstring(r->L, word, size);
  } else {
    r->at = word;
    lua_pushinteger(r->L, ++*length);
  }
  return true;
}

// The opening brace has been taken.
static bool read_table(parser *r, int depth) {
  lua_State *L = r->L;
  if (depth > SAVE_MAX_DEPTH) return damaged(r, "tables are nested too deep");
  reserve_stack(L, 8);
  lua_newtable(L);
  for (lua_Integer length = 0; !take_token(r, "}");) {
    if (!read_key(r, &length)) return false;
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TNIL) return damaged(r, "a key comes twice");
    lua_pop(L, 1);
    if (!(take_token(r, "{") ? read_table(r, depth + 1) : read_scalar(r))) return false;
    lua_rawset(L, -3);
    if (!take_token(r, ",") && peek(r) != '}') return damaged(r, "',' or '}' was expected");
  }
  return true;
}

static bool read_header(parser *r) {
  int version;
  if (!take(r, SAVE_HEADER) || !take_count(r, UINT16_MAX, &version) || version < 1)
    return error_set(r->failure, "it is damaged: it does not begin like a save");
  return version <= SAVE_VERSION ||
         error_set(r->failure, "it has format %d, from a later version of Quiver", version);
}

// Checks the last line, and leaves the parser with what comes before it.
static bool read_footer(parser *r) {
  parser footer = *r;
  while (footer.end > r->at && is_space(footer.end[-1])) footer.end--;
  for (footer.at = footer.end; footer.at > r->at && footer.at[-1] != '\n';) footer.at--;
  r->end = footer.at;
  uint32_t checksum = 0;
  bool has_footer = take(&footer, SAVE_FOOTER), unchecked = take(&footer, "none");
  if (!has_footer || !(unchecked || take_hex(&footer, 8, &checksum)) || footer.at != footer.end)
    return error_set(r->failure, "it is damaged: it does not end with a checksum");
  return unchecked || checksum == save_checksum(r->start, (size_t)(r->end - r->start)) ||
         error_set(r->failure, "it is damaged: its checksum does not match");
}

static bool read_body(parser *r) {
  if (!take_token(r, "{")) return damaged(r, "'{' was expected");
  if (!read_table(r, 1)) return false;
  skip_space(r);
  return r->at == r->end || damaged(r, "something follows the table");
}

bool save_decode(lua_State *L, const char *bytes, size_t size, error *failure) {
  parser r = {L, bytes, bytes, bytes + size, failure};
  if (take(&r, "\xEF\xBB\xBF")) r.start = r.at; // an editor's byte order mark
  int top = lua_gettop(L);
  if (read_header(&r) && read_footer(&r) && read_body(&r)) return true;
  lua_settop(L, top);
  return false;
}
