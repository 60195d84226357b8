#include "script/objects/animations.h"

#include "script/cells.h"
#include "script/check.h"
#include "script/report.h"
#include "sim/animation.h"

#include <string.h>

// Pushes one value.
static cell_source push_source(lua_State *L, const object_type *type, uint32_t sprite) {
  reserve_stack(L, LUA_MINSTACK);
  push_ref(L, type->animations);
  const pool_traits *traits = &type->pool->traits;
  return (cell_source){sprite, traits->slicing, traits->fps,
                       lua_istable(L, -1) ? lua_gettop(L) : 0};
}

static const loaded_sheet *sheet_of(lua_State *L, uint32_t sprite) {
  return sprites_sheet(assets_sprites(services_of(L)->assets), sprite);
}

static uint32_t sprite_of(object o) { return (uint32_t)pool_value(o.pool, FIELD_SPRITE, o.slot); }

// A sheet's durations are a part of the game's rules, so a replay names one that has changed.
static void note_sheet(lua_State *L, const pool *p, uint32_t sprite) {
  const loaded_sheet *used = sheet_of(L, sprite);
  const load_tap *tap = &services_of(L)->load_tap;
  for (uint32_t which = 1; which < p->animations.count; which++)
    if (p->animations.labels[which].sprite == sprite) return;
  if (used && tap->observe)
    tap->observe(tap->user, used->name, &(qv_file){used->name, &used->digest, sizeof used->digest});
}

// Gives 0 if there is no such animation.
static uint32_t find(lua_State *L, const object_type *type, uint32_t sprite, const char *name,
                     error *failure) {
  pool *p = type->pool;
  uint32_t which = animations_find(p, sprite, name);
  if (which && !p->animations.labels[which].missing) return which;
  cell_source source = push_source(L, type, sprite);
  animation_steps steps;
  bool exists = make_animation_steps(L, &source, name, &steps, failure);
  lua_pop(L, 1);
  if (!exists) return 0;
  if (!which && p->animations.count > MAX_ANIMATIONS)
    script_fail(L, "type '%s': a type can play %d animations at most", p->name, MAX_ANIMATIONS);
  note_sheet(L, p, sprite);
  if (!which) which = animations_add(p, sprite, name);
  uint32_t *cells =
      which ? animations_set_steps(p, which, steps.count, steps.seconds, steps.loops) : NULL;
  if (!cells) fail_memory(L);
  memcpy(cells, steps.cells, steps.count * sizeof *cells);
  return which;
}

uint32_t animations_check_name(lua_State *L, const object_type *type, uint32_t sprite,
                               const char *name) {
  error failure;
  uint32_t which = find(L, type, sprite, name, &failure);
  if (!which) script_fail(L, "type '%s': %s", type->pool->name, failure.text);
  return which;
}

// 0 where a reload has left the sprite with none.
static uint32_t count_cells(lua_State *L, const pool *p, uint32_t sprite) {
  sprite_cells cells = {.count = MAX_CELLS};
  error ignored;
  sprites *all = assets_sprites(services_of(L)->assets);
  return !sprite || sprites_cells(all, sprite, p->traits.slicing, &cells, &ignored) == ASSET_OK
             ? cells.count
             : 0;
}

void animations_check_frame(lua_State *L, const object_type *type, uint32_t sprite, float frame) {
  const pool *p = type->pool;
  if ((!p->cell_count && !sheet_of(L, sprite)) || frame <= (float)count_cells(L, p, sprite)) return;
  cell_source source = push_source(L, type, sprite);
  check_frame(L, &source, lua_pushfstring(L, "type '%s'", p->name), (uint32_t)frame);
  lua_pop(L, 2);
}

static void start_counting_cells(lua_State *L, pool *p) {
  uint32_t count = count_cells(L, p, (uint32_t)p->defaults[FIELD_SPRITE]);
  p->cell_count = count ? count : 1;
}

void animations_play(lua_State *L, object o, uint32_t which) {
  bool awaits_hook = type_has_hook(type_of(script_of(L), o.pool), HOOK_ANIMATION_END) &&
                     pool_value(o.pool, FIELD_ANIMATION_ENDED, o.slot) == 0;
  if (which == animation_of(o) && (awaits_hook || !animation_is_over(o))) return;
  if (!animation_start(o, which)) fail_memory(L);
}

static uint32_t find_automatic(lua_State *L, const object_type *type, uint32_t sprite) {
  cell_source source = push_source(L, type, sprite);
  bool plays = plays_by_itself(L, &source);
  lua_pop(L, 1);
  error ignored;
  return plays ? find(L, type, sprite, DEFAULT_ANIMATION, &ignored) : 0;
}

static uint32_t find_same_name(lua_State *L, const object_type *type, uint32_t sprite,
                               uint32_t which) {
  const char *name = which ? type->pool->animations.labels[which].name : DEFAULT_ANIMATION;
  error ignored;
  return strcmp(name, DEFAULT_ANIMATION) != 0 ? find(L, type, sprite, name, &ignored) : 0;
}

// The animation goes on if the new sprite has one of that name. Otherwise the type's starts, or the
// sprite's own, or none.
void animations_follow_sprite(lua_State *L, object o) {
  pool *p = o.pool;
  const object_type *type = type_of(script_of(L), p);
  uint32_t sprite = sprite_of(o), playing = animation_of(o);
  if (!p->cell_count && p->traits.slicing.frames == 1 && sheet_of(L, sprite))
    start_counting_cells(L, p);
  if (!p->cell_count && !playing) return;
  uint32_t same = find_same_name(L, type, sprite, playing), next = 0;
  if (!same && playing)
    next = find_same_name(L, type, sprite, (uint32_t)p->defaults[FIELD_ANIMATION]);
  if (!same && !next) next = find_automatic(L, type, sprite);
  if (same ? !animation_replace(o, same) : !animation_start(o, next)) fail_memory(L);
  if (p->columns[FIELD_FRAME] && p->columns[FIELD_FRAME][o.slot] > (float)count_cells(L, p, sprite))
    p->columns[FIELD_FRAME][o.slot] = 1;
}

void animations_define(lua_State *L, object_type *type, definition *d) {
  pool *p = type->pool;
  luaL_unref(L, LUA_REGISTRYINDEX, type->animations);
  type->animations = LUA_NOREF;
  if (d->animations) {
    lua_pushvalue(L, d->animations);
    type->animations = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  bool was_given_sheets =
      p->cell_count && p->columns[FIELD_SPRITE] && p->traits.slicing.frames == 1;
  p->cell_count = d->counts_cells || was_given_sheets;
  animations_clear_steps(p);
  uint32_t sprite = (uint32_t)d->defaults[FIELD_SPRITE];
  if (d->animation)
    d->defaults[FIELD_ANIMATION] = (float)animations_check_name(L, type, sprite, d->animation);
}

static bool is_played(const pool *p, uint32_t which) {
  FOR_SLOTS (slot, p, MASK_ALIVE)
    if (pool_value(p, FIELD_ANIMATION, slot) == (float)which) return true;
  return p->defaults[FIELD_ANIMATION] == (float)which;
}

void animations_refresh(lua_State *L, const object_type *type) {
  pool *p = type->pool;
  if (p->cell_count) start_counting_cells(L, p);
  if (!p->animations.count) return;
  animations_clear_steps(p);
  FOR_SLOTS (slot, p, MASK_ALIVE) {
    object o = {p, slot};
    if (animation_of(o) && p->animations.labels[animation_of(o)].sprite != sprite_of(o))
      animations_follow_sprite(L, o);
  }
  for (uint32_t which = 1; which < p->animations.count; which++) {
    animation_label label = p->animations.labels[which];
    error failure;
    if (find(L, type, label.sprite, label.name, &failure) || !is_played(p, which)) continue;
    report_warning(L, "", lua_pushfstring(L, "warning: type '%s': %s", p->name, failure.text));
    lua_pop(L, 1);
  }
}

void animations_report_ends(lua_State *L, const object_type *type) {
  pool *p = type->pool;
  int lanes = script_of(L)->world->lanes;
  for (uint32_t slot = 0;
       type_has_hook(type, HOOK_ANIMATION_END) && pool_uses(p, FIELD_ANIMATION) &&
       (slot = WIDE_CALL(lanes, next_animation_end, p, slot)) != NO_SLOT;
       slot++) {
    if (!pool_add_column(p, FIELD_ANIMATION_ENDED)) fail_memory(L);
    p->columns[FIELD_ANIMATION_ENDED][slot] = 1;
    push_ref(L, type->hooks[HOOK_ANIMATION_END]);
    vm_push_handle(L, pool_handle(p, slot));
    lua_pushstring(L, p->animations.labels[animation_of((object){p, slot})].name);
    lua_call(L, 2, 0);
  }
}
