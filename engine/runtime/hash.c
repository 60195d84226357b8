// The state hash. Replays store it, so what it covers and in which order is part of their format.
//
// It is a sum of one term per value that differs from the field's built-in default. So it does not
// depend on which columns exist, or change when a release adds a field.
#include "runtime/engine.h"

#include "asset/sprites.h"
#include "runtime/hash_lanes.h"
#include "script/objects/fields.h"
#include "sim/animation.h"
#include "sim/cell.h"
#include "sim/map/level.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t mix(uint64_t salt, uint64_t value) {
  uint64_t z = (salt * 0x9E3779B97F4A7C15U ^ value) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 32) * 0x94D049BB133111EBU;
  return z ^ z >> 29;
}

static uint64_t hash_text(const char *text) { return text ? XXH3_64bits(text, strlen(text)) : 0; }

// The numbers of sprites and animations depend on what was loaded before, so names stand in.
static uint32_t hash_names(const script *s, const pool *p, field f, uint32_t salt) {
  uint32_t sum = 0, last = 0, name_hash = 0;
  for (uint32_t first = 0; first < p->rows; first += BLOCK_ROWS)
    FOR_BITS (bit, p->masks[MASK_ALIVE][first / BLOCK_ROWS]) {
      uint32_t slot = first + (uint32_t)bit, number = (uint32_t)pool_value(p, f, slot);
      if (!number) continue;
      if (number != last)
        name_hash = (uint32_t)hash_text(
            f == FIELD_SPRITE ? sprites_name(assets_sprites(s->services->assets), number)
                              : p->animations.labels[number].name);
      last = number;
      sum += (uint32_t)mix(
          salt + slot, f == FIELD_SPRITE ? name_hash : name_hash + animation_ticks_played(p, slot));
    }
  return sum;
}

static uint64_t hash_field(const script *s, const pool *p, field f, uint32_t salt) {
  if (field_has(f, FLAG_UNHASHED) || !pool_overrides(p, f)) return 0;
  uint32_t sum = field_is_named(f) ? hash_names(s, p, f, salt)
                                   : WIDE_CALL(s->world->lanes, hash_column, p, f, salt);
  return sum ? mix(salt, sum) : 0;
}

static uint64_t hash_handle(const world *w, handle h) {
  return handle_of(handle_id(h), handle_life(h) - w->first_life);
}

// The value on top of the stack. Tables and functions count by their kind alone.
static uint64_t hash_boxed(lua_State *L) {
  switch (lua_type(L, -1)) {
  case LUA_TSTRING: return XXH3_64bits(lua_tostring(L, -1), lua_rawlen(L, -1));
  case LUA_TLIGHTUSERDATA: return hash_handle(script_of(L)->world, vm_to_handle(L, -1));
  case LUA_TNUMBER: return (uint64_t)lua_tointeger(L, -1);
  default: return (uint64_t)lua_type(L, -1);
  }
}

static uint64_t hash_declared(lua_State *L, pool *p, uint32_t declared, uint64_t salt) {
  uint64_t sum = 0;
  FOR_SLOTS (slot, p, MASK_ALIVE) {
    uint64_t value = cell_bits(p->declared[declared].cells[slot]);
    if (cell_kind_of(p->declared[declared].cells[slot]) >= CELL_BOXED) {
      field_push(L, (object){p, slot}, KEY_DECLARED + (int)declared);
      value = hash_boxed(L);
      lua_pop(L, 1);
    }
    sum += mix(salt + slot, value);
  }
  return sum;
}

static uint64_t hash_pool(const script *s, pool *p) {
  uint64_t salt = hash_text(p->name);
  const world *w = s->world;
  uint64_t sum = mix(salt, WIDE_CALL(w->lanes, hash_lives, p, w->first_life, (uint32_t)salt));
  FOR_SETTABLE_FIELDS (f) sum += hash_field(s, p, f, (uint32_t)mix(salt, field_infos[f].id));
  for (int link = 0; link < LINK_COUNT; link++) {
    if (!p->links[link]) continue;
    FOR_SLOTS (slot, p, MASK_ALIVE)
      if (p->links[link][slot])
        sum += mix(mix(salt, 1000 + link) + slot, hash_handle(w, p->links[link][slot]));
  }
  for (uint32_t i = 0; i < p->declared_count; i++)
    sum += hash_declared(s->lua, p, i, mix(salt, 2000 + i));
  return sum;
}

uint64_t qv_hash(qv_engine *engine) {
  if (!engine) return 0;
  const script *s = &engine->script;
  const world *w = s->world;
  host_settings host;
  host_settings_suspend(&host);
  uint64_t hash = mix(1, (uint64_t)w->tick);
  for (size_t i = 0; i < COUNT_OF(w->random.state); i++) hash = mix(hash, w->random.state[i]);
  FOR_POOLS (p, w, EVERYTHING)
    if (p->active) hash += hash_pool(s, p);
  if (w->level) hash += w->level->hash;
  host_settings_restore(&host);
  return hash;
}
