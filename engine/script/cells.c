#include "script/cells.h"

#include "asset/formats.h"
#include "base/suggest.h"
#include "script/check.h"
#include "script/library/key_order.h"
#include "sim/animation.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FPS = 10, MOST_FPS = 1000 };

static int32_t grid_length(lua_State *L, int grid, const char *what, int position, const char *key,
                           int32_t otherwise) {
  bool given =
      push_option(L, grid, key) || (position && lua_rawgeti(L, grid, position) != LUA_TNIL);
  if (!given && !otherwise && position)
    script_fail(L, "%s needs a cell's width and height, as in { 16, 16 }", what);
  if (!given) return otherwise;
  int value = lua_gettop(L), least = position ? 1 : 0;
  lua_Integer length = lua_isinteger(L, value) ? lua_tointeger(L, value) : -1;
  if (length < least || length > MAX_IMAGE_SIDE) // only a mistake pays for its message
    length = check_whole(L, value, lua_pushfstring(L, "%s.%s", what, key), least, MAX_IMAGE_SIDE);
  return (int32_t)length;
}

slicing check_grid(lua_State *L, int index, const char *what) {
  static const char *const keys[] = {"width", "height", "margin", "spacing", NULL};
  int grid = lua_absindex(L, index), top = lua_gettop(L);
  if (!lua_istable(L, grid)) fail_expected(L, grid, what, "a cell's size, as in { 16, 16 }");
  if (lua_rawlen(L, grid) > 2)
    script_fail(L, "%s takes the rest by name, as in { 16, 16, margin = 1, spacing = 2 }", what);
  check_list_and_keys(L, grid, what, 2, keys);
  slicing how = {.frames = 1, .width = grid_length(L, grid, what, 1, "width", 0)};
  how.height = grid_length(L, grid, what, 2, "height", how.width);
  how.margin = grid_length(L, grid, what, 0, "margin", 0);
  how.spacing = grid_length(L, grid, what, 0, "spacing", 0);
  lua_settop(L, top);
  return how;
}

// The animation is on top of the stack, and its copy takes its place.
static void check_animation(lua_State *L, const char *what) {
  static const char *const keys[] = {"fps", "loop", NULL};
  int given = lua_gettop(L);
  if (!lua_istable(L, given))
    fail_expected(L, given, what, "a list of cells, as in { 1, 2, fps = 8 }");
  if (push_option(L, given, "frames"))
    script_fail(L, "%s lists its cells directly, as in { 1, 2, fps = 8 }", what);
  int count = check_list_and_keys(L, given, what, MAX_STEPS_IN_ANIMATION, keys);
  lua_createtable(L, count, 2);
  for (int i = 1; i <= count; i++) {
    if (lua_rawgeti(L, given, i) != LUA_TSTRING &&
        !(lua_isinteger(L, -1) && lua_tointeger(L, -1) > 0))
      check_whole(L, given + 2, lua_pushfstring(L, "%s: a cell", what), 1, MAX_CELLS);
    lua_settop(L, given + 2);
    lua_rawseti(L, -2, i);
  }
  if (push_option(L, given, "fps")) {
    double fps = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
    if (!(fps > 0 && fps <= MOST_FPS))
      fail_expected(L, given + 2, lua_pushfstring(L, "%s.fps", what), "above 0, and 1000 at most");
    lua_setfield(L, -2, "fps");
  }
  if (push_option(L, given, "loop")) {
    if (!lua_isboolean(L, -1)) check_flag(L, given + 2, lua_pushfstring(L, "%s.loop", what));
    lua_setfield(L, -2, "loop");
  }
  lua_replace(L, given);
}

void push_checked_animations(lua_State *L, int index, const char *what) {
  index = lua_absindex(L, index);
  check_table(L, index, what);
  reserve_stack(L, LUA_MINSTACK);
  lua_newtable(L);
  int copy = lua_gettop(L);
  for (lua_pushnil(L); keys_next(L, index); lua_settop(L, copy + 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      script_fail(L, "%s must give each one a name, as in { walk = { 1, 2, 3 } }", what);
    const char *name = check_name(L, -2, what), *title = lua_pushfstring(L, "%s.%s", what, name);
    lua_insert(L, -2);
    check_animation(L, title);
    lua_setfield(L, copy, name);
  }
}

static sprites *sprites_of(lua_State *L) { return assets_sprites(services_of(L)->assets); }

void check_frame(lua_State *L, const cell_source *source, const char *context, uint32_t frame) {
  sprite_cells cells = {.count = MAX_CELLS}; // with no sprite yet, any cell may be meant
  error failure;
  if (source->sprite &&
      sprites_cells(sprites_of(L), source->sprite, source->slicing, &cells, &failure) != ASSET_OK)
    script_fail(L, "%s: %s", context, failure.text);
  if (frame > cells.count)
    script_fail(L, "%s: there is no frame %d, since '%s' has %d", context, (int)frame,
                source->sprite ? sprites_name(sprites_of(L), source->sprite) : "a sprite",
                (int)cells.count);
}

bool plays_by_itself(lua_State *L, const cell_source *source) {
  if (source->listed || !source->sprite) return false;
  const loaded_sheet *described = sprites_sheet(sprites_of(L), source->sprite);
  if (!described) return source->slicing.width && source->fps > 0;
  const sheet *s = &described->contents;
  return !s->tag_count && s->cell_count > 1 &&
         (source->fps > 0 || sheet_cell_at(s, 0)->milliseconds);
}

// The making of one animation's steps.
typedef struct step_builder {
  lua_State *lua;
  const char *name, *sprite_name;
  sprite_cells sprite;
  uint32_t *frames, frame_count; // cells
  double fps;                    // 0 for the sheet's durations
  bool loops;
} step_builder;

// A ping-pong does not show its ends twice, and each way counts as one of its repeats.
static void add_tag_frames(step_builder *b, const sheet_tag *tag) {
  int last = tag->to - tag->from, count = (last + 1) * (tag->repeats ? tag->repeats : 1);
  bool turns = tag->ping_pong && last;
  if (turns) count = tag->repeats ? last * tag->repeats + 1 : 2 * last;
  for (int i = 0; i < count && i < MAX_STEPS_IN_ANIMATION; i++) {
    int along = turns ? last - abs(i % (2 * last) - last) : i % (last + 1);
    b->frames[b->frame_count++] = (uint32_t)(tag->reverse ? tag->to - along : tag->from + along);
  }
  b->loops = !tag->repeats;
}

// The list is on top of the stack.
static bool add_listed_frames(step_builder *b, error *failure) {
  lua_State *L = b->lua;
  for (; lua_rawgeti(L, -1, b->frame_count + 1) != LUA_TNIL; lua_pop(L, 1)) {
    bool is_name = lua_type(L, -1) == LUA_TSTRING;
    lua_Integer cell = is_name ? b->sprite.count : lua_tointeger(L, -1) - 1;
    if (is_name && b->sprite.listed) cell = sheet_find_cell(b->sprite.listed, lua_tostring(L, -1));
    if (cell >= b->sprite.count)
      return error_set(failure,
                       "the animation '%s' has the cell %s, which is not among the %u of '%s'",
                       b->name, lua_tostring(L, -1), b->sprite.count, b->sprite_name);
    b->frames[b->frame_count++] = (uint32_t)cell;
  }
  lua_pop(L, 1);
  return true;
}

static bool add_sheet_frames(step_builder *b, const cell_source *source, error *failure) {
  const sheet *s = b->sprite.listed;
  suggestion nearest = {.typed = b->name};
  for (uint32_t i = 0; s && i < s->tag_count; i++)
    if (strcmp(sheet_name(s, sheet_tag_at(s, i)->name), b->name) == 0)
      return add_tag_frames(b, sheet_tag_at(s, i)), true;
  if (strcmp(b->name, DEFAULT_ANIMATION) == 0)
    return add_tag_frames(b, &(sheet_tag){.to = (int)b->sprite.count - 1}), true;
  for (uint32_t i = 0; s && i < s->tag_count; i++)
    suggestion_offer(&nearest, sheet_name(s, sheet_tag_at(s, i)->name));
  for (lua_pushnil(b->lua); source->listed && lua_next(b->lua, source->listed); lua_pop(b->lua, 1))
    if (strcmp(lua_tostring(b->lua, -2), b->name) != 0)
      suggestion_offer(&nearest, lua_tostring(b->lua, -2));
  if (nearest.best)
    return error_set(failure, "'%s' has no animation '%s'; did you mean '%s'?", b->sprite_name,
                     b->name, nearest.best);
  return error_set(failure, "'%s' has no animation '%s'; list its cells in `animations`%s",
                   b->sprite_name, b->name, s ? ", or tag them in the sheet" : "");
}

static uint32_t duration_of(const step_builder *b, uint32_t frame) {
  int milliseconds = sheet_cell_at(b->sprite.listed, b->frames[frame])->milliseconds;
  return milliseconds ? (uint32_t)milliseconds : 1000 / DEFAULT_FPS;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// A step is the longest time that divides every frame's, unless that makes too many.
static void divide_durations(const step_builder *b, uint32_t *cells, animation_steps *steps) {
  uint64_t total = 0, unit = 0;
  for (uint32_t i = 0; i < b->frame_count; i++) {
    total += duration_of(b, i);
    unit = greatest_common_divisor(unit, duration_of(b, i));
  }
  uint64_t count =
      unit && total / unit < MAX_STEPS_IN_ANIMATION ? total / unit : MAX_STEPS_IN_ANIMATION;
  for (uint64_t step = 0, frame = 0, end = duration_of(b, 0); step < count; step++) {
    while (step * total >= end * count) end += duration_of(b, (uint32_t)++frame);
    cells[step] = b->frames[frame];
  }
  *steps = (animation_steps){cells, (uint32_t)count, (double)total / 1000, b->loops};
}

static bool find_frames(step_builder *b, const cell_source *source, error *failure) {
  lua_State *L = b->lua;
  bool listed = source->listed && lua_getfield(L, source->listed, b->name) == LUA_TTABLE;
  int list = lua_gettop(L);
  if (listed && !add_listed_frames(b, failure)) return false;
  if (!b->frame_count && !add_sheet_frames(b, source, failure)) return false;
  if (listed && push_option(L, list, "fps")) b->fps = lua_tonumber(L, -1);
  if (listed && push_option(L, list, "loop")) b->loops = lua_toboolean(L, -1);
  return true;
}

bool make_animation_steps(lua_State *L, const cell_source *source, const char *name,
                          animation_steps *steps, error *failure) {
  if (!source->sprite) return error_set(failure, "the animation '%s' needs a sprite", name);
  step_builder b = {L, name, sprites_name(sprites_of(L), source->sprite), .fps = source->fps,
                    .loops = true};
  if (sprites_cells(sprites_of(L), source->sprite, source->slicing, &b.sprite, failure) != ASSET_OK)
    return false;
  b.frames = scratch_take(&services_of(L)->scratch, SCRATCH_STEPS,
                          2 * sizeof *b.frames * MAX_STEPS_IN_ANIMATION);
  if (!b.frames) fail_memory(L);
  reserve_stack(L, LUA_MINSTACK);
  int top = lua_gettop(L);
  bool found = find_frames(&b, source, failure);
  lua_settop(L, top);
  if (found && b.sprite.listed && b.fps == 0)
    divide_durations(&b, b.frames + MAX_STEPS_IN_ANIMATION, steps);
  else
    *steps = (animation_steps){b.frames, b.frame_count,
                               b.frame_count / (b.fps > 0 ? b.fps : DEFAULT_FPS), b.loops};
  return found;
}
