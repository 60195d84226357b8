#include "script/objects/object_type.h"

#include "base/suggest.h"
#include "base/ticks.h"
#include "script/cells.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "script/objects/fields.h"
#include "sim/trail.h"
#include "sim/velocity.h"

#include <string.h>

enum { DEFAULT_MAX = 65536 };

static const char *const hook_keys[HOOK_COUNT] = {"update",           "motion",    "on_spawn",
                                                  "on_release",       "on_create", "on_dispose",
                                                  "on_animation_end", "on_wall"};

typedef struct key_reader {
  lua_State *lua;
  const char *type_name;
  int table;
  const char *prefix; // of the keys of a nested table
  const char *what;   // the key last found, for messages
} key_reader;

// Leaves the key's value on top of the stack.
static bool has(key_reader *r, const char *key) {
  if (!push_option(r->lua, r->table, key)) return false;
  r->what = lua_pushfstring(r->lua, "type '%s': %s%s", r->type_name, r->prefix, key);
  lua_insert(r->lua, -2);
  return true;
}

// For the table that `has` just found.
static key_reader nested(const key_reader *r, const char *prefix, const char *const *keys) {
  check_keys(r->lua, -1, r->what, keys);
  return (key_reader){r->lua, r->type_name, lua_gettop(r->lua), prefix, NULL};
}

// An unknown key and its plain value are on top of the stack. More than one slip away from every
// known key, as `health` is from `height`, it may well be the game's own.
static _Noreturn void fail_perhaps_a_field(lua_State *L, const char *what,
                                           const char *const *keys) {
  suggestion nearest = {.typed = lua_tostring(L, -2)};
  for (const char *const *key = keys; *key; key++) suggestion_offer(&nearest, *key);
  if (nearest.best && nearest.distance <= 1) fail_unknown(L, -2, what, "key", keys);
  const char *guess =
      nearest.best ? lua_pushfstring(L, "did you mean '%s'? If not, ", nearest.best) : "";
  script_fail(L, "%s: unknown key '%s'; %sdeclare your own field as fields = { %s = ... }", what,
              nearest.typed, guess, nearest.typed);
}

static void check_all_keys(const key_reader *r) {
  if (push_option(r->lua, r->table, "around_walls"))
    script_fail(r->lua, "type '%s': unknown key 'around_walls'; it belongs inside homing",
                r->type_name);
  static const char *const others[] = {"prewarm", "max",     "overflow", "reuse", "extends",
                                       "frames",  "fps",     "blend",    "face",  "group",
                                       "homing",  "bounds",  "fields",   "grid",  "animations",
                                       "order",   "stretch", "trail",    "walls"};
  const char *keys[COUNT_OF(others) + HOOK_COUNT + FIELD_COUNT + 1] = {0};
  memcpy(keys, others, sizeof others);
  memcpy(keys + COUNT_OF(others), hook_keys, sizeof hook_keys);
  size_t count = COUNT_OF(others) + HOOK_COUNT;
  FOR_SETTABLE_FIELDS (f) keys[count++] = field_infos[f].name;
  lua_State *L = r->lua;
  const char *what = lua_pushfstring(L, "type '%s'", r->type_name);
  if (!push_unknown_entry(L, r->table, what, keys)) return;
  // Other pools' name for on_spawn, which spelling alone would not lead to.
  if (lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), "on_get") == 0)
    script_fail(L, "%s: unknown key 'on_get'; did you mean 'on_spawn'?", what);
  if (builtin_field_named(lua_tostring(L, -2)) != NOT_FOUND)
    script_fail(L, "%s: the built-in field '%s' cannot have a default", what, lua_tostring(L, -2));
  if (lua_isfunction(L, -1) || lua_istable(L, -1)) fail_unknown(L, -2, what, "key", keys);
  fail_perhaps_a_field(L, what, keys);
}

static void read_capacity(key_reader *r, pool_traits *traits) {
  static const char *const overflows[] = {"drop", "recycle", NULL};
  static const char *const reuses[] = {"stack", "queue", NULL};
  lua_State *L = r->lua;
  traits->max = has(r, "max") ? (uint32_t)check_whole(L, -1, r->what, 0, MAX_SLOTS) : DEFAULT_MAX;
  if (has(r, "prewarm")) traits->prewarm = (uint32_t)check_whole(L, -1, r->what, 0, MAX_SLOTS);
  if (traits->prewarm > traits->max)
    script_fail(L, "%s (%d) is above max (%d)", r->what, (int)traits->prewarm, (int)traits->max);
  if (has(r, "overflow")) traits->recycles = check_choice(L, -1, r->what, overflows) == 1;
  if (has(r, "reuse")) traits->reuses_queue = check_choice(L, -1, r->what, reuses) == 1;
}

static trail_traits read_trail(const key_reader *outer) {
  static const char *const keys[] = {"seconds", "sprite", "collides", "width", "color", NULL};
  key_reader r = nested(outer, "trail.", keys);
  lua_State *L = r.lua;
  if (!has(&r, "seconds")) script_fail(L, "%s needs seconds, for its length", outer->what);
  double ticks = ticks_in(check_size(L, -1, r.what));
  if (ticks > MAX_TRAIL_TICKS)
    script_fail(L, "%s must be at most %d", r.what, MAX_TRAIL_TICKS / TICK_RATE);
  trail_traits trail = {(uint32_t)ticks, .color = -1};
  if (has(&r, "sprite")) trail.sprite = check_sprite(L, -1, r.what);
  if (has(&r, "collides")) trail.collides = check_flag(L, -1, r.what);
  if (has(&r, "width")) trail.width = (float)check_size(L, -1, r.what);
  if (has(&r, "color")) trail.color = (float)check_color(L, -1, r.what);
  return trail;
}

static void read_look(key_reader *r, pool_traits *traits) {
  static const char *const orders[] = {"y", "age", NULL};
  lua_State *L = r->lua;
  if (has(r, "face")) traits->face = check_flag(L, -1, r->what);
  if (has(r, "stretch")) traits->stretch = check_flag(L, -1, r->what);
  if (has(r, "order")) traits->order = ORDER_BY_Y + check_choice(L, -1, r->what, orders);
  if (has(r, "trail")) traits->trail = read_trail(r);
}

static void read_defaults(key_reader *r, float *defaults) {
  lua_State *L = r->lua;
  bool given[FIELD_COUNT] = {0};
  FOR_SETTABLE_FIELDS (f) {
    given[f] = f != FIELD_ANIMATION && has(r, field_infos[f].name);
    defaults[f] =
        given[f] ? check_field_value(L, r->type_name, f, -1) + 0.0f : field_infos[f].initial;
  }
  if (defaults[FIELD_MIN_SPEED] > defaults[FIELD_MAX_SPEED])
    script_fail(L, "type '%s': min_speed is above max_speed", r->type_name);
  if ((given[FIELD_RADIUS] || given[FIELD_LENGTH]) && (given[FIELD_WIDTH] || given[FIELD_HEIGHT]))
    script_fail(L, "type '%s': a body has one shape; give radius (and length), or width and height",
                r->type_name);
  if (given[FIELD_WIDTH] != given[FIELD_HEIGHT])
    script_fail(L, "type '%s': a box needs both width and height", r->type_name);

  // As in pool.get, the angle and the speed apply after vx and vy.
  float vx = defaults[FIELD_VX], vy = defaults[FIELD_VY];
  if (!given[FIELD_ANGLE]) defaults[FIELD_ANGLE] = angle_of(vx, vy);
  if (!given[FIELD_SPEED]) defaults[FIELD_SPEED] = fminf(sqrtf(vx * vx + vy * vy), 1e19f);
  if (given[FIELD_ANGLE] || given[FIELD_SPEED]) velocity_follow_heading(defaults);
}

// Returns whether the sprite is a strip of `frames`.
static bool read_slicing(key_reader *r, definition *d, bool is_sheet) {
  lua_State *L = r->lua;
  slicing *how = &d->traits.slicing;
  bool has_grid = has(r, "grid");
  *how = has_grid ? check_grid(L, -1, r->what) : (slicing){.frames = 1};
  bool has_frames = has(r, "frames");
  if (has_frames) how->frames = (uint32_t)check_whole(L, -1, r->what, 1, MAX_FRAMES);
  if (has_frames && has_grid)
    script_fail(L, "type '%s': give frames or a grid, not both", r->type_name);
  if ((has_frames || has_grid) && is_sheet)
    script_fail(L, "%s is for a plain image; this sheet says where its cells are", r->what);
  sprites *all = assets_sprites(services_of(L)->assets);
  uint32_t sprite = (uint32_t)d->defaults[FIELD_SPRITE];
  sprite_cells whole;
  error ignored;
  if (has_frames && sprite &&
      sprites_cells(all, sprite, (slicing){0}, &whole, &ignored) == ASSET_OK &&
      whole.whole.full_width % (int)how->frames != 0)
    script_fail(L, "type '%s': frames (%d) must divide the width of '%s', %d pixels", r->type_name,
                (int)how->frames, sprites_name(all, sprite), whole.whole.full_width);
  return has_frames;
}

static void check_animation_exists(lua_State *L, const cell_source *source, const char *context,
                                   const char *name) {
  animation_steps steps;
  error failure;
  if (!make_animation_steps(L, source, name, &steps, &failure))
    script_fail(L, "%s: %s", context, failure.text);
}

static void read_cells(key_reader *r, definition *d) {
  lua_State *L = r->lua;
  uint32_t sprite = (uint32_t)d->defaults[FIELD_SPRITE];
  bool is_sheet = sprites_sheet(assets_sprites(services_of(L)->assets), sprite);
  bool is_strip = read_slicing(r, d, is_sheet);
  if (has(r, "animations")) {
    push_checked_animations(L, -1, r->what);
    d->animations = lua_gettop(L);
  }
  if (has(r, "animation")) d->animation = check_name(L, -1, r->what);
  d->counts_cells = is_sheet || d->traits.slicing.width || d->animations || d->animation;
  if (has(r, "fps")) d->traits.fps = (float)fmin(check_size(L, -1, r->what), 1e6);
  if (d->traits.fps > 0 && !is_strip && !d->counts_cells)
    script_fail(L, "%s needs frames, the number of pictures side by side in the sprite, or a grid",
                r->what);
  if (!d->counts_cells) return;

  cell_source source = {sprite, d->traits.slicing, d->traits.fps, d->animations};
  const char *context = lua_pushfstring(L, "type '%s'", r->type_name);
  check_frame(L, &source, context, (uint32_t)d->defaults[FIELD_FRAME]);
  if (!d->animation && !has(r, "frame") && plays_by_itself(L, &source))
    d->animation = DEFAULT_ANIMATION;
  if (d->animation) check_animation_exists(L, &source, context, d->animation);
  if (!sprite || !d->animations) return;
  for (lua_pushnil(L); keys_next(L, d->animations); lua_pop(L, 1))
    check_animation_exists(L, &source, context, lua_tostring(L, -2));
}

static bounds read_bounds(const key_reader *outer) {
  static const char *const keys[] = {"x", "y", "radius", "width", "height", "view", "edge", NULL};
  static const char *const edges[] = {"release", "stop", "bounce", "wrap", NULL};
  enum { X = 1, Y = 2, RADIUS = 4, WIDTH = 8, HEIGHT = 16, VIEW = 32 };
  key_reader r = nested(outer, "bounds.", keys);
  bounds_edge edge = has(&r, "edge") ? check_choice(r.lua, -1, r.what, edges) : EDGE_RELEASE;
  float values[COUNT_OF(keys)] = {0};
  int given = 0;
  for (int i = 0; 1 << i <= VIEW; i++) {
    if (!has(&r, keys[i])) continue;
    given |= 1 << i;
    bool is_size = 1 << i & (RADIUS | WIDTH | HEIGHT);
    values[i] = (float)(is_size ? check_size : check_number)(r.lua, -1, r.what);
  }
  float x = values[0], y = values[1], half_width = values[3] / 2, half_height = values[4] / 2;
  switch (given) {
  case X | Y | RADIUS:
    return (bounds){.kind = BOUNDS_CIRCLE, .x = x, .y = y, .radius = values[2], .edge = edge};
  case X | Y | WIDTH | HEIGHT:
    return (bounds){BOUNDS_BOX, x + half_width, y + half_height,
                    half_width, half_height,    .edge = edge};
  case VIEW: return (bounds){.kind = BOUNDS_VIEW, .margin = values[5], .edge = edge};
  default:
    script_fail(r.lua, "%s must have x, y and radius; or x, y, width and height; or view alone",
                outer->what);
  }
}

static homing read_homing(const key_reader *outer) {
  static const char *const keys[] = {"target", "turn_rate", "duration", "around_walls", NULL};
  key_reader r = nested(outer, "homing.", keys);
  homing h = {.enabled = true, .targets = NO_SELECTION, .ticks = INFINITY};
  if (!has(&r, "turn_rate")) script_fail(r.lua, "%s needs a turn_rate", outer->what);
  h.turn_rate = (float)check_size(r.lua, -1, r.what);
  if (has(&r, "duration") && lua_tonumber(r.lua, -1) != INFINITY)
    h.ticks = (float)ticks_in(check_size(r.lua, -1, r.what));
  if (has(&r, "target")) h.targets = mention_selection(r.lua, -1, r.what);
  if (has(&r, "around_walls")) h.around_walls = check_flag(r.lua, -1, r.what);
  if (h.around_walls && h.targets == NO_SELECTION)
    script_fail(r.lua, "%s needs a target, the type or group to find a way to", r.what);
  return h;
}

static void read_walls(key_reader *r, definition *d) {
  static const char *const responses[] = {"slide", "bounce", "release", NULL};
  if (has(r, "walls")) d->traits.walls = WALLS_SLIDE + check_choice(r->lua, -1, r->what, responses);
  d->traits.reports_walls = d->hooks[HOOK_WALL];
}

static int read_groups(const key_reader *r, int own_name) {
  lua_State *L = r->lua;
  if (lua_type(L, -1) == LUA_TSTRING) {
    lua_createtable(L, 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
  }
  if (!lua_istable(L, -1)) fail_expected(L, -1, r->what, "a name or a list of names");
  int list = lua_gettop(L);
  for (lua_pushnil(L); keys_next(L, list); lua_pop(L, 1)) {
    if (!lua_isinteger(L, -2)) fail_expected(L, list, r->what, "a name or a list of names");
    const char *name = check_name(L, -1, r->what);
    if (name_kind_of(L, -1) == NAME_TYPE || lua_rawequal(L, -1, own_name))
      script_fail(L, "%s: '%s' is a type's name, and types and groups share their names", r->what,
                  name);
  }
  return list;
}

static int read_fields(const key_reader *r) {
  lua_State *L = r->lua;
  check_table(L, -1, r->what);
  int fields = lua_gettop(L), count = 0;
  for (lua_pushnil(L); keys_next(L, fields); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      script_fail(L, "%s must give each name a default, as in { hp = 3 }", r->what);
    const char *name = check_name(L, -2, r->what);
    int builtin = builtin_field_named(name);
    if (builtin != NOT_FOUND && field_infos[builtin].id <= LAST_RESERVED_ID)
      script_fail(L, "%s: '%s' is a built-in field; choose another name", r->what, name);
    if (builtin != NOT_FOUND && builtin != FIELD_BLEND && push_option(L, r->table, name))
      script_fail(L, "%s: '%s' is declared here, so give its default here", r->what, name);
    if (lua_istable(L, -1))
      script_fail(L,
                  "%s: every object would share the table in '%s'; default to false and make it in "
                  "on_spawn",
                  r->what, name);
    if (++count > MAX_DECLARED_FIELDS)
      script_fail(L, "%s: a type can declare at most %d", r->what, MAX_DECLARED_FIELDS);
  }
  return fields;
}

definition definition_read(lua_State *L, int name, int table) {
  key_reader r = {L, lua_tostring(L, name), table, "", NULL};
  definition d = {0};
  if (name_kind_of(L, name) == NAME_GROUP)
    script_fail(L, "pool.define: '%s' is a group's name, and types and groups share their names",
                r.type_name);
  check_all_keys(&r);
  read_capacity(&r, &d.traits);
  read_look(&r, &d.traits);
  read_defaults(&r, d.defaults);
  read_cells(&r, &d);
  if (has(&r, "bounds")) d.traits.bounds = read_bounds(&r);
  if (has(&r, "group")) d.groups = read_groups(&r, name);
  if (has(&r, "fields")) d.fields = read_fields(&r);
  for (int hook = 0; hook < HOOK_COUNT; hook++) {
    if (!has(&r, hook_keys[hook])) continue;
    check_function(L, -1, r.what);
    if (hook == HOOK_MOTION && lua_iscfunction(L, -1))
      script_fail(L, "%s must be written in Lua; use update", r.what);
    d.hooks[hook] = lua_gettop(L);
  }
  read_walls(&r, &d);
  if (has(&r, "homing")) d.traits.homing = read_homing(&r);
  return d;
}
