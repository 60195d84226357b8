// Asking the world outside the game, in a way that a replay can repeat.
#include "script/script.h"

const char *outside_ask(lua_State *L, const char *question, lua_CFunction ask,
                        const char *otherwise) {
  const script *s = script_of(L);
  const answer_tap *tap = &s->services->answer_tap;
  const char *known = tap->recall && !s->now.drawing ? tap->recall(tap->user, question) : NULL;
  if (!known && tap->recall) known = otherwise;
  if (known) return lua_pushstring(L, known);
  ask(L);
  const char *answer = lua_tostring(L, -1);
  if (tap->observe && !s->now.drawing) tap->observe(tap->user, question, answer);
  return answer;
}
