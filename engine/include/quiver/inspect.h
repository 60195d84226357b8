// Looking inside a game, for a host's console or debugger.
#ifndef QUIVER_INSPECT_H
#define QUIVER_INSPECT_H

#include <quiver/host.h>

#ifdef __cplusplus
extern "C" {
#endif

// Zeroed members mean the default.
typedef struct qv_eval_desc {
  qv_object it;   // what the code knows as `it`, while that is alive
  qv_log_fn *log; // takes the values, and what is printed meanwhile; default: the engine's log
  void *user;
  uint64_t reserved[5];
} qv_eval_desc;

// Runs Lua between two ticks, and prints the values of an expression. The code sees the locals of
// the files' top levels, as docs/live-editing.md describes, unless the engine `never_reloads`.
//
// If the code fails, or only looks, the game is put back exactly as it was, and plays on; output
// and saves are not undone. Otherwise `*changed` is set and a recording ends, with a warning.
// `desc` and `changed` may be NULL.
QV_API qv_status qv_eval(qv_engine *engine, const char *code, const qv_eval_desc *desc,
                         bool *changed);

// A line of the script that qv_error begins by naming, as it was in the code that ran; the file may
// have been saved since. NULL for a line more than two from the error's, and if no code of that
// script ran or the engine `never_reloads`. It is cut at 199 bytes, and lasts as qv_error does.
QV_API const char *qv_error_source(const qv_engine *engine, int line);

// The rest runs no script, and the game cannot tell. Without a game that is playing it finds
// nothing. Text that does not fit is cut short.

// Lists the objects whose picture or body lies within `reach` of a point, and returns how many it
// listed: at most `capacity`, and at most 64. Near, small and visible ones come first. Lengths are
// in the game's screen pixels, as the frame last built shows the world.
QV_API size_t qv_objects_at(qv_engine *engine, float x, float y, float reach, qv_object *objects,
                            size_t capacity);

// A rectangle around x, y, turned by `angle` radians. This struct never grows.
typedef struct qv_box {
  float x, y, half_width, half_height, angle;
} qv_box;

// Where that frame shows an object's picture, or else its body. False unless it is alive.
QV_API bool qv_object_box(qv_engine *engine, qv_object id, qv_box *box);

// Whether an object's birth is still to come, as after a rewind to before it.
QV_API bool qv_object_is_unborn(const qv_engine *engine, qv_object id);

// Writes what tostring gives, such as "bullet#12". False unless the object is alive.
QV_API bool qv_object_name(qv_engine *engine, qv_object id, char *name, size_t size);

// This struct never grows.
typedef struct qv_field_text {
  char name[64], value[128];
  bool declared; // by the game
} qv_field_text;

// These two return how many there are, and put the first `capacity` in the list.

// The declared fields, and then the position and each other built-in field that is in use.
QV_API size_t qv_object_fields(qv_engine *engine, qv_object id, qv_field_text *list,
                               size_t capacity);

// This struct never grows.
typedef struct qv_task_info {
  int64_t id, parent; // the task that owns it, or 0
  char file[128];
  int line;       // at which it waits, or where its function begins if that is not `under_way`
  bool under_way; // false for a timer between its calls
  bool frozen;    // with its object, so that it comes no nearer
  double due;     // in how many ticks it goes on; may be infinite
  double period;  // in ticks, or 0 if it does not repeat
} qv_task_info;

// The tasks that an object owns, and theirs, in order of starting.
QV_API size_t qv_object_tasks(qv_engine *engine, qv_object id, qv_task_info *list, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
