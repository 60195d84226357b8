#include "script/motion/motion.h"

#include "script/module.h"
#include "script/motion/compiler.h"
#include "script/motion/runner.h"

static void open(lua_State *L) {
  script_push(L, REF_MOTION);
  make_keys_weak(L);
  lua_pop(L, 1);
  builtins_register(L);
}

const module motion_module = {.open = open};

void motion_check(lua_State *L, object_type *type, int index) {
  int top = lua_gettop(L);
  compiler *c = compiler_take(L);
  if (!c) fail_memory(L);
  compile(c, L, type, index, true);
  lua_settop(L, top);
}

static void run_hook(lua_State *L, object_type *type, type_hook hook, verdict *record) {
  if (!type_has_hook(type, hook)) return;
  push_ref(L, type->hooks[hook]);
  runner_run(L, type, lua_gettop(L), hook == HOOK_MOTION, record);
  lua_pop(L, 1);
}

void motion_run(lua_State *L, object_type *type) {
  run_hook(L, type, HOOK_UPDATE, &type->update);
  verdict fresh; // `motion` is compiled in every tick, since that is also what checks it
  fresh.savings = fresh.rest = 0;
  run_hook(L, type, HOOK_MOTION, &fresh);
}
