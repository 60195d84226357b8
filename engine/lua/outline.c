// Tells the reloader what Lua's parser reads, so that statements can be found in the bytecode.
#include "lua/reload.h"

#include <lauxlib.h>
#include <llex.h>
#include <lparser.h>
#include <lstate.h>

static void push_string(lua_State *L, TString *string) {
  if (string)
    lua_pushlstring(L, getstr(string), tsslen(string));
  else
    lua_pushnil(L);
}

static void begin_call(const LexState *parser, const char *event) {
  lua_State *L = parser->L;
  lua_pushvalue(L, 1);
  lua_pushstring(L, event);
  lua_pushinteger(L, parser->fs->pc);
  lua_pushinteger(L, parser->linenumber);
}

void vm_tell(LexState *parser, const char *event, TString *name, int number) {
  begin_call(parser, event);
  push_string(parser->L, name);
  lua_pushinteger(parser->L, number);
  lua_call(parser->L, 5, 0);
}

void vm_tell_token(LexState *parser) {
  lua_State *L = parser->L;
  const Token *t = &parser->t;
  if (!t->token) return; // none has been read yet
  begin_call(parser, t->token == TK_NAME ? "word" : t->token > TK_EOS ? "literal" : "symbol");
  if (t->token == TK_INT)
    lua_pushinteger(L, t->seminfo.i);
  else if (t->token == TK_FLT)
    lua_pushnumber(L, t->seminfo.r);
  else if (t->token > TK_EOS)
    push_string(L, t->seminfo.ts);
  else
    luaX_token2str(parser, t->token); // pushes it, in quotes
  lua_call(L, 4, 0);
}

int vm_outline(lua_State *L, const char *text, size_t size, const char *name) {
  G(L)->outlining = true;
  int status = luaL_loadbufferx(L, text, size, name, "t");
  G(L)->outlining = false;
  return status;
}
