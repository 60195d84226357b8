// Watches calls of reloadable functions, and moves a call from old code to new.
//
// A call moves between two statements. It is then the innermost call, and its registers hold only
// locals, so moving is a matter of putting those where the new code expects them. Whatever points
// at a register must follow it: the open upvalues, and the list of variables to be closed.
#define l_unlikely luai_unlikely // for the macros of Lua's own headers
#include "lua/reload.h"

#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lopcodes.h>
#include <lstate.h>
#include <ltable.h>

#include <string.h>

enum { MOST_LOCALS = 200 };

// What the mover returns, in this order. `origins` has a byte for each local of the new
// code: the old local that it continues, counting from 1, or 0. `shared` is the same, but 0 unless
// a function of the new code uses the local.
enum { FUNCTION, PC, VALUES, ORIGINS, SHARED, CLOSURES, RESULT_COUNT };

// Unlinks the upvalues that stay open, and closes the others with their old values.
static void take_upvalues(lua_State *L, StkId base, const TString *shared, UpVal **kept) {
  for (UpVal *u = L->openupval, *next; u && uplevel(u) >= base; u = next) {
    next = u->u.open.next;
    const char *place = memchr(getstr(shared), (int)(uplevel(u) - base) + 1, tsslen(shared));
    if (!place) continue;
    luaF_unlinkupval(u);
    kept[place - getstr(shared)] = u;
  }
  luaF_closeupval(L, base);
}

static void link_upvalue(lua_State *L, UpVal *u, StkId slot) {
  u->v.p = s2v(slot);
  u->u.open.next = L->openupval;
  u->u.open.previous = &L->openupval;
  if (L->openupval) L->openupval->u.open.previous = &u->u.open.next;
  L->openupval = u;
}

static void take_closables(lua_State *L, StkId base, bool *was_closable) {
  while (L->tbclist.p >= base) {
    was_closable[L->tbclist.p - base + 1] = true;
    L->tbclist.p -= L->tbclist.p->tbclist.delta;
    while (L->tbclist.p > L->stack.p && !L->tbclist.p->tbclist.delta) L->tbclist.p -= USHRT_MAX;
  }
}

// As OP_CLOSURE.
static void make_closure(lua_State *L, int number, StkId slot) {
  const LClosure *outer = ci_func(L->ci);
  Proto **p = outer->p->p;
  while ((*p)->number != number) p++;
  LClosure *made = luaF_newLclosure(L, (*p)->sizeupvalues);
  made->p = *p;
  setclLvalue2s(L, slot, made);
  for (int i = 0; i < (*p)->sizeupvalues; i++) {
    const Upvaldesc *u = &(*p)->upvalues[i];
    made->upvals[i] =
        u->instack ? luaF_findupval(L, L->ci->func.p + 1 + u->idx) : outer->upvals[u->idx];
    luaC_objbarrier(L, made, made->upvals[i]);
  }
}

static void move(lua_State *L, CallInfo *call) {
  const Proto *p = clLvalue(s2v(L->top.p - RESULT_COUNT + FUNCTION))->p;
  luaD_checkstack(L, p->maxstacksize);
  TValue given[RESULT_COUNT]; // the new registers may cover the results
  for (int i = 0; i < RESULT_COUNT; i++) setobj(L, &given[i], s2v(L->top.p - RESULT_COUNT + i));
  const TString *origins = tsvalue(&given[ORIGINS]);
  int count = (int)tsslen(origins), closures[MOST_LOCALS];
  UpVal *upvalues[MOST_LOCALS] = {0};
  bool was_closable[MOST_LOCALS + 1] = {0}, closable[MOST_LOCALS];
  StkId base = call->func.p + 1;
  take_upvalues(L, base, tsvalue(&given[SHARED]), upvalues);
  take_closables(L, base, was_closable);

  setobj2s(L, call->func.p, &given[FUNCTION]);
  call->u.l.savedpc = p->code + ivalue(&given[PC]);
  L->top.p = call->top.p = base + p->maxstacksize;
  for (int i = 0; i < p->maxstacksize; i++) setnilvalue(s2v(base + i));
  for (int i = 0; i < count; i++) {
    vm_copy((vm_value *)(base + i), vm_item((const vm_value *)&given[VALUES], i + 1));
    const TValue *number = luaH_getint(hvalue(&given[CLOSURES]), i + 1);
    closures[i] = ttisinteger(number) ? (int)ivalue(number) : 0;
    closable[i] = was_closable[(unsigned char)getstr(origins)[i]];
    if (upvalues[i]) link_upvalue(L, upvalues[i], base + i);
  }
  for (int i = 0; i < count; i++) {
    if (closable[i]) luaF_newtbcupval(L, base + i);
    if (closures[i]) make_closure(L, closures[i], base + i);
  }
}

// Gives the hook (function, the last pc, the next pc). It answers with where to move, or with
// whether to ask again.
static bool try_to_move(lua_State *L, CallInfo *call, int from, int to) {
  L->top.p = call->top.p;
  luaD_checkstack(L, LUA_MINSTACK);
  G(L)->hooks->push_mover(L);
  setobjs2s(L, L->top.p++, call->func.p);
  lua_pushinteger(L, from);
  lua_pushinteger(L, to);
  luaD_callnoyield(L, L->top.p - 4, RESULT_COUNT);
  const TValue *answer = s2v(L->top.p - RESULT_COUNT);
  bool moves = ttisLclosure(answer);
  if (!ttistrue(answer)) call->callstatus &= ~VM_MOVING;
  if (moves) move(L, call);
  L->top.p = call->top.p;
  return moves;
}

// A run at moment 0 does not count, and one at VM_ANY_MOMENT counts as many.
static void count_run(lua_State *L, Proto *p) {
  uint32_t moment = G(L)->hooks->moment(L);
  if (!p->first_run) p->first_run = moment;
  if (moment == VM_ANY_MOMENT || (moment && moment != p->first_run)) p->traced &= ~VM_COUNTS_RUNS;
}

int vm_trace(lua_State *L, const Instruction *pc) {
  CallInfo *call = L->ci;
  Proto *p = ci_func(call)->p;
  int from = (int)(call->u.l.savedpc - p->code) - 1, to = (int)(pc - p->code);
  call->u.l.trap = 0;
  if (!p->traced) return 0; // only the stack has moved
  if (to == p->is_vararg && from < to) {
    count_run(L, p);
    if (p->traced & VM_OUTDATED) call->callstatus |= VM_MOVING;
  }
  if (!(call->callstatus & VM_MOVING)) return 0;
  call->u.l.savedpc = pc + 1;
  // An instruction that takes values up to the stack's top is in the middle of a statement.
  if (!isIT(*pc) && try_to_move(L, call, from, to)) return -1;
  return call->u.l.trap = (call->callstatus & VM_MOVING) != 0;
}
