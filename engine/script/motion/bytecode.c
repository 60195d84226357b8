// The one file that knows Lua's bytecode.
#include "script/motion/bytecode.h"

#include "script/script.h"

#include <ldebug.h>
#include <llex.h>
#include <lopcodes.h>
#include <string.h>

// The list of constants that instructions refer to: the function's own, then its immediate values.
typedef struct constant_list {
  lua_State *lua;
  int index, count;
} constant_list;

// Takes the value on top of the stack.
static source add_constant(constant_list *k) {
  lua_rawseti(k->lua, k->index, ++k->count);
  return (source){FROM_CONSTANT, k->count};
}

static source in_register(int index) { return (source){FROM_REGISTER, index}; }
static source in_constant(int index) { return (source){FROM_CONSTANT, index + 1}; }
static source in_upvalue(int index) { return (source){FROM_UPVALUE, index + 1}; }

static source integer(constant_list *k, int value) {
  lua_pushinteger(k->lua, value);
  return add_constant(k);
}

static instruction make(action what, int how, source b, source c) {
  return (instruction){.action = what, .how = how, .b = b, .c = c};
}

static instruction copy(source from) { return make(DO_COPY, 0, from, (source){0}); }
static instruction refuse(const char *what) { return (instruction){DO_REFUSE, .refusal = what}; }

static instruction translate(constant_list *k, Instruction word) {
  int op = GET_OPCODE(word), b = GETARG_B(word), c = GETARG_C(word);
  int signed_b = sC2int(b), signed_c = sC2int(c);
  source ra = in_register(GETARG_A(word)), rb = in_register(b), rc = in_register(c);
  source rk = GETARG_k(word) ? in_constant(c) : rc;
  if (op >= OP_ADDK && op <= OP_BXORK) return make(DO_ARITHMETIC, op - OP_ADDK, rb, in_constant(c));
  if (op >= OP_ADD && op <= OP_SHR) return make(DO_ARITHMETIC, op - OP_ADD, rb, rc);
  switch (op) {
  case OP_MOVE: return copy(rb);
  case OP_LOADI: return copy(integer(k, GETARG_sBx(word)));
  case OP_LOADF: lua_pushnumber(k->lua, GETARG_sBx(word)); return copy(add_constant(k));
  case OP_LOADK: return copy(in_constant(GETARG_Bx(word)));
  case OP_LOADFALSE:
  case OP_LFALSESKIP:
  case OP_LOADTRUE: lua_pushboolean(k->lua, op == OP_LOADTRUE); return copy(add_constant(k));
  case OP_LOADNIL: return (instruction){DO_SET_NIL, .count = b + 1};
  case OP_GETUPVAL: return copy(in_upvalue(b));
  case OP_GETTABUP: return make(DO_GET, 0, in_upvalue(b), in_constant(c));
  case OP_GETTABLE: return make(DO_GET, 0, rb, rc);
  case OP_GETI: return make(DO_GET, 0, rb, integer(k, c));
  case OP_GETFIELD: return make(DO_GET, 0, rb, in_constant(c));
  case OP_SELF: return make(DO_GET_METHOD, 0, rb, rk);
  case OP_SETTABLE: return make(DO_SET, 0, rb, rk);
  case OP_SETFIELD: return make(DO_SET, 0, in_constant(b), rk);
  case OP_ADDI: return make(DO_ARITHMETIC, LUA_OPADD, rb, integer(k, signed_c));
  case OP_SHRI: return make(DO_ARITHMETIC, LUA_OPSHR, rb, integer(k, signed_c));
  case OP_SHLI: return make(DO_ARITHMETIC, LUA_OPSHL, integer(k, signed_c), rb);
  case OP_UNM: return make(DO_ARITHMETIC, LUA_OPUNM, rb, rb);
  case OP_BNOT: return make(DO_ARITHMETIC, LUA_OPBNOT, rb, rb);
  case OP_NOT: return make(DO_NOT, 0, rb, (source){0});
  case OP_LEN: return make(DO_LENGTH, 0, rb, (source){0});
  case OP_EQ:
  case OP_LT:
  case OP_LE: return make(DO_COMPARE, op - OP_EQ, ra, rb);
  case OP_EQK: return make(DO_COMPARE, LUA_OPEQ, ra, in_constant(b));
  case OP_EQI:
  case OP_LTI:
  case OP_LEI: return make(DO_COMPARE, op - OP_EQI, ra, integer(k, signed_b));
  case OP_GTI:
  case OP_GEI: return make(DO_COMPARE, op - OP_LEI, integer(k, signed_b), ra);
  case OP_TEST: return make(DO_TEST, 0, ra, (source){0});
  case OP_TESTSET: return make(DO_TEST_SET, 0, rb, (source){0});
  case OP_CALL: return (instruction){DO_CALL, .count = b - 1, .how = c - 1};
  case OP_TAILCALL:
    return (instruction){DO_CALL, .count = b - 1, .how = OPEN}; // a OP_RETURN follows
  case OP_RETURN: return (instruction){DO_RETURN, .count = b - 1};
  case OP_RETURN0:
  case OP_RETURN1: return (instruction){DO_RETURN, .count = op - OP_RETURN0};
  case OP_MMBIN:
  case OP_MMBINI:
  case OP_MMBINK:
  case OP_CLOSE:
  case OP_JMP: return (instruction){.action = DO_NOTHING};
  case OP_SETUPVAL:
  case OP_SETTABUP:
  case OP_SETI: return refuse("write outside its object");
  case OP_NEWTABLE:
  case OP_SETLIST: return refuse("make a table");
  case OP_CLOSURE: return refuse("make a function");
  case OP_CONCAT: return refuse("join strings");
  case OP_VARARG:
  case OP_VARARGPREP: return refuse("take '...'");
  default:
    return refuse(op >= OP_FORLOOP && op <= OP_TFORLOOP ? "have a loop" : "use this construct");
  }
}

// The same instruction sets a field of any table that is an upvalue.
static bool sets_global(const Proto *p, Instruction word) {
  if (GET_OPCODE(word) != OP_SETTABUP) return false;
  const TString *table = p->upvalues[GETARG_A(word)].name;
  return table && strcmp(getstr(table), LUA_ENV) == 0;
}

static instruction decode(constant_list *k, const Proto *p, int pc) {
  Instruction word = p->code[pc];
  instruction decoded = translate(k, word);
  if (sets_global(p, word)) decoded = refuse("set a global (is a 'local' missing?)");
  decoded.a = GETARG_A(word);
  decoded.expected = GETARG_k(word);
  // A test is followed by its jump, and skips that unless the outcome is the expected one.
  decoded.jump = pc + 1;
  decoded.next = pc + 1 + (testTMode(GET_OPCODE(word)) || GET_OPCODE(word) == OP_LFALSESKIP);
  if (GET_OPCODE(word) == OP_JMP) decoded.next += GETARG_sJ(word);
  if (decoded.next <= pc) decoded = refuse("have a loop");
  decoded.line = luaG_getfuncline(p, pc);
  return decoded;
}

const bytecode *bytecode_push(lua_State *L, int index) {
  const Proto *p = ((const LClosure *)lua_topointer(L, index))->p;
  reserve_stack(L, 4);
  bytecode *code =
      lua_newuserdatauv(L, sizeof *code + (size_t)p->sizecode * sizeof(instruction), 1);
  *code = (bytecode){p->numparams, p->maxstacksize, p->sizecode, NULL};
  lua_newtable(L);
  constant_list constants = {L, lua_gettop(L), 0};
  for (int i = 0; i < p->sizek; i++) {
    *s2v(L->top.p++) = p->k[i];
    add_constant(&constants);
  }
  for (int pc = 0; pc < p->sizecode; pc++) {
    instruction *to = &code->instructions[pc];
    *to = decode(&constants, p, pc);
    if (to->action == DO_REFUSE && !code->refused) code->refused = to;
  }
  lua_setiuservalue(L, -2, 1);
  return code;
}
