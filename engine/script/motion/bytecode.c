// The one file that knows Lua's bytecode, which is the same in every 5.4 release.
#include "script/motion/bytecode.h"

#include "script/check.h"

#include <lauxlib.h>

#include <string.h>

// clang-format off
typedef enum opcode {
  MOVE, LOADI, LOADF, LOADK, LOADKX, LOADFALSE, LFALSESKIP, LOADTRUE, LOADNIL, GETUPVAL, SETUPVAL,
  GETTABUP, GETTABLE, GETI, GETFIELD, SETTABUP, SETTABLE, SETI, SETFIELD, NEWTABLE, SELF,
  ADDI, ADDK, BXORK = ADDK + LUA_OPBXOR, SHRI, SHLI, ADD, SHR = ADD + LUA_OPSHR,
  MMBIN, MMBINI, MMBINK, UNM, BNOT, NOT, LEN, CONCAT, CLOSE, TBC, JMP,
  EQ, LT, LE, EQK, EQI, LTI, LEI, GTI, GEI, TEST, TESTSET, CALL, TAILCALL, RETURN, RETURN0, RETURN1,
  FORLOOP, FORPREP, TFORPREP, TFORCALL, TFORLOOP, SETLIST, CLOSURE, VARARG, VARARGPREP, EXTRAARG,
} opcode;
// clang-format on

enum { TAG_FALSE = 1, TAG_INTEGER = 3, TAG_TRUE = 17, TAG_FLOAT = 19, ABSOLUTE_LINE = -128 };

// It reads only what lua_dump has just written, so the bytes need no checks.
typedef struct reader {
  lua_State *lua;
  const unsigned char *at;
  int constants, constant_count; // the list's stack index
} reader;

static const void *take(reader *r, size_t size) {
  r->at += size;
  return r->at - size;
}

static size_t take_size(reader *r) {
  size_t size = 0;
  do size = size << 7 | (*r->at & 0x7F);
  while (!(*r->at++ & 0x80));
  return size;
}

static void push_text(reader *r) {
  size_t size = take_size(r), length = size ? size - 1 : 0;
  lua_pushlstring(r->lua, take(r, length), length);
}

static void skip_text(reader *r) {
  size_t size = take_size(r);
  take(r, size ? size - 1 : 0);
}

// Takes the value on top of the stack.
static source add_constant(reader *r) {
  lua_rawseti(r->lua, r->constants, ++r->constant_count);
  return (source){FROM_CONSTANT, r->constant_count};
}

static void push_constant(reader *r) {
  int tag = *r->at++;
  lua_Integer integer;
  lua_Number number;
  if (tag == LUA_TNIL) {
    lua_pushnil(r->lua);
  } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
    lua_pushboolean(r->lua, tag == TAG_TRUE);
  } else if (tag == TAG_INTEGER) {
    memcpy(&integer, take(r, sizeof integer), sizeof integer);
    lua_pushinteger(r->lua, integer);
  } else if (tag == TAG_FLOAT) {
    memcpy(&number, take(r, sizeof number), sizeof number);
    lua_pushnumber(r->lua, number);
  } else {
    push_text(r);
  }
}

typedef struct prototype {
  int first_line, parameter_count, register_count, count;
  const unsigned char *code;
  const signed char *line_steps;
  const unsigned char *absolute_lines;
} prototype;

// Only the outermost function's constants are kept.
static prototype take_prototype(reader *r, bool outermost) {
  skip_text(r);
  prototype p = {.first_line = (int)take_size(r)};
  take_size(r);
  const unsigned char *shape = take(r, 3);
  p.parameter_count = shape[0];
  p.register_count = shape[2];
  p.count = (int)take_size(r);
  p.code = take(r, (size_t)p.count * 4);
  for (size_t left = take_size(r); left; left--) {
    push_constant(r);
    if (outermost)
      add_constant(r);
    else
      lua_pop(r->lua, 1);
  }
  take(r, take_size(r) * 3);
  for (size_t left = take_size(r); left; left--) take_prototype(r, false);
  p.line_steps = take(r, take_size(r));
  size_t absolute_count = take_size(r);
  p.absolute_lines = r->at;
  for (size_t left = 2 * absolute_count; left; left--) take_size(r);
  for (size_t left = take_size(r); left; left--) {
    skip_text(r);
    take_size(r);
    take_size(r);
  }
  for (size_t left = take_size(r); left; left--) skip_text(r);
  return p;
}

static source in_register(int index) { return (source){FROM_REGISTER, index}; }
static source in_constant(int index) { return (source){FROM_CONSTANT, index + 1}; }
static source in_upvalue(int index) { return (source){FROM_UPVALUE, index + 1}; }

static source integer(reader *r, int value) {
  lua_pushinteger(r->lua, value);
  return add_constant(r);
}

static instruction make(action what, int how, source b, source c) {
  return (instruction){.action = what, .how = how, .b = b, .c = c};
}

static instruction copy(source from) { return make(DO_COPY, 0, from, (source){0}); }
static instruction refuse(const char *what) { return (instruction){DO_REFUSE, .refusal = what}; }

static instruction translate(reader *r, uint32_t word) {
  int op = (int)(word & 0x7F), b = (int)(word >> 16 & 0xFF), c = (int)(word >> 24);
  int wide = (int)(word >> 15), signed_b = b - 127, signed_c = c - 127;
  source ra = in_register((int)(word >> 7 & 0xFF)), rb = in_register(b), rc = in_register(c);
  source rk = word & 0x8000 ? in_constant(c) : rc;
  if (op >= ADDK && op <= BXORK) return make(DO_ARITHMETIC, op - ADDK, rb, in_constant(c));
  if (op >= ADD && op <= SHR) return make(DO_ARITHMETIC, op - ADD, rb, rc);
  switch (op) {
  case MOVE: return copy(rb);
  case LOADI: return copy(integer(r, wide - 65535));
  case LOADF: lua_pushnumber(r->lua, wide - 65535); return copy(add_constant(r));
  case LOADK: return copy(in_constant(wide));
  case LOADFALSE:
  case LFALSESKIP:
  case LOADTRUE: lua_pushboolean(r->lua, op == LOADTRUE); return copy(add_constant(r));
  case LOADNIL: return (instruction){DO_SET_NIL, .count = b + 1};
  case GETUPVAL: return copy(in_upvalue(b));
  case GETTABUP: return make(DO_GET, 0, in_upvalue(b), in_constant(c));
  case GETTABLE: return make(DO_GET, 0, rb, rc);
  case GETI: return make(DO_GET, 0, rb, integer(r, c));
  case GETFIELD: return make(DO_GET, 0, rb, in_constant(c));
  case SELF: return make(DO_GET_METHOD, 0, rb, rk);
  case SETTABLE: return make(DO_SET, 0, rb, rk);
  case SETFIELD: return make(DO_SET, 0, in_constant(b), rk);
  case ADDI: return make(DO_ARITHMETIC, LUA_OPADD, rb, integer(r, signed_c));
  case SHRI: return make(DO_ARITHMETIC, LUA_OPSHR, rb, integer(r, signed_c));
  case SHLI: return make(DO_ARITHMETIC, LUA_OPSHL, integer(r, signed_c), rb);
  case UNM: return make(DO_ARITHMETIC, LUA_OPUNM, rb, rb);
  case BNOT: return make(DO_ARITHMETIC, LUA_OPBNOT, rb, rb);
  case NOT: return make(DO_NOT, 0, rb, (source){0});
  case LEN: return make(DO_LENGTH, 0, rb, (source){0});
  case EQ:
  case LT:
  case LE: return make(DO_COMPARE, op - EQ, ra, rb);
  case EQK: return make(DO_COMPARE, LUA_OPEQ, ra, in_constant(b));
  case EQI:
  case LTI:
  case LEI: return make(DO_COMPARE, op - EQI, ra, integer(r, signed_b));
  case GTI:
  case GEI: return make(DO_COMPARE, op - LEI, integer(r, signed_b), ra);
  case TEST: return make(DO_TEST, 0, ra, (source){0});
  case TESTSET: return make(DO_TEST_SET, 0, rb, (source){0});
  case CALL: return (instruction){DO_CALL, .count = b - 1, .how = c - 1};
  case TAILCALL: return (instruction){DO_CALL, .count = b - 1, .how = OPEN}; // a RETURN follows
  case RETURN: return (instruction){DO_RETURN, .count = b - 1};
  case RETURN0:
  case RETURN1: return (instruction){DO_RETURN, .count = op - RETURN0};
  case MMBIN:
  case MMBINI:
  case MMBINK:
  case CLOSE:
  case JMP: return (instruction){.action = DO_NOTHING};
  case SETUPVAL:
  case SETI: return refuse("write outside its object");
  case SETTABUP: return refuse("set a global (is a 'local' missing?)");
  case NEWTABLE:
  case SETLIST: return refuse("make a table");
  case CLOSURE: return refuse("make a function");
  case CONCAT: return refuse("join strings");
  case VARARG:
  case VARARGPREP: return refuse("take '...'");
  default: return refuse(op >= FORLOOP && op <= TFORLOOP ? "have a loop" : "use this construct");
  }
}

static instruction decode(reader *r, const prototype *p, int pc) {
  uint32_t word;
  memcpy(&word, p->code + (size_t)pc * 4, sizeof word);
  instruction decoded = translate(r, word);
  decoded.a = (int)(word >> 7 & 0xFF);
  decoded.expected = word >> 15 & 1;
  // A test is followed by its jump, and skips that unless the outcome is the expected one.
  bool is_test = decoded.action >= DO_COMPARE && decoded.action <= DO_TEST_SET;
  decoded.jump = pc + 1;
  decoded.next = pc + 1 + (is_test || (word & 0x7F) == LFALSESKIP);
  if ((word & 0x7F) == JMP) decoded.next += (int)(word >> 7) - 0xFFFFFF;
  return decoded.next > pc ? decoded : refuse("have a loop");
}

typedef struct dump {
  luaL_Buffer bytes;
  bool begun;
} dump;

// The function must stay on top of the stack until the first write.
static int write_dump(lua_State *L, const void *bytes, size_t size, void *user) {
  dump *d = user;
  if (!d->begun) luaL_buffinit(L, &d->bytes);
  d->begun = true;
  luaL_addlstring(&d->bytes, bytes, size);
  return 0;
}

const bytecode *bytecode_push(lua_State *L, int index) {
  static const char header[] = LUA_SIGNATURE "\x54\0\x19\x93\r\n\x1a\n\4\10\10";
  reserve_stack(L, 10);
  lua_pushvalue(L, index);
  int result = lua_gettop(L);
  dump d = {.begun = false};
  lua_dump(L, write_dump, &d, false);
  luaL_pushresult(&d.bytes);
  reader r = {L, (const unsigned char *)lua_tostring(L, -1), lua_gettop(L) + 1, 0};
  if (memcmp(take(&r, sizeof header - 1), header, sizeof header - 1) != 0) return NULL;
  take(&r, sizeof(lua_Integer) + sizeof(lua_Number) + 1);
  lua_newtable(L);
  prototype p = take_prototype(&r, true);

  bytecode *code = lua_newuserdatauv(L, sizeof *code + (size_t)p.count * sizeof(instruction), 1);
  *code = (bytecode){p.parameter_count, p.register_count, p.count, NULL};
  r.at = p.absolute_lines;
  for (int pc = 0, line = p.first_line; pc < p.count; pc++) {
    if (p.line_steps[pc] == ABSOLUTE_LINE) {
      take_size(&r);
      line = (int)take_size(&r);
    } else {
      line += p.line_steps[pc];
    }
    instruction *to = &code->instructions[pc];
    *to = decode(&r, &p, pc);
    to->line = line;
    if (to->action == DO_REFUSE && !code->refused) code->refused = to;
  }
  lua_pushvalue(L, r.constants);
  lua_setiuservalue(L, -2, 1);
  lua_replace(L, result);
  lua_settop(L, result);
  return code;
}
