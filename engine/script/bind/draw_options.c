#include "script/bind/draw_options.h"

#include "base/ticks.h"
#include "render/canvas.h"
#include "script/check.h"
#include "script/library/key_order.h"

#include <string.h>

enum { DEFAULT_TEXT_SIZE = 24 };

#define OPTION_CALLS(constant, name, calls) calls,
static const char *const option_names[] = {DRAW_OPTIONS(OPTION_NAME, "")};
static const uint8_t option_calls[] = {DRAW_OPTIONS(OPTION_CALLS, "")};

painter *check_painter(lua_State *L, const char *function) {
  script *s = script_of(L);
  if (!s->now.drawing) script_fail(L, "%s can only be called in game.on_draw", function);
  return &s->services->canvas->painter;
}

float check_float(lua_State *L, int index, const char *what) {
  return (float)check_number(L, index, what);
}

draw_space check_space(lua_State *L, int index, const char *what) {
  static const char *const spaces[] = {"screen", "world", NULL};
  return (draw_space)check_choice(L, index, what, spaces);
}

void check_numbers(lua_State *L, int index, const char *what, const char *const *names,
                   float *numbers) {
  int table = lua_absindex(L, index), count = 0, top = lua_gettop(L);
  while (names[count]) count++;
  check_list_and_keys(L, table, what, count, names);
  for (int i = 0; i < count; i++, lua_settop(L, top)) {
    if (!push_option(L, table, names[i])) lua_rawgeti(L, table, i + 1);
    numbers[i] = (float)lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || isnan(numbers[i]))
      fail_expected(L, top + 1, lua_pushfstring(L, "%s.%s", what, names[i]), "a number");
  }
}

double drawn_time(lua_State *L) {
  const services *all = services_of(L);
  return fmax((double)all->world->tick - all->canvas->scene.seen.lag, 0) / TICK_RATE;
}

// OPTION_COUNT if the function takes none of that name.
static option find_option(lua_State *L, int key, const signature *function) {
  size_t length = 0;
  const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : "";
  for (option which = 0; which < OPTION_COUNT; which++)
    if (option_calls[which] & function->kind && *name == *option_names[which] &&
        strcmp(name, option_names[which]) == 0 && strlen(name) == length)
      return which;
  return OPTION_COUNT;
}

static _Noreturn void fail_unknown_option(lua_State *L, int table, const signature *function) {
  const char *known[OPTION_COUNT + 1] = {0};
  int count = 0;
  for (option which = 0; which < OPTION_COUNT; which++)
    if (option_calls[which] & function->kind) known[count++] = option_names[which];
  lua_pushnil(L);
  while (keys_next(L, table) && find_option(L, -2, function) != OPTION_COUNT) lua_pop(L, 1);
  fail_unknown(L, lua_gettop(L) - 1, function->name, "option", known);
}

static void read_borders(lua_State *L, int value, const char *what, float borders[4]) {
  static const char *const sides[] = {"left", "top", "right", "bottom", NULL};
  if (lua_istable(L, value)) check_numbers(L, value, what, sides, borders);
  for (int i = 0; i < 4; i++) {
    if (!lua_istable(L, value)) borders[i] = (float)check_size(L, value, what);
    if (borders[i] < 0) script_fail(L, "%s.%s must be 0 or more", what, sides[i]);
  }
}

static void read_option(lua_State *L, int value, option which, const char *what, options *o) {
  static const char *const blends[] = {"alpha", "add", NULL};
  static const char *const aligns[] = {"left", "center", "right", NULL};
  sprite *s = &o->picture;
  switch (which) {
  case OPTION_COLOR: o->look.color = check_color(L, value, what); break;
  case OPTION_ALPHA: o->look.alpha = check_float(L, value, what); break;
  case OPTION_Z: o->look.z = check_float(L, value, what); break;
  case OPTION_SPACE: o->look.space = check_space(L, value, what); break;
  case OPTION_BLEND: o->look.blend = (qv_blend)check_choice(L, value, what, blends); break;
  case OPTION_THICKNESS: o->thickness = (float)check_extent(L, value, what); break;
  case OPTION_SIZE: o->text.size = (float)check_extent(L, value, what); break;
  case OPTION_FONT: o->text.font = check_asset(L, value, what, assets_load_font); break;
  case OPTION_ALIGN: o->text.align = (text_align)check_choice(L, value, what, aligns); break;
  case OPTION_LINE_HEIGHT: o->text.line_height = (float)check_size(L, value, what); break;
  case OPTION_OUTLINE: o->text.outline = (float)check_extent(L, value, what); break;
  case OPTION_OUTLINE_COLOR: o->text.outline_color = check_color(L, value, what); break;
  case OPTION_ROTATION: s->rotation = check_float(L, value, what); break;
  case OPTION_SCALE: o->scale = check_float(L, value, what); break;
  case OPTION_FLIP_X: s->flip_x = check_flag(L, value, what); break;
  case OPTION_FLIP_Y: s->flip_y = check_flag(L, value, what); break;
  case OPTION_FRAMES:
    s->slicing.frames = (uint32_t)check_whole(L, value, what, 1, MAX_FRAMES);
    break;
  case OPTION_FRAME: s->cell = (uint32_t)check_whole(L, value, what, 1, INT32_MAX) - 1; break;
  case OPTION_GRID: s->slicing = check_grid(L, value, what); break;
  case OPTION_FPS: o->cells.fps = (float)fmin(check_size(L, value, what), 1e6); break;
  case OPTION_ANIMATIONS:
    push_checked_animations(L, value, what);
    o->cells.listed = lua_gettop(L);
    break;
  case OPTION_ANIMATION: o->animation = check_name(L, value, what); break;
  case OPTION_AGE: o->age = check_extent(L, value, what); break;
  case OPTION_SCALE_X: s->scale_x = check_float(L, value, what); break;
  case OPTION_SCALE_Y: s->scale_y = check_float(L, value, what); break;
  case OPTION_PIVOT_X: s->pivot_x = check_float(L, value, what); break;
  case OPTION_PIVOT_Y: s->pivot_y = check_float(L, value, what); break;
  case OPTION_FLASH: s->flash = check_float(L, value, what); break;
  case OPTION_WIDTH: o->text.width = s->width = (float)check_extent(L, value, what); break;
  case OPTION_HEIGHT: s->height = (float)check_extent(L, value, what); break;
  case OPTION_LENGTH: s->length = (float)check_extent(L, value, what); break;
  case OPTION_RADIUS: s->radius = (float)check_extent(L, value, what); break;
  case OPTION_STRETCH: s->stretch = check_flag(L, value, what); break;
  case OPTION_BORDER: read_borders(L, value, what, o->borders); break;
  case OPTION_COUNT: break;
  }
}

void check_options(lua_State *L, int index, const signature *function, options *o) {
  static const options usual = {.look = {.color = 0xFFFFFF, .alpha = 1, .z = Z_ABOVE_ALL},
                                .text = {.size = DEFAULT_TEXT_SIZE},
                                .picture = {.slicing = {.frames = 1},
                                            .scale_x = 1,
                                            .scale_y = 1,
                                            .pivot_x = 0.5f,
                                            .pivot_y = 0.5f},
                                .scale = 1,
                                .thickness = INFINITY,
                                .borders = {NAN}};
  *o = usual;
  if (lua_gettop(L) < index) lua_settop(L, index);
  if (lua_isnil(L, index)) return;
  if (!lua_istable(L, index))
    fail_expected(L, index, lua_pushfstring(L, "%s: options", function->name), "a table");
  // The values are gathered first, so that every run reports the same one of several mistakes.
  int values[OPTION_COUNT];
  reserve_stack(L, OPTION_COUNT + LUA_MINSTACK);
  for (lua_pushnil(L); lua_next(L, index); lua_insert(L, -2)) {
    option which = find_option(L, -2, function);
    if (which == OPTION_COUNT) fail_unknown_option(L, index, function);
    values[which] = lua_gettop(L) - 1;
    o->given |= 1ULL << which;
  }
  FOR_BITS (which, o->given)
    read_option(L, values[which], (option)which, function->labels[which], o);
  o->picture.scale_x *= o->scale;
  o->picture.scale_y *= o->scale;
}

static uint32_t animated_cell(lua_State *L, const signature *function, const options *o,
                              double age) {
  animation_steps steps;
  error failure;
  if (!make_animation_steps(L, &o->cells, o->animation, &steps, &failure))
    script_fail(L, "%s: %s", function->name, failure.text);
  double step = floor(age / steps.seconds * steps.count + 1e-6);
  return steps
      .cells[(uint32_t)(steps.loops ? fmod(step, steps.count) : fmin(step, steps.count - 1))];
}

void choose_cell(lua_State *L, uint32_t sprite_id, const signature *function, options *o) {
  sprite *s = &o->picture;
  o->cells.sprite = s->image = sprite_id;
  o->cells.slicing = s->slicing;
  if (is_given(o, OPTION_FRAMES) && is_given(o, OPTION_GRID))
    script_fail(L, "%s: give frames or a grid, not both", function->name);
  double age = is_given(o, OPTION_AGE) ? o->age : drawn_time(L);
  if (!o->animation && !is_given(o, OPTION_FRAME) && plays_by_itself(L, &o->cells))
    o->animation = DEFAULT_ANIMATION;
  if (o->animation)
    s->cell = animated_cell(L, function, o, age);
  else if (s->slicing.width || sprites_sheet(assets_sprites(services_of(L)->assets), sprite_id))
    check_frame(L, &o->cells, function->name, s->cell + 1);
  else if (o->cells.fps > 0)
    s->cell = (uint32_t)fmod(s->cell + age * o->cells.fps + 1e-4, s->slicing.frames);
  else
    s->cell %= s->slicing.frames; // as an object's frame wraps
}
