// The `spawn` module: many objects in one call.
#include "base/maths.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/lifecycle.h"
#include "sim/family.h"
#include "sim/object.h"
#include "sim/pattern.h"

#include <math.h>
#include <string.h>

enum { NAMES = 1, OPTIONS, MAX_NAMES = 256, MAX_SPEED_LAYERS = 256 };

#define SHARED_KEYS "count", "x", "y", "speed", "speed_scale", "layers", "set", "each"

typedef struct request {
  lua_State *lua;
  const char *function;
  char what[48]; // the option last found, for messages
  pattern shape;
  pool *pools[MAX_NAMES];
  double layer_speeds[MAX_SPEED_LAYERS];
  uint32_t layer_count; // 0 without `layers`
  int set, each;        // stack indexes, or 0
  assignment fields;
  const pool *fields_for;
} request;

// Leaves the option's value on top of the stack.
static bool has(request *r, const char *key) {
  if (!push_option(r->lua, OPTIONS, key)) return false;
  size_t length = strlen(r->function); // snprintf would cost more than a small pattern
  memcpy(r->what, r->function, length);
  memcpy(r->what + length, ": ", sizeof ": ");
  memcpy(r->what + length + 2, key, strlen(key) + 1);
  return true;
}

static double number_or(request *r, const char *key, double otherwise) {
  return has(r, key) ? check_number(r->lua, -1, r->what) : otherwise;
}

static double size_or(request *r, const char *key, double otherwise) {
  return has(r, key) ? check_extent(r->lua, -1, r->what) : otherwise;
}

static void read_names(request *r) {
  lua_State *L = r->lua;
  r->shape.pools = r->pools;
  if (!lua_istable(L, NAMES)) {
    r->pools[r->shape.pool_count++] = check_type(L, NAMES, r->function)->pool;
    return;
  }
  size_t count = lua_rawlen(L, NAMES);
  if (count == 0) script_fail(L, "%s: the list of types is empty", r->function);
  if (count > MAX_NAMES)
    script_fail(L, "%s: a list can name at most %d types", r->function, MAX_NAMES);
  for (; r->shape.pool_count < count; lua_pop(L, 1)) {
    lua_rawgeti(L, NAMES, r->shape.pool_count + 1);
    r->pools[r->shape.pool_count++] = check_type(L, -1, r->function)->pool;
  }
}

// A list of speeds, or how many to spread over the range of `speed`.
static void read_layers(request *r) {
  lua_State *L = r->lua;
  pattern *shape = &r->shape;
  bool is_list = lua_istable(L, -1);
  lua_Integer count =
      is_list ? (lua_Integer)lua_rawlen(L, -1) : check_whole(L, -1, r->what, 1, MAX_SPEED_LAYERS);
  if (count < 1 || count > MAX_SPEED_LAYERS)
    script_fail(L, "%s must list from 1 to %d speeds", r->what, MAX_SPEED_LAYERS);
  if (is_list && shape->has_speed)
    script_fail(L, "%s lists the speeds, so leave `speed` out", r->what);
  if (!is_list && !shape->has_speed)
    script_fail(L, "%s needs speed = { min, max }, or must be a list of speeds", r->what);
  double range = shape->most_speed - shape->least_speed;
  for (int i = 0; i < count && !is_list; i++)
    r->layer_speeds[i] = shape->least_speed + (i ? range * i / (double)(count - 1) : 0);
  for (int i = 0; i < count && is_list; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i + 1);
    r->layer_speeds[i] = check_number(L, -1, r->what);
    shape->most_speed = fmax(shape->most_speed, fabs(r->layer_speeds[i]));
  }
  r->layer_count = (uint32_t)count;
  shape->has_speed = true;
}

static void read_speed(request *r) {
  lua_State *L = r->lua;
  pattern *shape = &r->shape;
  shape->speed_scale = number_or(r, "speed_scale", 1);
  shape->has_speed = has(r, "speed");
  if (shape->has_speed && lua_istable(L, -1)) {
    if (lua_rawlen(L, -1) != 2) fail_expected(L, -1, r->what, "a number or { min, max }");
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -2, 2);
    shape->least_speed = check_number(L, -2, r->what);
    shape->most_speed = check_number(L, -1, r->what);
    if (shape->least_speed > shape->most_speed) script_fail(L, "%s: min is above max", r->what);
  } else if (shape->has_speed) {
    shape->least_speed = shape->most_speed = check_number(L, -1, r->what);
  }
  if (has(r, "layers")) read_layers(r);
  double fastest = fmax(fabs(shape->least_speed), fabs(shape->most_speed));
  for (uint32_t i = 0; !shape->has_speed && i < shape->pool_count; i++)
    fastest = fmax(fastest, fabsf(r->pools[i]->defaults[FIELD_SPEED]));
  if (!field_accepts(KIND_NUMBER, fastest * shape->speed_scale))
    script_fail(L, "%s: speed times speed_scale must be finite", r->function);
}

// Checks `set` against a type. Its values stay on the stack, in place of the last type's.
static void check_set_for(request *r, const pool *p) {
  if (r->fields_for == p) return;
  lua_settop(r->lua, r->set);
  assignment_check(r->lua, type_of(script_of(r->lua), p), r->set, &r->fields);
  r->fields_for = p;
}

// A field is often given as if it were an option.
static void check_options(const request *r, const char *const *keys) {
  lua_State *L = r->lua;
  if (lua_istable(L, OPTIONS) && !push_unknown_entry(L, OPTIONS, r->function, keys)) return;
  const char *key =
      lua_gettop(L) > OPTIONS && lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
  if (builtin_field_named(key) != NOT_FOUND)
    script_fail(L, "%s: unknown key '%s'; to set that field, write set = { %s = ... }", r->function,
                key, key);
  check_keys(L, OPTIONS, r->function, keys);
}

static void read_shared(request *r, lua_State *L, const char *function, pattern_kind kind,
                        const char *const *keys) {
  r->lua = L;
  r->function = function;
  r->shape = (pattern){.kind = kind};
  r->set = r->each = r->fields.count = 0;
  r->layer_count = r->fields.parent = 0;
  r->fields_for = NULL;
  check_playing(L, function);
  lua_settop(L, OPTIONS);
  read_names(r);
  check_options(r, keys);
  r->shape.count = has(r, "count") ? (uint32_t)check_whole(L, -1, r->what, 0, MAX_SLOTS) : 1;
  r->shape.x = number_or(r, "x", 0);
  r->shape.y = number_or(r, "y", 0);
  read_speed(r);
  if (has(r, "each")) {
    check_function(L, -1, r->what);
    r->each = lua_gettop(L);
  }
}

// This comes last, since check_set_for owns the stack above it.
static void read_set(request *r) {
  if (!has(r, "set")) return;
  check_table(r->lua, -1, r->what);
  r->set = lua_gettop(r->lua);
  for (uint32_t i = 0; i < r->shape.pool_count; i++) check_set_for(r, r->pools[i]);
}

static bool launch(request *r, const launches *planned, uint32_t index, uint32_t number,
                   uint32_t mark) {
  lua_State *L = r->lua;
  const script *s = script_of(L);
  pool *p = planned->pools[index];
  object_type *type = type_of(s, p);
  if (r->set) check_set_for(r, p);
  object o = {p, lifecycle_take_slot(L, type, mark, r->fields.parent)};
  if (o.slot == NO_SLOT) return false;
  handle h = life_begin(s->world, p, o.slot);
  pattern_launch(s->world, o, planned, index);
  if (r->set) assignment_apply(L, o, &r->fields);
  lifecycle_run_spawn_hook(L, type, h);
  if (r->each && world_find(s->world, h).pool) {
    lua_pushvalue(L, r->each);
    vm_push_handle(L, h);
    lua_pushinteger(L, number);
    lua_call(L, 2, 0);
  }
  return true;
}

static bool needs_no_script(const request *r) {
  const script *s = script_of(r->lua);
  return r->shape.pool_count == 1 && !r->set && !r->each && !s->now.clearing &&
         !type_has_hook(type_of(s, r->pools[0]), HOOK_SPAWN);
}

// Returns how many it made. `before` is how many the layers before it have.
static uint32_t run_layer(request *r, uint32_t before, uint32_t mark) {
  world *w = script_of(r->lua)->world;
  uint32_t made = 0;
  launches planned = {0};
  vm_spend(r->lua, r->shape.count / LAUNCH_BATCH);
  for (uint32_t first = 0; first < r->shape.count; first += planned.count) {
    pattern_plan(w, &r->shape, first, &planned);
    if (needs_no_script(r) && pattern_launch_all(w, r->pools[0], &planned)) {
      made += planned.count;
      continue;
    }
    for (uint32_t i = 0; i < planned.count; i++)
      made += launch(r, &planned, i, before + first + i + 1, mark);
  }
  return made;
}

static int run(request *r) {
  uint32_t mark = script_of(r->lua)->world->last_life;
  uint32_t made = r->layer_count ? 0 : run_layer(r, 0, mark);
  for (uint32_t i = 0; i < r->layer_count; i++) {
    r->shape.least_speed = r->shape.most_speed = r->layer_speeds[i];
    made += run_layer(r, i * r->shape.count, mark);
  }
  lua_pushinteger(r->lua, made);
  return 1;
}

static int spawn_edge(lua_State *L) {
  static const char *const keys[] = {SHARED_KEYS, "radius", "jitter", NULL};
  request r;
  read_shared(&r, L, "spawn.edge", PATTERN_EDGE, keys);
  if (!has(&r, "radius")) script_fail(L, "spawn.edge needs a radius");
  r.shape.radius = check_extent(L, -1, r.what);
  r.shape.spread = 2 * fmin(size_or(&r, "jitter", 0), PI);
  read_set(&r);
  return run(&r);
}

// The angle, in the new objects' frame, that leads to a point in the world.
static double aim_from(const request *r, object at) {
  float x = (float)r->shape.x, y = (float)r->shape.y, turned = 0;
  object parent = world_find(script_of(r->lua)->world, r->fields.parent);
  if (parent.pool) {
    family_to_world(parent, &x, &y);
    turned = pool_world_value(parent.pool, FIELD_ROTATION, parent.slot);
  }
  return maths_atan2((double)object_read_world(at, FIELD_Y) - y,
                     (double)object_read_world(at, FIELD_X) - x) -
         turned;
}

// Also reads `set`, whose parent gives the frame to aim in.
static void read_direction(request *r) {
  lua_State *L = r->lua;
  r->shape.angle = number_or(r, "angle", 0);
  r->shape.radius = size_or(r, "radius", 0);
  handle aim = has(r, "aim") ? object_handle(check_object(L, -1, r->what)) : 0;
  read_set(r);
  object at = world_find(script_of(L)->world, aim);
  if (at.pool) r->shape.angle = aim_from(r, at) + r->shape.angle;
}

static int spawn_ring(lua_State *L) {
  static const char *const keys[] = {SHARED_KEYS, "angle", "aim", "radius", NULL};
  request r;
  read_shared(&r, L, "spawn.ring", PATTERN_RING, keys);
  read_direction(&r);
  return run(&r);
}

static int spawn_fan(lua_State *L) {
  static const char *const keys[] = {SHARED_KEYS, "angle", "spread", "aim", "radius", NULL};
  request r;
  read_shared(&r, L, "spawn.fan", PATTERN_FAN, keys);
  r.shape.spread = number_or(&r, "spread", 0);
  read_direction(&r);
  return run(&r);
}

static const luaL_Reg functions[] = {
    {"edge", spawn_edge}, {"ring", spawn_ring}, {"fan", spawn_fan}, {NULL, NULL}};

const module spawn_module = {"spawn", .functions = functions};
