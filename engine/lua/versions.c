// Which text each compiled function came from, and finding those of outdated texts.
#include "lua/reload.h"

#include <ldebug.h>
#include <lfunc.h>
#include <lgc.h>
#include <lstate.h>
#include <lstring.h>
#include <ltable.h>

#include <string.h>

static Proto *code_at(lua_State *L, int index) {
  return clLvalue((const TValue *)vm_at(L, index))->p;
}

static TString *text_at(lua_State *L, int index) {
  return tsvalue((const TValue *)vm_at(L, index));
}

static void push_object(lua_State *L, void *object) {
  if (object) {
    setgcovalue(L, s2v(L->top.p), (GCObject *)object);
    L->top.p++;
  } else {
    lua_pushnil(L);
  }
}

static int mark(lua_State *L, Proto *p, TString *text, int number) {
  p->text = text;
  luaC_objbarrier(L, p, text);
  p->number = number++;
  p->traced = VM_COUNTS_RUNS;
  for (int i = 0; i < p->sizep; i++) number = mark(L, p->p[i], text, number);
  return number;
}

void vm_mark_chunk(lua_State *L, int chunk, int text) {
  mark(L, code_at(L, chunk), text_at(L, text), 1);
  code_at(L, chunk)->traced = 0;
}

// The holder's own code is empty, and never runs.
void vm_keep_locals(lua_State *L) {
  Proto *chunk = ci_func(L->ci)->p;
  int pc = (int)(L->ci->u.l.savedpc - chunk->code) - 1, count = 0;
  while (luaF_getlocalname(chunk, count + 1, pc)) count++;
  LClosure *holder = chunk->locals = luaF_newLclosure(L, count);
  luaC_objbarrier(L, chunk, holder);
  Proto *p = holder->p = luaF_newproto(L);
  luaC_objbarrier(L, holder, p);
  p->source = chunk->source;
  p->upvalues = luaM_newvector(L, (size_t)count, Upvaldesc);
  for (int i = 0; i < chunk->sizelocvars; i++) {
    const LocVar *local = &chunk->locvars[i];
    if (local->startpc > pc || local->endpc <= pc) continue;
    UpVal *variable = luaF_findupval(L, L->ci->func.p + 1 + p->sizeupvalues);
    holder->upvals[p->sizeupvalues] = variable;
    luaC_objbarrier(L, holder, variable);
    p->upvalues[p->sizeupvalues++] = (Upvaldesc){.name = local->varname};
  }
}

void vm_push_kept_locals(lua_State *L, int chunk) {
  Proto *p = ttisLclosure((const TValue *)vm_at(L, chunk)) ? code_at(L, chunk) : NULL;
  push_object(L, p ? p->locals : NULL);
  if (p) p->locals = NULL;
}

int vm_push_origin(lua_State *L, int function) {
  const Proto *p = ttisLclosure((const TValue *)vm_at(L, function)) ? code_at(L, function) : NULL;
  push_object(L, p ? p->text : NULL);
  return p ? p->number : 0;
}

static Proto *find(Proto *p, int number) {
  while (p->number != number) {
    int low = 0;
    for (int high = p->sizep; high - low > 1;) {
      int middle = (low + high) / 2;
      *(p->p[middle]->number <= number ? &low : &high) = middle;
    }
    p = p->p[low];
  }
  return p;
}

void vm_push_closure(lua_State *L, int chunk, int number) {
  Proto *p = find(code_at(L, chunk), number);
  LClosure *made = luaF_newLclosure(L, p->sizeupvalues);
  made->p = p;
  push_object(L, made);
  luaF_initupvals(L, made);
}

// A walk may allocate. New objects go before the place reached, and no collection can free the
// object at hand, since the walk begins with one and then drops no reference.
static GCObject *first_live_object(lua_State *L) {
  lua_gc(L, LUA_GCCOLLECT);
  return G(L)->allgc;
}

static Proto *reloadable_code(GCObject *object) {
  return object->tt == LUA_VPROTO && gco2p(object)->text ? gco2p(object) : NULL;
}

static bool is_same_text(TString *a, TString *b) {
  return a == b || (tsslen(a) == tsslen(b) && memcmp(getstr(a), getstr(b), tsslen(a)) == 0);
}

void vm_renumber_lines(lua_State *L, int chunk, int old_text) {
  Proto *root = code_at(L, chunk);
  for (GCObject *object = first_live_object(L); object; object = object->next) {
    Proto *p = reloadable_code(object);
    if (!p || !is_same_text(p->text, text_at(L, old_text))) continue;
    const Proto *model = find(root, p->number);
    size_t count = (size_t)model->sizeabslineinfo;
    p->abslineinfo =
        luaM_saferealloc_(L, p->abslineinfo, (size_t)p->sizeabslineinfo * sizeof(AbsLineInfo),
                          count * sizeof(AbsLineInfo));
    p->sizeabslineinfo = model->sizeabslineinfo;
    if (count) memcpy(p->abslineinfo, model->abslineinfo, count * sizeof(AbsLineInfo));
    memcpy(p->lineinfo, model->lineinfo, (size_t)model->sizelineinfo);
    p->linedefined = model->linedefined;
    p->lastlinedefined = model->lastlinedefined;
    p->text = root->text;
    luaC_objbarrier(L, p, p->text);
  }
}

void vm_each_run(lua_State *L, void (*visit)(lua_State *L, int number, bool often)) {
  for (GCObject *object = first_live_object(L); object; object = object->next) {
    const Proto *p = reloadable_code(object);
    if (!p || !p->first_run) continue;
    push_object(L, p->text);
    visit(L, p->number, !(p->traced & VM_COUNTS_RUNS));
  }
}

static bool is_outdated(lua_State *L, const Proto *p, int current_texts) {
  if (!p->text || p->number == 1) return false;
  push_object(L, p->text);
  bool outdated = lua_rawget(L, current_texts) == LUA_TNIL;
  lua_pop(L, 1);
  return outdated;
}

static void append(lua_State *L, int list) { lua_rawseti(L, list, (int)lua_rawlen(L, list) + 1); }

static void list_calls(lua_State *L, lua_State *thread, int current_texts, int list, bool any) {
  for (CallInfo *call = thread->ci; call; call = call->previous) {
    if (isLua(call) && is_outdated(L, ci_func(call)->p, current_texts))
      call->callstatus |= VM_MOVING;
    any |= call->callstatus & VM_MOVING;
  }
  for (CallInfo *call = thread->ci; any && call; call = call->previous) {
    if (!isLua(call)) continue;
    push_object(L, thread);
    append(L, list);
    push_object(L, ci_func(call));
    append(L, list);
    lua_pushinteger(L, call->u.l.savedpc - ci_func(call)->p->code - 1);
    append(L, list);
  }
}

void vm_push_outdated(lua_State *L, int current_texts, bool all) {
  lua_newtable(L);
  lua_newtable(L);
  int calls = lua_gettop(L), closures = calls - 1;
  for (GCObject *object = first_live_object(L); object; object = object->next) {
    if (object->tt == LUA_VTHREAD && gco2th(object)->status == LUA_YIELD)
      list_calls(L, gco2th(object), current_texts, calls, all);
    if (object->tt != LUA_VLCL || !is_outdated(L, gco2lcl(object)->p, current_texts)) continue;
    gco2lcl(object)->p->traced |= VM_OUTDATED;
    push_object(L, object);
    append(L, closures);
  }
}
