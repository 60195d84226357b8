#include "script/report.h"

#include "asset/file_name.h"
#include "asset/files.h"
#include "base/text.h"
#include "lua/reload.h"

#include <stdio.h>

enum { MAX_FRAMES_SHOWN = 12, MAX_FRAMES_SEARCHED = 400 };

static bool is_games(const lua_Debug *function) {
  return function->source[0] == '@' && name_stays_inside(function->source + 1);
}

// Finding a frame takes time in proportion to its depth, hence the cap.
static bool next_game_frame(lua_State *L, int *level, lua_Debug *frame) {
  while (*level < MAX_FRAMES_SEARCHED && lua_getstack(L, (*level)++, frame)) {
    lua_getinfo(L, "Sln", frame);
    if (is_games(frame)) return true;
  }
  return false;
}

const char *report_push_place(lua_State *L) {
  lua_Debug frame;
  if (!next_game_frame(L, &(int){0}, &frame)) return lua_pushliteral(L, "");
  return lua_pushfstring(L, "%s:%d: ", frame.source + 1, frame.currentline);
}

static bool describe_if_games(lua_State *L, int index, lua_Debug *function) {
  lua_pushvalue(L, index);
  return lua_getinfo(L, ">S", function) && is_games(function);
}

const char *report_push_origin(lua_State *L, int index) {
  lua_Debug function;
  if (!describe_if_games(L, index, &function)) return NULL;
  return lua_pushfstring(L, "%s:%d: ", function.source + 1, function.linedefined);
}

void report_note_callback(lua_State *L, int index) {
  if (describe_if_games(L, index, &(lua_Debug){0})) return;
  index = lua_absindex(L, index);
  script_push(L, REF_CALLBACKS);
  lua_pushvalue(L, index);
  report_push_place(L);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

void report_warning(lua_State *L, const char *place, const char *text) {
  services *all = services_of(L);
  host_warn(&all->host, "%s%s%s", *place ? files_path_prefix(assets_files(all->assets)) : "", place,
            text);
}

void report_warning_once(lua_State *L, const char *text) {
  script_push(L, REF_WARNED);
  if (lua_getfield(L, -1, text) == LUA_TNIL) {
    lua_pushboolean(L, true);
    lua_setfield(L, -3, text);
    report_warning(L, report_push_place(L), text);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
}

PRINTF_LIKE(3) static void append(char *text, size_t size, const char *format, ...) {
  size_t length = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + length, size - length, format, arguments);
  va_end(arguments);
}

// Lua names a function after the variable that its caller held it in.
static bool called_by_prelude(lua_State *L, int caller_level) {
  lua_Debug caller;
  return lua_getstack(L, caller_level, &caller) && lua_getinfo(L, "S", &caller) &&
         caller.source[0] == '=';
}

// It allocates nothing, as the error may be for lack of memory.
void report_blame(lua_State *L, int index) {
  failure_report *r = &script_of(L)->failure;
  lua_Debug function;
  if (*r->place) return;
  if (describe_if_games(L, index, &function)) {
    append(r->place, sizeof r->place, "%s:%d: ", function.source + 1, function.linedefined);
    return;
  }
  lua_pushvalue(L, index);
  script_push(L, REF_CALLBACKS);
  lua_insert(L, -2);
  if (lua_rawget(L, -2) == LUA_TSTRING)
    append(r->place, sizeof r->place, "%s", lua_tostring(L, -1));
  lua_pop(L, 2);
}

void report_reworded(lua_State *L) { script_of(L)->failure.traced = lua_topointer(L, -1); }

// The file may have been saved since this function was compiled.
static void quote_source(lua_State *thread, lua_Debug *frame) {
  failure_report *r = &script_of(thread)->failure;
  if (!lua_checkstack(thread, 2)) return;
  lua_getinfo(thread, "f", frame);
  vm_push_origin(thread, -1);
  const char *at = lua_tostring(thread, -1); // its line 0 is the file's name
  int context = COUNT_OF(r->lines) / 2, middle = frame->currentline;
  r->first_line = middle > context ? middle - context : 1;
  for (int line = 1; at && line <= middle + context && (at = strchr(at, '\n')) && *++at; line++)
    if (line >= r->first_line)
      snprintf(r->lines[r->line_count++], sizeof *r->lines, "%.*s", (int)strcspn(at, "\r\n"), at);
  lua_pop(thread, 2);
}

void report_trace(lua_State *thread) {
  script *s = script_of(thread);
  failure_report *r = &s->failure;
  const void *error_value = lua_topointer(thread, -1);
  if (error_value && error_value == r->traced) return;
  r->traced = error_value;
  r->place[0] = r->frames[0] = '\0';
  r->line_count = 0;
  lua_Debug frame;
  int count = 0;
  for (int level = 0; count <= MAX_FRAMES_SHOWN && next_game_frame(thread, &level, &frame);) {
    if (!count++) {
      append(r->place, sizeof r->place, "%s:%d: ", frame.source + 1, frame.currentline);
      quote_source(thread, &frame);
    }
    if (count > MAX_FRAMES_SHOWN) {
      append(r->frames, sizeof r->frames, "\n  ...");
      break;
    }
    append(r->frames, sizeof r->frames, "\n  %s%s:%d: in ",
           files_path_prefix(assets_files(s->services->assets)), frame.source + 1,
           frame.currentline);
    if (frame.name && !called_by_prelude(thread, level))
      append(r->frames, sizeof r->frames, "'%s'", frame.name);
    else if (frame.linedefined == 0)
      append(r->frames, sizeof r->frames, "the top level");
    else
      append(r->frames, sizeof r->frames, "the function at line %d", frame.linedefined);
  }
  for (int level = 0; !*r->place && level < MAX_FRAMES_SEARCHED &&
                      lua_getstack(thread, level, &frame) && lua_checkstack(thread, 4);
       level++, lua_pop(thread, 1)) {
    lua_getinfo(thread, "f", &frame);
    report_blame(thread, -1);
  }
  if (count < 2) r->frames[0] = '\0'; // the message says as much
}

static int trace_handler(lua_State *L) {
  report_trace(L);
  return 1;
}

bool report_pcall(lua_State *L, int arguments, int results) {
  int handler = lua_gettop(L) - arguments;
  lua_pushcfunction(L, trace_handler);
  lua_insert(L, handler);
  int status = lua_pcall(L, arguments, results, handler);
  lua_remove(L, handler);
  return status == LUA_OK;
}

// Whether the text begins "name.lua:12:". The player quotes that line, so the file must be the
// game's.
static bool begins_with_place(const char *text) {
  const char *colon = strpbrk(text, ":\n");
  if (!colon || colon - text < 4 || !text_starts_with(colon - 4, ".lua:")) return false;
  char name[MAX_NAME_BYTES + 1];
  snprintf(name, sizeof name, "%.*s", (int)(colon - text), text);
  size_t digits = strspn(colon + 1, "0123456789");
  return digits && colon[1 + digits] == ':' && text[0] != '[' && colon - text <= MAX_NAME_BYTES &&
         name_stays_inside(name);
}

// `io` and `os` are nil and not stubs that fail, so that a library can test for them.
static const char *advice_for(const char *message) {
#define FOR_LIBRARIES ". For a library that needs it, first require(\"quiver.compat\")"
  static const char clock[] = "; games have no `os`: use game.time for time, and math.random, "
                              "which is seeded already, for chance" FOR_LIBRARIES;
  static const char data[] = "; games have no `io`: use game.read for the game's own files, "
                             "save.write and save.read for progress, and print" FOR_LIBRARIES;
  static const char code[] = "; use require to run a file" FOR_LIBRARIES;
  static const char *const advice[][2] = {
      {"stack overflow", "; does a function, hook or event keep setting itself off?"},
      {"nil value (global 'os')", clock},
      {"module 'os' not found", clock},
      {"nil value (global 'io')", data},
      {"module 'io' not found", data},
      {"nil value (global 'dofile')", code},
      {"nil value (global 'loadfile')", code},
      {"nil value (global 'unpack')", "; it is now table.unpack" FOR_LIBRARIES},
      {"nil value (global 'loadstring')", "; it is now load" FOR_LIBRARIES},
      {"nil value (field 'getinfo')",
       "; of `debug`, games have only debug.traceback" FOR_LIBRARIES}};
  for (size_t i = 0; i < COUNT_OF(advice); i++)
    if (strstr(message, advice[i][0])) return advice[i][1];
  return "";
}

static int describe_error_value(lua_State *L) {
  if (lua_type(L, 1) == LUA_TNUMBER || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
    luaL_tolstring(L, 1, NULL);
  else
    lua_pushfstring(L, "the error is a %s value, not a message", luaL_typename(L, 1));
  return 1;
}

qv_status report_failure(script *s, lua_State *thread, int status) {
  failure_report *r = &s->failure;
  report_trace(thread);
  lua_State *L = s->lua;
  lua_xmove(thread, L, 1);
  if (lua_type(L, -1) != LUA_TSTRING) {
    lua_pushcfunction(L, describe_error_value);
    lua_insert(L, -2);
    lua_pcall(L, 1, 1, 0);
  }
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error";
  if (strncmp(message, "[engine] ", 9) == 0 && strstr(message, ": "))
    message = strstr(message, ": ") + 2;
  // coroutine.wrap puts the line of its own call in front of the line that failed.
  if (begins_with_place(message) && *r->place && strstr(message, r->place))
    message = strstr(message, r->place);
  const char *place = begins_with_place(message) ? "" : r->place;
  char text[sizeof r->text] = "";
  append(text, sizeof text, "%s%s", files_path_prefix(assets_files(s->services->assets)), place);
  if (!begins_with_place(message) && !*place)
    append(text, sizeof text, "%s: ", files_main_script(assets_files(s->services->assets)));
  bool out_of_memory = status == LUA_ERRMEM || strcmp(message, "not enough memory") == 0;
  if (out_of_memory && arena_capacity(s->world->memory) < arena_limit(s->world->memory))
    append(text, sizeof text, "out of memory; the game has only %zu MiB here",
           arena_capacity(s->world->memory) >> 20);
  else if (out_of_memory)
    append(text, sizeof text, "out of memory; game.config's memory_limit is %zu bytes",
           arena_limit(s->world->memory));
  else
    append(text, sizeof text, "%.3000s%s", message, advice_for(message));
  if (r->frames[0]) append(text, sizeof text, "\nstack traceback:%s", r->frames);
  copy_printable(r->text, sizeof r->text, text, strlen(text));
  lua_settop(L, 0);
  return out_of_memory ? QV_ERROR_MEMORY : QV_ERROR_SCRIPT;
}
