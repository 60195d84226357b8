// Trading values with a game: the host's own functions, and events in both directions.
//
// A recording holds none of this. A replay calls the host's functions and listeners again, and
// needs the same answers from them. qv_emit ends a recording, with a warning.
#ifndef QUIVER_HOST_H
#define QUIVER_HOST_H

#include <quiver/engine.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

// Names one life of one object in one engine, and is 0 for none. There is nothing to free.
typedef uint64_t qv_object;

typedef enum qv_kind { QV_NIL, QV_BOOLEAN, QV_INTEGER, QV_NUMBER, QV_STRING, QV_OBJECT } qv_kind;

// Any bytes. The engine copies those that it is given, and puts a NUL after those that it gives.
typedef struct qv_text {
  const char *bytes;
  size_t length;
} qv_text;

// It owns nothing, and all zeros is nil. An object given to the engine must be alive.
// This struct never grows.
typedef struct qv_value {
  qv_kind kind;
  union {
    qv_text string;
    bool boolean;
    int64_t integer;
    double number;
    qv_object object;
  };
} qv_value;

// clang-format off
static inline qv_value qv_nil(void) { qv_value v = {QV_NIL, {{NULL, 0}}}; return v; }
static inline qv_value qv_boolean(bool boolean) {
  qv_value v = qv_nil(); v.kind = QV_BOOLEAN; v.boolean = boolean; return v;
}
static inline qv_value qv_integer(int64_t integer) {
  qv_value v = qv_nil(); v.kind = QV_INTEGER; v.integer = integer; return v;
}
static inline qv_value qv_number(double number) {
  qv_value v = qv_nil(); v.kind = QV_NUMBER; v.number = number; return v;
}
static inline qv_value qv_string(const char *text) { // nil for NULL
  qv_value v = {text ? QV_STRING : QV_NIL, {{text, text ? strlen(text) : 0}}}; return v;
}
static inline qv_value qv_handle(qv_object id) { // nil for 0
  qv_value v = qv_nil(); v.kind = id ? QV_OBJECT : QV_NIL; v.object = id; return v;
}
// clang-format on

// Lua gives a whole number as either kind. Whatever is neither gives 0.
static inline double qv_to_number(qv_value value) {
  if (value.kind == QV_INTEGER) return (double)value.integer;
  return value.kind == QV_NUMBER ? value.number : 0;
}

// A callback: see quiver.h for what it may call. The arguments last until it returns.
typedef void qv_host_fn(void *user, qv_engine *engine, const qv_value *args, size_t count);

// Makes `fn` the game's host.NAME, in place of any before it; NULL takes it away. It is a script
// error to pass it a table, function or coroutine. An empty name, or one with a dot, is refused.
//
// This and qv_listen work before the load too, and last through reloads, restarts and restores.
// The name is copied; `user` must last while `fn` is set. Both fail if memory is short.
QV_API qv_status qv_define(qv_engine *engine, const char *name, qv_host_fn *fn, void *user);

// Adds a result to the call of a qv_define function; anywhere else it is QV_ERROR_USAGE.
// If memory is short, the script's call fails too.
QV_API qv_status qv_return(qv_engine *engine, qv_value value);

// The same for an error, which the script gets once the function has returned as usual.
// The message is copied.
QV_API qv_status qv_raise(qv_engine *engine, const char *message);

// Calls `fn` for each event of that name, before the game's own listeners. It replaces any before
// it; NULL takes it away. Tables, functions and coroutines arrive as nil.
QV_API qv_status qv_listen(qv_engine *engine, const char *name, qv_host_fn *fn, void *user);

// Does what event.emit does, now. It runs a script, and returns as qv_tick does.
QV_API qv_status qv_emit(qv_engine *engine, const char *name, const qv_value *args, size_t count);

#ifdef __cplusplus
}
#endif
#endif
