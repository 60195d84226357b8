#include "script/inspect/show.h"

#include "asset/sprites.h"
#include "script/library/key_order.h"
#include "script/objects/fields.h"
#include "sim/animation.h"
#include "sim/object.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { OUTER_ENTRIES = 50, INNER_ENTRIES = 10, INNER_STRING = 60, SHORT_LINE = 90 };

static bool is_full(const writer *w) { return w->length + 1 >= w->size; }

void show_text(writer *w, const char *format, ...) {
  if (w->length >= w->size) return;
  va_list arguments;
  va_start(arguments, format);
  w->length += (size_t)vsnprintf(w->text + w->length, w->size - w->length, format, arguments);
  va_end(arguments);
  if (w->length < w->size || w->size < sizeof "...") return;
  size_t end = w->size - sizeof "...";
  while (end && (w->text[end] & 0xC0) == 0x80) end--; // inside a character
  memcpy(w->text + end, "...", sizeof "...");
}

static void show_string(writer *w, const char *text, size_t length, size_t most) {
  const char *at = text, *end = text + length;
  show_text(w, "\"");
  while (at < end && (size_t)(at - text) < most && !is_full(w)) {
    const char *start = at;
    int32_t code = utf8_take(&at, end);
    if (code == '"' || code == '\\')
      show_text(w, "\\%c", *start);
    else if (code == '\n' || code == '\t')
      show_text(w, code == '\n' ? "\\n" : "\\t");
    else if (code >= ' ' && (code < 0x7F || code >= 0xA0))
      show_text(w, "%.*s", (int)(at - start), start);
    else
      for (; start < at; start++) show_text(w, "\\x%02X", (uint8_t)*start);
  }
  show_text(w, at < end ? "...\"" : "\"");
}

// One that a field of 32 bits could hold is spared the digits that come of widening it.
static void show_float(writer *w, double number) {
  char text[32];
  bool is_narrow = fabs(number) < 1e6 && (double)(float)number == number;
  snprintf(text, sizeof text, "%.*g", is_narrow ? 7 : 14, vm_one_nan(number));
  show_text(w, "%s%s", text, text[strspn(text, "-0123456789")] ? "" : ".0");
}

void show_object_name(writer *w, handle h) {
  const world *all = script_of(w->L)->world;
  show_text(w, "%s#%" PRIu32 "%s", world_slot(all, handle_id(h)).pool->name, handle_life(h),
            world_find(all, h).pool ? "" : " (dead)");
}

static void show_function(writer *w, int index) {
  lua_Debug about;
  lua_pushvalue(w->L, index);
  lua_getinfo(w->L, ">S", &about);
  if (about.source[0] == '@')
    show_text(w, "function at %s:%d", about.source + 1, about.linedefined);
  else
    show_text(w, "function");
}

static void show_at(writer *w, int index, int level);

static bool is_name(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return false;
  const char *text = lua_tostring(L, index);
  size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
  return length == lua_rawlen(L, index) && text[0] > '9';
}

static void show_key(writer *w, int index) {
  if (is_name(w->L, index)) {
    show_text(w, "%s = ", lua_tostring(w->L, index));
    return;
  }
  show_text(w, "[");
  show_at(w, index, MOST_LEVELS);
  show_text(w, "] = ");
}

// `gap` goes before each entry.
static void show_entries(writer *w, int table, int level, const char *gap) {
  lua_State *L = w->L;
  lua_Integer most = level ? INNER_ENTRIES : OUTER_ENTRIES, in_sequence = 0;
  if (level >= w->levels) most = 0;
  show_text(w, "{");
  lua_pushnil(L);
  lua_Integer shown = 0;
  for (size_t left; !is_full(w) && (left = keys_advance(L, table)); shown++) {
    show_text(w, "%s%s", shown ? "," : "", gap);
    if (shown == most) {
      show_text(w, shown++ ? "... %zu more" : "...", left);
      break;
    }
    if (lua_isinteger(L, -1) && lua_tointeger(L, -1) == in_sequence + 1)
      in_sequence++;
    else
      show_key(w, lua_gettop(L));
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    show_at(w, lua_gettop(L), level + 1);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  show_text(w, "%.*s}", shown > 0, gap);
}

static void show_table(writer *w, int index, int level) {
  if (w->calls_tostring && luaL_getmetafield(w->L, index, "__tostring") != LUA_TNIL) {
    show_text(w, "%s", luaL_tolstring(w->L, index, NULL));
    lua_pop(w->L, 2);
    return;
  }
  size_t start = w->length;
  show_entries(w, index, level, " ");
  if (level || w->length - start <= SHORT_LINE || !strchr(w->text + start + 1, '{')) return;
  w->length = start;
  show_entries(w, index, level, "\n    ");
}

static void show_at(writer *w, int index, int level) {
  lua_State *L = w->L;
  switch (lua_type(L, index)) {
  case LUA_TBOOLEAN: show_text(w, lua_toboolean(L, index) ? "true" : "false"); break;
  case LUA_TNUMBER:
    if (lua_isinteger(L, index))
      show_text(w, "%" PRId64, (int64_t)lua_tointeger(L, index));
    else
      show_float(w, lua_tonumber(L, index));
    break;
  case LUA_TSTRING:
    show_string(w, lua_tostring(L, index), lua_rawlen(L, index), level ? INNER_STRING : SIZE_MAX);
    break;
  case LUA_TLIGHTUSERDATA: show_object_name(w, vm_to_handle(L, index)); break;
  case LUA_TTABLE: show_table(w, index, level); break;
  case LUA_TFUNCTION: show_function(w, index); break;
  default: show_text(w, "%s", luaL_typename(L, index));
  }
}

static bool is_in_use(lua_State *L, object o, field f) {
  if (f == FIELD_X || f == FIELD_Y || f == FIELD_AGE) return true;
  if (f == FIELD_TYPE || !field_infos[f].name) return false;
  if (field_has(f, FLAG_WORLD))
    return o.pool->links[LINK_PARENT] && o.pool->links[LINK_PARENT][o.slot];
  if (field_is_settable(f)) return object_read(o, f) != field_infos[f].initial;
  vm_value value;
  field_read(L, o, f, &value);
  return vm_type(&value) != LUA_TNIL;
}

// NULL for a field that a reload has taken away, or a built-in one that a declared one hides.
static const char *name_of_key(lua_State *L, object o, int key) {
  const vm_value *names = vm_ref(L, type_of(script_of(L), o.pool)->key_names);
  vm_value name;
  for (uint32_t cursor = 0; vm_next_key(names, &cursor, &name);)
    if (vm_number(vm_entry(names, &name)) == key) return vm_text(&name, &(size_t){0});
  return NULL;
}

int fields_worth_showing(lua_State *L, object o, int keys[MOST_FIELDS]) {
  int count = 0;
  for (int key = KEY_DECLARED; key < KEY_DECLARED + (int)o.pool->declared_count; key++)
    if (count < MAX_DECLARED_FIELDS && name_of_key(L, o, key)) keys[count++] = key;
  for (int key = 0; key < KEY_DECLARED; key++)
    if (is_in_use(L, o, key) && name_of_key(L, o, key)) keys[count++] = key;
  return count;
}

void show_field_name(writer *w, object o, int key) {
  show_text(w, "%s", name_of_key(w->L, o, key));
}

void show_field_value(writer *w, object o, int key) {
  uint32_t number = key == FIELD_COLOR || (key < KEY_DECLARED && field_is_named(key))
                        ? (uint32_t)object_read(o, key)
                        : 0;
  vm_value value = {0};
  switch (key) {
  case FIELD_COLOR: show_text(w, "0x%06" PRIX32, number); break;
  case FIELD_SPRITE:
    show_text(w, "\"%s\"", sprites_name(assets_sprites(services_of(w->L)->assets), number));
    break;
  case FIELD_ANIMATION: show_text(w, "\"%s\"", o.pool->animations.labels[number].name); break;
  case FIELD_BLEND: show_text(w, "\"add\""); break; // the other is not worth showing
  default:
    field_read(w->L, o, key, &value);
    if (key == FIELD_AGE) value.number = (float)value.number;
    vm_push(w->L, &value);
    show_at(w, lua_gettop(w->L), 1);
    lua_pop(w->L, 1);
  }
}

void show_value(writer *w, int index) {
  show_at(w, index, 0);
  handle h = vm_to_handle(w->L, index);
  const world *all = script_of(w->L)->world;
  object o = world_find(all, h);
  if (!o.pool) return;
  int keys[MOST_FIELDS], count = fields_worth_showing(w->L, o, keys);
  // A __tostring may release it.
  for (int i = 0; i < count && world_find(all, h).pool; i++) {
    show_text(w, i ? ", " : " { ");
    show_field_name(w, o, keys[i]);
    show_text(w, " = ");
    show_field_value(w, o, keys[i]);
  }
  show_text(w, " }");
}
