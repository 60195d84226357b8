// qv_object_read_all: the columns of pools, copied into a host's rows.
#include "base/ticks.h"
#include "runtime/engine.h"
#include "script/check.h"
#include "script/objects/fields.h"

typedef struct request {
  const char *which;
  const char *const *fields;
  size_t field_count;
  double *values;
  qv_object *objects;
  size_t capacity, count;
} request;

// Few enough objects that their rows stay in the nearest cache while each field is filled in.
enum { BATCH = 256 };

typedef struct batch {
  pool *pool;
  uint32_t count;
  uint32_t slots[BATCH];
} batch;

enum { WHICH = 2, FIRST_NAME }; // on the stack

static bool can_be_number(int key) {
  if (key >= KEY_DECLARED) return true;
  return !field_is_named(key) && field_infos[key].kind != KIND_LINK && key != FIELD_DATA;
}

static void check_field(lua_State *L, uint32_t which, int name) {
  const script *s = script_of(L);
  const object_type *first = NULL;
  bool found = false;
  FOR_POOLS (p, s->world, which) {
    if (!first) first = type_of(s, p);
    int key = name_table_find(L, &type_of(s, p)->keys, name);
    if (!can_be_number(key == NOT_FOUND ? KEY_DECLARED : key))
      luaL_error(L, "field '%s' of type '%s' is not a number", lua_tostring(L, name), p->name);
    found |= key != NOT_FOUND;
  }
  if (first && !found) check_key(L, first, name);
}

static double read_number(lua_State *L, object o, int key) {
  vm_value value = {0};
  field_read(L, o, key, &value);
  return vm_type(&value) == LUA_TBOOLEAN ? value.tag == VM_TRUE : vm_number(&value);
}

// The built-in field whose column or default is just what `key` reads as, or NOT_FOUND.
static int stored_field(const pool *p, int key) {
  bool has_parents = p->links[LINK_PARENT] != NULL;
  switch (key) {
  case FIELD_FRAME: return NOT_FOUND;
  case FIELD_ANGLE:
  case FIELD_SPEED: return p->heading_lags ? NOT_FOUND : key;
  case FIELD_WORLD_X: return has_parents ? NOT_FOUND : FIELD_X;
  case FIELD_WORLD_Y: return has_parents ? NOT_FOUND : FIELD_Y;
  case FIELD_WORLD_ANGLE: return has_parents || p->heading_lags ? NOT_FOUND : FIELD_ANGLE;
  default: return key >= 0 && key < KEY_DECLARED && field_is_settable(key) ? key : NOT_FOUND;
  }
}

static void copy_field(lua_State *L, const batch *b, int key, double *to, size_t stride) {
  pool *p = b->pool;
  int stored = stored_field(p, key);
  if (stored != NOT_FOUND && p->columns[stored]) {
    const float *column = p->columns[stored];
    for (uint32_t i = 0; i < b->count; i++) to[i * stride] = column[b->slots[i]];
  } else if (stored != NOT_FOUND || key == NOT_FOUND || key == FIELD_TYPE) {
    double same = key == FIELD_TYPE  ? p->type
                  : key == NOT_FOUND ? NAN
                                     : (double)p->defaults[stored];
    for (uint32_t i = 0; i < b->count; i++) to[i * stride] = same;
  } else if (key == FIELD_AGE) {
    for (uint32_t i = 0; i < b->count; i++)
      to[i * stride] = (double)pool_age(p, b->slots[i]) / TICK_RATE;
  } else if (key >= KEY_DECLARED) {
    const double *cells = p->declared[key - KEY_DECLARED].cells;
    for (uint32_t i = 0; i < b->count; i++) {
      double cell = cells[b->slots[i]];
      to[i * stride] = isnan(cell) ? read_number(L, (object){p, b->slots[i]}, key) : cell;
    }
  } else {
    for (uint32_t i = 0; i < b->count; i++)
      to[i * stride] = read_number(L, (object){p, b->slots[i]}, key);
  }
}

static void copy_batch(lua_State *L, request *r, batch *b) {
  const script *s = script_of(L);
  if (b->count > r->capacity - r->count) b->count = (uint32_t)(r->capacity - r->count);
  for (size_t f = 0; f < r->field_count && b->count; f++) {
    int key = name_table_find(L, &type_of(s, b->pool)->keys, FIRST_NAME + (int)f);
    copy_field(L, b, key, r->values + r->count * r->field_count + f, r->field_count);
  }
  for (uint32_t i = 0; r->objects && i < b->count; i++)
    r->objects[r->count + i] =
        host_flip_handle(&s->services->host, pool_handle(b->pool, b->slots[i]));
  r->count += b->count;
}

static void copy_pool(lua_State *L, request *r, pool *p) {
  batch b;
  b.pool = p;
  for (uint32_t first = 0; first < p->rows && r->count < r->capacity;) {
    uint32_t count = 0;
    for (; first < p->rows && count + BLOCK_ROWS <= BATCH; first += BLOCK_ROWS)
      FOR_BITS (bit, p->masks[MASK_ALIVE][first / BLOCK_ROWS])
        b.slots[count++] = first + (uint32_t)bit;
    b.count = count;
    copy_batch(L, r, &b);
  }
}

static int read_all(lua_State *L) {
  request *r = lua_touserdata(L, 1);
  const world *w = script_of(L)->world;
  if (r->field_count > QV_MAX_READ_FIELDS)
    return luaL_error(L, "at most %d fields can be read at once", QV_MAX_READ_FIELDS);
  if (r->field_count && !r->fields) return luaL_error(L, "the fields are NULL");
  if (r->field_count && r->capacity && !r->values)
    return luaL_error(L, "the place for the values is NULL");
  reserve_stack(L, (int)r->field_count + LUA_MINSTACK);
  lua_pushstring(L, r->which);
  uint32_t which = r->which ? check_selection(L, WHICH, "qv_object_read_all") : EVERYTHING;
  for (size_t f = 0; f < r->field_count; f++) {
    host_push_name(L, r->fields[f], "a field's name");
    check_field(L, which, FIRST_NAME + (int)f);
  }
  FOR_POOLS (p, w, which)
    if (p->active) copy_pool(L, r, p);
  r->count = selection_active(w, which);
  return 0;
}

qv_status qv_object_read_all(qv_engine *engine, const char *which, const char *const *fields,
                             size_t field_count, double *values, qv_object *objects,
                             size_t capacity, size_t *count) {
  if (count) *count = 0;
  if (!engine) return QV_ERROR_USAGE;
  if (!count) return engine_refuse(engine, QV_ERROR_USAGE, "the place for the count is NULL");
  request r = {.which = which, .fields = fields, .field_count = field_count, .capacity = capacity};
  r.values = values;
  r.objects = objects;
  qv_status status = host_try(engine, engine->script.lua, read_all, &r);
  if (status == QV_OK) *count = r.count;
  return status;
}
