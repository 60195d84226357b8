// A game's objects, by handle.
//
// A dead, made-up or other engine's handle, an unknown name and a value that a field does not take
// are all QV_ERROR_USAGE: nothing changes and the game plays on. After a restore, drop the handles
// spawned since that snapshot, because the game will give them out again.
//
// Getting, writing and releasing need a game that is playing, and end a recording, with a warning.
// The rest also works in a callback, and once the game is over.
#ifndef QUIVER_OBJECTS_H
#define QUIVER_OBJECTS_H

#include <quiver/host.h>

#ifdef __cplusplus
extern "C" {
#endif

// This struct never grows.
typedef struct qv_field {
  const char *name;
  qv_value value;
} qv_field;

// Does what pool.get(type, fields) does. It runs a script, and returns as qv_tick does.
// `*id` is 0 if the pool is full or the call fails; `id` may be NULL.
QV_API qv_status qv_object_get(qv_engine *engine, const char *type, const qv_field *fields,
                               size_t count, qv_object *id);

// Does what pool.release does. It runs a script, and returns as qv_tick does.
// A NULL reason is "released".
QV_API qv_status qv_object_release(qv_engine *engine, qv_object id, const char *reason);

// Any number is safe to ask about.
QV_API bool qv_object_alive(const qv_engine *engine, qv_object id);

// Reads a built-in or declared field. It fails, giving nil, for a table, function or coroutine.
// A string belongs to the engine, and lasts until this function is called again.
QV_API qv_status qv_object_read(qv_engine *engine, qv_object id, const char *name, qv_value *value);

// Writing x or y jumps, with no sweep. If memory is short it fails, and the game plays on.
QV_API qv_status qv_object_write(qv_engine *engine, qv_object id, const char *name, qv_value value);

// Lists a type, a group or, for NULL, everything, in the order of pool.each. `*count` is how many
// are alive, or 0 on failure; the first `capacity` of them go in `objects`.
QV_API qv_status qv_object_list(qv_engine *engine, const char *which, qv_object *objects,
                                size_t capacity, size_t *count);

enum { QV_MAX_READ_FIELDS = 256 };

// Lists as qv_object_list does, and copies the named fields too: field f of object i goes in
// `values[i * field_count + f]`, which has room for `capacity` objects. `objects` may be NULL.
//
// A boolean gives 1 or 0, and "type" gives the type's index for qv_pool_stats_at. A declared field
// gives NaN where it holds anything else, or where the object's type lacks it. A name that none of
// the types has is refused, and so is a built-in field that never holds a number, such as "sprite".
QV_API qv_status qv_object_read_all(qv_engine *engine, const char *which, const char *const *fields,
                                    size_t field_count, double *values, qv_object *objects,
                                    size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif
#endif
