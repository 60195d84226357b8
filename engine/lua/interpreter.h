// What edits.cmake has Lua's interpreter try before its ordinary code. Only lvm.c includes this.
#pragma once

l_sinline bool vm_read_field(lua_State *L, const TValue *from, const TValue *name, StkId to) {
  return ttislightuserdata(from) &&
         G(L)->fields.read(L, (uint64_t)val_(from).i, gcvalue(name), (vm_value *)to);
}

l_sinline bool vm_write_field(lua_State *L, const TValue *to, const TValue *name,
                              const TValue *value) {
  return ttislightuserdata(to) &&
         G(L)->fields.write(L, (uint64_t)val_(to).i, gcvalue(name), (const vm_value *)value);
}

// Calls the function at `callee` through its shortcut, if it has one and that takes the job.
l_sinline bool vm_take_shortcut(lua_State *L, StkId callee, int count, StkId results, int wanted) {
  const TValue *f = s2v(callee);
  if (!ttislcf(f) && !ttisCclosure(f)) return false;
  vm_shortcut run = vm_find_shortcut(G(L)->shortcuts, ttislcf(f) ? fvalue(f) : clCvalue(f)->f)->run;
  int given = run ? run(L, (const vm_value *)(callee + 1), count, (vm_value *)results) : VM_DECLINE;
  if (given == VM_DECLINE) return false;
  L->top.p = results + given;
  for (; given < wanted; given++) setnilvalue(s2v(results + given));
  return true;
}

// For OP_CALL and OP_TAILCALL, whose B is 0 if the arguments reach the top of the stack.
#define vm_call_shortcut(i, wanted)                                                                \
  vm_take_shortcut(L, RA(i), (GETARG_B(i) ? GETARG_B(i) : (int)(L->top.p - RA(i))) - 1, RA(i),     \
                   wanted)
