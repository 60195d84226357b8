// XML as Lua tables, for the Tiled reader. An element is a table of its attributes, which lists its
// children and has its name at [0] and its text at [-1].
//
// No error may leave through Expat, so it only fills a list of events. The tables are made after.
#include "script/module.h"

#include <expat.h>
#include <string.h>

enum { MAX_DEPTH = 100, MAX_TEXT_MIB = 128 };
enum { NAME_KEY = 0, TEXT_KEY = -1 };

typedef enum event_kind { EVENT_START, EVENT_STRING, EVENT_TEXT, EVENT_END } event_kind;

// It is followed by its text. An attribute is two strings.
typedef struct event {
  event_kind kind;
  uint32_t line;
  size_t length;
} event;

typedef struct parsing {
  XML_Parser parser;
  scratch *space;
  char *events;
  size_t size, last; // `last` is where the newest event begins
  int depth, data_depth;
  bool starved, too_deep;
} parsing;

static void add_event(parsing *p, event_kind kind, const char *text, size_t length) {
  if (p->starved) return;
  event added = {kind, 0, length}, last = {0};
  if (p->size) memcpy(&last, p->events + p->last, sizeof last);
  p->events = scratch_take(p->space, SCRATCH_XML, p->size + sizeof added + length);
  p->starved = !p->events;
  if (p->starved) return;
  if (kind == EVENT_TEXT && last.kind == EVENT_TEXT) {
    added.length += last.length;
  } else {
    p->last = p->size;
    p->size += sizeof added;
  }
  if (kind == EVENT_START) added.line = (uint32_t)XML_GetCurrentLineNumber(p->parser);
  memcpy(p->events + p->last, &added, sizeof added);
  memcpy(p->events + p->size, text, length);
  p->size += length;
}

static void add_text(void *user, const char *text, int length) {
  add_event(user, EVENT_TEXT, text, (size_t)length);
}

// Tiled's oldest encoding has an element for each cell. Those become text, as if they were CSV.
static bool is_cell(const parsing *p, const char *name) {
  return p->data_depth && strcmp(name, "tile") == 0;
}

static void start_element(void *user, const char *name, const char **attributes) {
  parsing *p = user;
  p->too_deep |= ++p->depth > MAX_DEPTH;
  if (p->too_deep || p->starved) {
    XML_StopParser(p->parser, false);
  } else if (is_cell(p, name)) {
    const char *number = *attributes && strcmp(*attributes, "gid") == 0 ? attributes[1] : "0";
    add_event(p, EVENT_TEXT, number, strlen(number));
    add_event(p, EVENT_TEXT, ",", 1);
  } else {
    if (!p->data_depth && strcmp(name, "data") == 0) p->data_depth = p->depth;
    add_event(p, EVENT_START, name, strlen(name));
    for (; *attributes; attributes++) add_event(p, EVENT_STRING, *attributes, strlen(*attributes));
  }
}

static void end_element(void *user, const char *name) {
  parsing *p = user;
  if (!is_cell(p, name)) add_event(p, EVENT_END, "", 0);
  if (p->depth-- == p->data_depth) p->data_depth = 0;
}

// The open elements are on the stack, above a table for the root to be listed in.
static void push_tree(lua_State *L, const parsing *p, int lines) {
  reserve_stack(L, MAX_DEPTH + 8);
  lua_newtable(L);
  for (size_t at = 0; at < p->size;) {
    event e;
    memcpy(&e, p->events + at, sizeof e);
    const char *text = p->events + at + sizeof e;
    at += sizeof e + e.length;
    if (e.kind == EVENT_END) {
      lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
      continue;
    }
    if (e.kind == EVENT_START) {
      lua_newtable(L);
      lua_pushvalue(L, -1);
      lua_pushinteger(L, e.line);
      lua_rawset(L, lines);
    }
    lua_pushlstring(L, text, e.length);
    if (e.kind != EVENT_STRING)
      lua_rawseti(L, -2, e.kind == EVENT_START ? NAME_KEY : TEXT_KEY);
    else if (!lua_istable(L, -2))
      lua_rawset(L, -3);
  }
  lua_rawgeti(L, -1, 1);
}

// (text, name, lines): as decode_json. Of several runs of text in an element, it keeps the last.
static int core_decode_xml(lua_State *L) {
  const char *name = lua_tostring(L, 2);
  lua_pushnil(L);
  if (lua_rawlen(L, 1) > MAX_TEXT_MIB << 20) {
    lua_pushfstring(L, "%s:1: this is over %d MiB", name, MAX_TEXT_MIB);
    return 2;
  }
  parsing p = {XML_ParserCreate(NULL), .space = &services_of(L)->scratch};
  if (!p.parser) fail_memory(L);
  XML_SetUserData(p.parser, &p);
  XML_SetElementHandler(p.parser, start_element, end_element);
  XML_SetCharacterDataHandler(p.parser, add_text);
  XML_Parse(p.parser, lua_tostring(L, 1), (int)lua_rawlen(L, 1), true);
  enum XML_Error code = XML_GetErrorCode(p.parser);
  int line = (int)XML_GetCurrentLineNumber(p.parser);
  XML_ParserFree(p.parser);
  if (p.starved || code == XML_ERROR_NO_MEMORY) fail_memory(L);
  if (code == XML_ERROR_NONE) {
    push_tree(L, &p, 3);
    return 1;
  }
  if (p.too_deep)
    lua_pushfstring(L, "%s:%d: this nests over %d deep", name, line, MAX_DEPTH);
  else
    lua_pushfstring(L, "%s:%d: this is not valid XML: %s", name, line, XML_ErrorString(code));
  return 2;
}

static const luaL_Reg core[] = {{"decode_xml", core_decode_xml}, {NULL, NULL}};

const module xml_module = {.core = core};
