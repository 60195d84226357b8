// The additions of vm.h that need Lua's internals.
#include <lua.h>

#include <ldo.h>
#include <lstate.h>
#include <lvm.h>

#include <inttypes.h>
#include <stdio.h>

void vm_set_hooks(lua_State *L, const vm_hooks *hooks) { G(L)->hooks = hooks; }
void vm_set_countdown(lua_State *L, int steps) { G(L)->countdown = steps; }
void vm_poll(lua_State *L) { G(L)->hooks->poll(L); }

void vm_spend(lua_State *L, size_t steps) {
  if ((G(L)->countdown -= (int)steps) < 0) vm_poll(L);
}

void vm_throw(lua_State *L) { luaD_throw(L, LUA_ERRRUN); }

void vm_push_handle(lua_State *L, uint64_t bits) {
  TValue *slot = s2v(L->top.p++);
  val_(slot).i = (lua_Integer)bits;
  settt_(slot, LUA_VLIGHTUSERDATA);
}

uint64_t vm_to_handle(lua_State *L, int index) {
  StkId slot = (index > 0 ? L->ci->func.p : L->top.p) + index;
  return slot < L->top.p && ttislightuserdata(s2v(slot)) ? (uint64_t)val_(s2v(slot)).i : 0;
}

void vm_add_shortcut(lua_State *L, lua_CFunction function, vm_shortcut run) {
  *vm_find_shortcut(G(L)->shortcuts, function) = (vm_shortcut_entry){function, run};
}

void vm_set_handle_access(lua_State *L, vm_fields quick, lua_CFunction index,
                          lua_CFunction newindex) {
  G(L)->fields = quick;
  setfvalue(&G(L)->get, index);
  setfvalue(&G(L)->set, newindex);
}

// Whether a call needs nothing but its frame filled in: no room, no missing argument and no check.
static bool is_plain_call(lua_State *L, const vm_value *function, int count) {
  enum { SHALLOW = 4 };
  if (function->tag != ctb(LUA_VLCL) || !L->ci->next || getCcalls(L) >= SHALLOW) return false;
  const Proto *p = ((const LClosure *)function->pointer)->p;
  return count >= p->numparams && L->stack_last.p - L->top.p > p->maxstacksize &&
         --G(L)->countdown >= 0;
}

void vm_call(lua_State *L, const vm_value *call, int count) {
  StkId function = L->top.p;
#pragma GCC unroll 5
  for (int i = 0; i <= count; i++) vm_set((vm_value *)function + i, call[i].tag, call[i].handle);
  L->top.p += count + 1;
  if (!is_plain_call(L, call, count)) {
    luaD_callnoyield(L, function, 0);
    return;
  }
  const Proto *p = ((const LClosure *)call->pointer)->p;
  CallInfo *frame = L->ci = L->ci->next;
  frame->func.p = function;
  frame->top.p = function + 1 + p->maxstacksize;
  frame->nresults = 0;
  frame->callstatus = CIST_FRESH;
  frame->u.l.savedpc = p->code;
  L->nCcalls += nyci;
  luaV_execute(L, frame);
  L->nCcalls -= nyci;
}

void vm_prefetch(const lua_State *thread, int stage) {
  enum { LINE = 64 };
  if (stage == 0) {
    for (size_t at = 0; at <= sizeof *thread; at += LINE)
      __builtin_prefetch((const char *)thread - LUA_EXTRASPACE + at);
    return;
  }
  __builtin_prefetch(thread->ci);
  __builtin_prefetch(thread->base_ci.next);
  __builtin_prefetch(thread->stack.p);
  __builtin_prefetch((const char *)thread->top.p - LINE);
  __builtin_prefetch(thread->top.p);
}

static void visit_strings(const Proto *function, vm_string_fn *visit, void *user) {
  for (int i = 0; i < function->sizek; i++) {
    const TValue *constant = &function->k[i];
    if (ttisstring(constant)) visit(user, getstr(tsvalue(constant)), tsslen(tsvalue(constant)));
  }
  for (int i = 0; i < function->sizep; i++) visit_strings(function->p[i], visit, user);
}

void vm_each_string(lua_State *L, vm_string_fn *visit, void *user) {
  visit_strings(clLvalue(s2v(L->top.p - 1))->p, visit, user);
}

// Written like an address, since scripts match those with patterns.
vm_name vm_identity(lua_State *L, int index) {
  vm_name name = {"(null)"};
  if (lua_type(L, index) >= LUA_TTABLE || lua_islightuserdata(L, index))
    snprintf(name.text, sizeof name.text, "0x%08" PRIx64, G(L)->hooks->serial(L, index));
  return name;
}
