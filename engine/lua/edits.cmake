# All that Quiver changes in Lua's source. The names that begin with vm_ are in vm.h.

# The settings of Debian's lua5.4, and our additions to the global state.
edit(luaconf.h "#define luaconf_h" "@@\n#define LUA_COMPAT_5_3\n#define LUA_USER_H \"lua/vm.h\"")
edit(lstate.h "void *ud_warn;" [[int countdown; const vm_hooks *hooks; vm_fields fields;
  TValue get, set; vm_shortcut_entry shortcuts[VM_SHORTCUTS]; @@]])
edit(lstate.c "g->ud_warn = NULL;"
  "@@ g->countdown = INT_MAX; g->hooks = NULL; memset(g->shortcuts, 0, sizeof g->shortcuts);")

# The countdown runs on backward jumps, on calls, and in the loops of the library.
edit(lvm.c "pc += GETARG_sJ(i) + e;" "if (GETARG_sJ(i) < 0 && vm_due(L)) halfProtect(vm_poll(L)); @@")
edit(lvm.c "vmcase(OP_FORLOOP) {" "@@ if (vm_due(L)) halfProtect(vm_poll(L));")
edit(lvm.c "if ((newci = luaD_precall(" "if (vm_due(L)) vm_poll(L); @@")
edit(lvm.c "savepc(ci);  /* several calls" "savepc(ci); if (vm_due(L)) vm_poll(L); /* several calls")
edit(ldo.c "L->nCcalls += inc;" "if (vm_due(L)) vm_poll(L); vm_check_depth(L); @@")
edit(lstrlib.c "if (p != ms->p_end) {" "vm_spend(ms->L, 1); @@")
edit(lstrlib.c "while (++s < ms->src_end) {" "@@ vm_spend(ms->L, 1);")
edit(lstrlib.c "while (singlematch(ms, s + i, p, ep))" "while (vm_spend(ms->L, 1), singlematch(ms, s + i, p, ep))")
edit(lstrlib.c "*lmemfind (" "@@lua_State *L, ")
edit(lstrlib.c "= lmemfind(" "@@L, ")
edit(lstrlib.c "if (memcmp(init, s2+1, l2) == 0)" "vm_spend(L, 1 + (init - s1 + l2) / 64); @@")
edit(lstrlib.c "if (n <= 0)\n    lua_pushliteral" "if (n <= 0 || l + lsep == 0)\n    lua_pushliteral")
edit(ltablib.c "#define TAB_R\t" "#define lua_seti(L,t,i) (vm_spend(L, 1), lua_seti(L, t, i))\n@@")
edit(ltablib.c "LUAMOD_API int luaopen_table" "#undef lua_seti\n@@")

# Recursion in C stops where the thread's stack ends, if that comes before Lua's own limit.
edit(ldo.c "L->nCcalls = (from) ? getCcalls(from) : 0;"
  "if (from && vm_stack_is_low(from)) return resume_error(L, \"C stack overflow\", nargs); @@")
edit(lstate.c "void luaE_incCstack (lua_State *L) {" "@@ vm_check_depth(L);")

# A tail call of the engine's Lua is an ordinary call, so that a mistake keeps its line.
edit(lvm.c "vmcase(OP_TAILCALL) {" [[@@
  if (ttisLclosure(s2v(RA(i))) && getstr(clLvalue(s2v(RA(i)))->p->source)[0] == '=' &&
      getstr(clLvalue(s2v(RA(i)))->p->source)[1] == '[') {
    if (GETARG_B(i)) L->top.p = RA(i) + GETARG_B(i);
    savepc(ci);
    ci = luaD_precall(L, RA(i), LUA_MULTRET);
    goto startfunc;
  }]])

# coroutine.wrap closes a failed coroutine and rewords its error, which would lose the traceback.
edit(lcorolib.c "stat = lua_closethread(co, L);" "G(L)->hooks->trace(co); @@")
edit(lcorolib.c "lua_concat(L, 2);" "@@ if (stat > LUA_YIELD) G(L)->hooks->reword(L);")

# Crafted bytecode can corrupt memory.
edit(lbaselib.c [[luaL_optstring(L, 3, "bt")]] [["t"]])

# A sweep would begin by freeing, in one go, all the garbage that is newer than anything alive.
edit(lgc.c "sweeptolive(L, &g->allgc)" "&g->allgc")
edit(lgc.c "L->ci->callstatus |= CIST_FIN;"
  "if (ttistable(&v)) setfvalue(s2v(L->top.p - 2), g->hooks->finalize); @@")

# A light userdata has 64 bits on every target.
edit(lobject.h "val_(io).p=(x); settt_(io, LUA_VLIGHTUSERDATA);"
  "val_(io).i = 0; val_(io).p=(x); settt_(io, LUA_VLIGHTUSERDATA);")
edit(lvm.c "pvalue(t1) == pvalue(t2)" "val_(t1).i == val_(t2).i")
edit(ltable.c "pvalue(k1) == pvalueraw(keyval(n2))" "val_(k1).i == keyval(n2).i")

# Reading or writing a handle's field looks up no metamethod.
edit(lvm.c "luaT_gettmbyobj(L, t, TM_INDEX)" "ttislightuserdata(t) ? &G(L)->get : @@")
edit(lvm.c "luaT_gettmbyobj(L, t, TM_NEWINDEX)" "ttislightuserdata(t) ? &G(L)->set : @@")

# Shortcuts for fields and for calls of C functions. After a tail call, the OP_RETURN follows.
edit(lvm.c "#define vmdispatch(o)" "#include \"lua/interpreter.h\"\n@@")
edit(lvm.c "vmcase(OP_GETFIELD) {" "@@ if (vm_read_field(L, vRB(i), KC(i), RA(i))) { vmbreak; }")
edit(lvm.c "vmcase(OP_SETFIELD) {" "@@ if (vm_write_field(L, s2v(RA(i)), KB(i), RKC(i))) { vmbreak; }")
edit(lvm.c "Protect(luaV_finishget(L, upval," "if (!vm_read_field(L, upval, rc, ra)) @@")
edit(lvm.c "Protect(luaV_finishset(L, upval," "if (!vm_write_field(L, upval, rb, rc)) @@")
edit(lvm.c "vmcase(OP_SETTABLE) {"
  "@@ if (ttisshrstring(vRB(i)) && vm_write_field(L, s2v(RA(i)), vRB(i), RKC(i))) { vmbreak; }")
edit(lvm.c "vmcase(OP_CALL) {" "@@ if (vm_call_shortcut(i, GETARG_C(i) - 1)) { vmbreak; }")
edit(lvm.c "vmcase(OP_TAILCALL) {" "@@ if (vm_call_shortcut(i, LUA_MULTRET)) { vmbreak; }")
edit(lvm.c "memcpy(ra + 4, ra, 3 * sizeof(*ra));"
  "if (!vm_due(L) && vm_take_shortcut(L, ra, 2, ra + 4, GETARG_C(i))) { i = *(pc++); goto l_tforloop; } @@")

# The same results on every target: powers, the sign of NaN, addresses and the sizes of C types.
edit(llimits.h "l_mathop(pow)(a,b)" "maths_pow(a,b)")
edit(lobject.c "MAXNUMBER2STR, fltvalue(obj))" "MAXNUMBER2STR, vm_one_nan(fltvalue(obj)))")
edit(lstrlib.c "form, (LUAI_UACNUMBER)n)" "form, vm_one_nan(n))")
edit(lstrlib.c " luaL_checknumber(L, arg));" " vm_one_nan(luaL_checknumber(L, arg)));")
edit(lauxlib.c [["%s: %p", kind, lua_topointer(L, idx)]] [["%s: %s", kind, vm_identity(L, idx).text]])
edit(lstrlib.c "const void *p = lua_topointer(L, arg);" "vm_name name = vm_identity(L, arg); const void *p = NULL;")
edit(lstrlib.c [[p = "(null)";]] "p = name.text;")
edit(lstrlib.c "static KOption getoption (" "#define long int64_t\n#define size_t uint64_t\n@@")
edit(lstrlib.c "static KOption getdetails (" "#undef long\n#undef size_t\n@@")

# In one large file, GCC gives up inlining the small functions that every call goes through.
edit(llimits.h "static l_inline" "static inline __attribute__((always_inline))")

# Hot reload, with the names of reload.h. First, the parser's steps.
edit(lstate.h "void *ud_warn;" "bool outlining; @@")
edit(lstate.c "g->ud_warn = NULL;" "@@ g->outlining = false;")
edit(lstate.h "#include \"lzio.h\"" "@@\n#include \"lua/reload.h\"")
edit(llex.c "ls->lastline = ls->linenumber;" "if (G(ls->L)->outlining) vm_tell_token(ls); @@")
function(note anchor event name number)
  edit(lparser.c "${anchor}" "vm_note(fs->ls, \"${event}\", ${name}, ${number}); @@")
endfunction()
note("f->source = ls->source;" function NULL 0)
note("luaK_finish(fs);" end_function NULL 0)
note("var->vd.pidx = registerlocalvar(" local var->vd.name reglevel)
note("fs->nactvar++;  /* but count it */" local var->vd.name 0)
note("fs->ls->dyd->actvar.n -= " end_locals NULL "fs->nactvar - tolevel")
note("singlevaraux(fs, varname, var, 1);" name varname 0)
note("int base, nparams;" call NULL 0)
edit(lparser.c "check_readonly(ls, &lh->v);" [[@@ vm_note(ls, "assign", NULL, 0);]])
edit(lparser.c "static void statement (LexState *ls) {" [[
static void bare_statement (LexState *ls);
@@ vm_note(ls, "statement", NULL, 0); bare_statement(ls); vm_note(ls, "end_statement", NULL, 0); }
static void bare_statement (LexState *ls) {]])
edit(lparser.c "static void statlist (LexState *ls) {" [[
static void bare_statlist (LexState *ls);
@@ vm_note(ls, "block", NULL, 0); bare_statlist(ls); vm_note(ls, "end_block", NULL, 0); }
static void bare_statlist (LexState *ls) {]])

# A function knows its text, and a file's top level keeps its locals as it ends.
edit(lobject.h "} Proto;" "TString *text; struct LClosure *locals; int number; uint32_t first_run; @@")
edit(lobject.h "lu_byte is_vararg;" "@@ lu_byte traced;")
edit(lfunc.c "f->source = NULL;" "@@ f->text = NULL; f->locals = NULL; f->number = f->first_run = f->traced = 0;")
edit(lgc.c "markobjectN(g, f->source);" "@@ markobjectN(g, f->text); markobjectN(g, f->locals);")
edit(lparser.c "setvararg(fs, 0);" "@@ fs->needclose = 1;")
edit(lvm.c "luaF_close(L, base, CLOSEKTOP, 1);" "if (cl->p->number == 1) G(L)->hooks->keep_locals(L); @@")
edit(lvm.c "luaF_closeupval(L, base);" "if (cl->p->number == 1) G(L)->hooks->keep_locals(L); @@")

# vm_trace takes the place of Lua's debug hooks, which games cannot set.
edit(lvm.c "pc = ci->u.l.savedpc;\n" "@@ trap |= cl->p->traced;")
edit(lvm.c "trap = luaG_traceexec(L, pc);" "if ((trap = vm_trace(L, pc)) < 0) goto startfunc;")
