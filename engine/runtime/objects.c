// A host's access to objects.
#include "runtime/engine.h"
#include "runtime/replay/tape.h"
#include "script/check.h"
#include "script/objects/fields.h"

typedef struct request {
  qv_object object;
  const char *name; // of a type, a field or a reason
  qv_value value;
  const qv_field *fields;
  size_t count;
  uint32_t selection;
  buffer *text;
} request;

static int prepare_get(lua_State *L) {
  const request *r = lua_touserdata(L, 1);
  if (r->count && !r->fields) return luaL_error(L, "the fields are NULL");
  script_push_prelude(L, "get");
  host_push_name(L, r->name, "the type's name");
  const object_type *type = check_type(L, 3, "qv_object_get");
  lua_newtable(L);
  for (size_t i = 0; i < r->count; i++) {
    host_push_name(L, r->fields[i].name, "a field's name");
    host_push_value(L, &r->fields[i].value);
    check_key(L, type, 5);
    lua_rawset(L, 4);
  }
  assignment fields;
  assignment_check(L, type, 4, &fields);
  lua_settop(L, 4);
  return 3;
}

qv_status qv_object_get(qv_engine *engine, const char *type, const qv_field *fields, size_t count,
                        qv_object *id) {
  if (id) *id = 0;
  request r = {.name = type, .fields = fields, .count = count};
  return host_act(engine, prepare_get, &r, "the host's new object", id);
}

static int prepare_release(lua_State *L) {
  const request *r = lua_touserdata(L, 1);
  script_push_prelude(L, "release");
  host_push_object(L, r->object);
  lua_pushstring(L, r->name);
  return 3;
}

qv_status qv_object_release(qv_engine *engine, qv_object id, const char *reason) {
  request r = {.object = id, .name = reason};
  return host_act(engine, prepare_release, &r, "the host's release", NULL);
}

bool qv_object_alive(const qv_engine *engine, qv_object id) {
  return engine && engine_find_object(engine, id).pool;
}

static int read_field(lua_State *L) {
  request *r = lua_touserdata(L, 1);
  const script *s = script_of(L);
  host_push_name(L, r->name, "the field's name");
  handle h = host_flip_handle(&s->services->host, r->object);
  if (!h || h != s->now.releasing) host_push_object(L, r->object); // on_release can read its own
  object o = world_slot(s->world, handle_id(h));
  field_push(L, o, check_key(L, type_of(s, o.pool), 2));
  if (!host_value_at(L, -1, &r->value))
    return luaL_error(L, "field '%s' holds a %s", r->name, luaL_typename(L, -1));
  if (r->value.kind != QV_STRING) return 0;
  qv_text *string = &r->value.string;
  if (!buffer_reserve(&s->services->system, r->text, string->length + 1)) fail_memory(L);
  string->bytes = memcpy(r->text->data, string->bytes, string->length + 1);
  return 0;
}

qv_status qv_object_read(qv_engine *engine, qv_object id, const char *name, qv_value *value) {
  if (value) *value = qv_nil();
  if (!engine) return QV_ERROR_USAGE;
  if (!value) return engine_refuse(engine, QV_ERROR_USAGE, "the place for the value is NULL");
  request r = {.object = id, .name = name, .text = &engine->field_text};
  qv_status status = host_try(engine, engine->script.lua, read_field, &r);
  if (status == QV_OK) *value = r.value;
  return status;
}

static int write_field(lua_State *L) {
  const request *r = lua_touserdata(L, 1);
  host_push_name(L, r->name, "the field's name");
  host_push_value(L, &r->value);
  host_push_object(L, r->object);
  field_set(L, check_object(L, 4, "the object"), 2, 3, false);
  return 0;
}

qv_status qv_object_write(qv_engine *engine, qv_object id, const char *name, qv_value value) {
  request r = {.object = id, .name = name, .value = value};
  qv_status status = live_prepare(engine);
  if (status == QV_OK) status = host_try(engine, engine->script.lua, write_field, &r);
  if (status == QV_OK) tape_diverge(engine->tape, "the host's write");
  return status;
}

static int find_selection(lua_State *L) {
  request *r = lua_touserdata(L, 1);
  lua_pushstring(L, r->name);
  r->selection = check_selection(L, 2, "qv_object_list");
  return 0;
}

qv_status qv_object_list(qv_engine *engine, const char *which, qv_object *objects, size_t capacity,
                         size_t *count) {
  if (count) *count = 0;
  if (!engine) return QV_ERROR_USAGE;
  if (!count || (capacity && !objects))
    return engine_refuse(engine, QV_ERROR_USAGE, "the place for the list is NULL");
  const script *s = &engine->script;
  request r = {.name = which, .selection = EVERYTHING};
  qv_status status = which ? host_try(engine, s->lua, find_selection, &r) : QV_OK;
  if (status != QV_OK) return status;
  *count = selection_active(s->world, r.selection);
  size_t listed = 0;
  FOR_POOLS (p, s->world, r.selection) {
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      if (listed == capacity) return QV_OK;
      objects[listed++] = host_flip_handle(&s->services->host, pool_handle(p, slot));
    }
  }
  return QV_OK;
}
