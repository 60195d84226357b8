// The rules of the `collide` module.
#include "base/ticks.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/object_type.h"
#include "script/objects/rules.h"

static int add_rule(lua_State *L, rule wanted) {
  lua_pushinteger(L, rules_add(L, wanted));
  return 1;
}

static int collide_on(lua_State *L) {
  static const char *const keys[] = {"margin", "every", NULL};
  script *s = script_of(L);
  check_not_drawing(L, "collide.on");
  lua_settop(L, 4);
  check_function(L, 3, "collide.on: the third argument");
  rule wanted = {.declared = s->now.declaring};
  if (!lua_isnil(L, 4)) {
    check_keys(L, 4, "collide.on: options", keys);
    if (push_option(L, 4, "margin")) wanted.margin = (float)check_size(L, -1, "collide.on: margin");
    if (push_option(L, 4, "every"))
      wanted.repeat_ticks = fmax(check_size(L, -1, "collide.on: every") * TICK_RATE, 1);
  }
  wanted.a = mention_selection(L, 1, "collide.on");
  wanted.b = mention_selection(L, 2, "collide.on");
  script_push_prelude(L, "note_declared");
  lua_pushfstring(L, "rule %d %d", (int)wanted.a, (int)wanted.b);
  lua_pushvalue(L, 3);
  lua_call(L, 2, 0);
  lua_pushvalue(L, 3);
  wanted.callback = luaL_ref(L, LUA_REGISTRYINDEX);
  return add_rule(L, wanted);
}

static int collide_separate(lua_State *L) {
  static const char *const keys[] = {"strength", NULL};
  static const char *const what = "collide.separate: strength";
  check_not_drawing(L, "collide.separate");
  rule wanted = {RULE_SEPARATION, .separation = 1, .callback = LUA_NOREF,
                 .declared = script_of(L)->now.declaring};
  if (!lua_isnoneornil(L, 2)) {
    check_keys(L, 2, "collide.separate: options", keys);
    if (push_option(L, 2, "strength")) wanted.separation = (float)check_size(L, -1, what);
    if (wanted.separation == 0 || wanted.separation > 1)
      fail_expected(L, -1, what, "above 0 and at most 1");
  }
  wanted.a = wanted.b = mention_selection(L, 1, "collide.separate");
  return add_rule(L, wanted);
}

static int collide_solid(lua_State *L) {
  check_not_drawing(L, "collide.solid");
  if (!lua_isnoneornil(L, 2))
    script_fail(L, "collide.solid takes one type or group; call it once for each");
  rule wanted = {RULE_SOLID, .callback = LUA_NOREF, .declared = script_of(L)->now.declaring};
  wanted.a = wanted.b = mention_selection(L, 1, "collide.solid");
  return add_rule(L, wanted);
}

static int collide_off(lua_State *L) {
  check_not_drawing(L, "collide.off");
  uint32_t id = (uint32_t)check_whole(L, 1, "collide.off: the id", 1, UINT32_MAX);
  rule *r = rule_find(script_of(L)->world, id);
  if (r) rules_drop(L, r);
  lua_pushboolean(L, r != NULL);
  return 1;
}

static void drop_made_since(lua_State *L, uint32_t last_id) {
  world *w = script_of(L)->world;
  for (uint32_t i = 0; i < w->rule_count; i++)
    if (w->rules[i].id > last_id && !w->rules[i].declared) rules_drop(L, &w->rules[i]);
}

static int restart(lua_State *L) {
  drop_made_since(L, 0);
  rules_compact(script_of(L)->world);
  return 0;
}

static int mark(lua_State *L) {
  mark_put(L, "rule", script_of(L)->world->last_rule_id);
  return 0;
}

static int end_since(lua_State *L) {
  drop_made_since(L, (uint32_t)mark_get(L, "rule"));
  return 0;
}

static const luaL_Reg functions[] = {{"on", collide_on},
                                     {"off", collide_off},
                                     {"separate", collide_separate},
                                     {"solid", collide_solid},
                                     {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart},
                                  {"mark", mark},
                                  {"end_since", end_since},
                                  {"before_reload", rules_outdate},
                                  {"after_reload", rules_drop_outdated},
                                  {NULL, NULL}};

const module collide_module = {"collide", .functions = functions, .events = events};
