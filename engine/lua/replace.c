// Swaps values for others throughout the heap.
#include "lua/reload.h"

#include <lfunc.h>
#include <lgc.h>
#include <lstate.h>
#include <ltable.h>

// NULL if it stays.
static const TValue *replacement_of(Table *replacements, const TValue *value) {
  if (!ttistable(value) && !ttisfunction(value) && !ttisthread(value)) return NULL;
  const TValue *found = luaH_get(replacements, value);
  return isempty(found) ? NULL : found;
}

static void replace(lua_State *L, Table *replacements, GCObject *owner, TValue *slot) {
  const TValue *found = replacement_of(replacements, slot);
  if (!found) return;
  setobj(L, slot, found);
  luaC_barrier(L, owner, found);
}

// Returns whether a key has a replacement, which would take a rehash.
static bool replace_in_table(lua_State *L, Table *replacements, Table *t) {
  bool has_old_key = false;
  for (unsigned i = 0; i < luaH_realasize(t); i++)
    replace(L, replacements, obj2gco(t), t->array + i);
  for (int i = 0; i < allocsizenode(t); i++) {
    if (isempty(gval(gnode(t, i)))) continue;
    replace(L, replacements, obj2gco(t), gval(gnode(t, i)));
    TValue key;
    getnodekey(L, &key, gnode(t, i));
    has_old_key |= replacement_of(replacements, &key) != NULL;
  }
  if (!t->metatable) return has_old_key;
  TValue metatable;
  sethvalue(L, &metatable, t->metatable);
  replace(L, replacements, obj2gco(t), &metatable);
  t->metatable = hvalue(&metatable);
  return has_old_key;
}

// A call keeps its own function.
static void replace_in_stack(lua_State *L, Table *replacements, lua_State *thread) {
  StkId slot = thread->top.p;
  for (const CallInfo *call = thread->ci; call; call = call->previous)
    while (--slot > call->func.p) replace(L, replacements, obj2gco(thread), s2v(slot));
}

static bool is_among(lua_State *L, const void *object, int count) {
  while (count && lua_topointer(L, count) != object) count--;
  return count;
}

// Nothing is allocated while a list is walked, except as a table joins `rekeyed`. The walk then
// goes on from that table, which is alive.
static void replace_in_list(lua_State *L, GCObject *object, int rekeyed) {
  Table *replacements = vm_at(L, 1)->pointer;
  for (; object; object = object->next) {
    if (isdead(G(L), object)) continue;
    if (object->tt == LUA_VUPVAL && !upisopen(gco2upv(object)))
      replace(L, replacements, object, gco2upv(object)->v.p);
    for (int i = 0; object->tt == LUA_VCCL && i < gco2ccl(object)->nupvalues; i++)
      replace(L, replacements, object, &gco2ccl(object)->upvalue[i]);
    if (object->tt == LUA_VTHREAD && gco2th(object) != L && gco2th(object)->stack.p)
      replace_in_stack(L, replacements, gco2th(object));
    if (object->tt != LUA_VTABLE || is_among(L, object, rekeyed)) continue;
    if (!replace_in_table(L, replacements, gco2t(object))) continue;
    sethvalue2s(L, L->top.p, gco2t(object));
    L->top.p++;
    lua_rawseti(L, rekeyed, (int)lua_rawlen(L, rekeyed) + 1);
  }
}

void vm_replace_values(lua_State *L) {
  lua_newtable(L);
  int rekeyed = lua_gettop(L);
  replace_in_list(L, G(L)->allgc, rekeyed);
  replace_in_list(L, G(L)->finobj, rekeyed);
  replace_in_list(L, G(L)->tobefnz, rekeyed);
}
