// An object's fields and tasks, for a host to show. Nothing here allocates in the arena.
#include "asset/files.h"
#include "runtime/engine.h"
#include "script/inspect/show.h"
#include "script/tasks/tasks.h"
#include "sim/freeze.h"

#include <stdio.h>

_Static_assert(SHOW_STACK <= LUA_MINSTACK, "the main thread, which is idle, has room enough");

static object find(qv_engine *engine, qv_object id) {
  if (engine_check_playing(engine) != QV_OK) return (object){0};
  return engine_find_object(engine, id);
}

static writer writer_for(const qv_engine *engine, char *text, size_t size) {
  return (writer){engine->script.lua, text, size, .levels = 2};
}

const char *qv_error_source(const qv_engine *engine, int line) {
  if (!engine) return NULL;
  const failure_report *r = &engine->script.failure;
  const char *folder = files_path_prefix(assets_files(engine->services.assets));
  char start[sizeof r->text];
  int length = snprintf(start, sizeof start, "%s%s", folder, r->place);
  bool is_named = strncmp(r->text, start, (size_t)length) == 0;
  bool is_kept = line >= r->first_line && line - r->first_line < r->line_count;
  return is_named && is_kept ? r->lines[line - r->first_line] : NULL;
}

bool qv_object_is_unborn(const qv_engine *engine, qv_object id) {
  return engine && handle_life(host_flip_handle(&engine->services.host, id)) >
                       engine->services.world->last_life;
}

bool qv_object_name(qv_engine *engine, qv_object id, char *name, size_t size) {
  object o = find(engine, id);
  if (!o.pool || !name) return false;
  writer w = writer_for(engine, name, size);
  show_object_name(&w, object_handle(o));
  return true;
}

size_t qv_object_fields(qv_engine *engine, qv_object id, qv_field_text *list, size_t capacity) {
  object o = find(engine, id);
  if (!o.pool || (capacity && !list)) return 0;
  int keys[MOST_FIELDS];
  size_t count = (size_t)fields_worth_showing(engine->script.lua, o, keys);
  host_settings host; // its locale may write numbers another way
  host_settings_suspend(&host);
  for (size_t i = 0; i < count && i < capacity; i++) {
    writer name = writer_for(engine, list[i].name, sizeof list[i].name),
           value = writer_for(engine, list[i].value, sizeof list[i].value);
    show_field_name(&name, o, keys[i]);
    show_field_value(&value, o, keys[i]);
    list[i].declared = keys[i] >= KEY_DECLARED;
  }
  host_settings_restore(&host);
  return count;
}

// The innermost call in one of the game's files, or else the outermost of all.
static bool find_wait(lua_State *worker, lua_Debug *frame) {
  bool found = false;
  for (int level = 0; !(found && frame->source[0] == '@') && lua_getstack(worker, level, frame);
       level++)
    found = lua_getinfo(worker, "Sl", frame);
  return found;
}

static qv_task_info describe_task(const script *s, task_index which, object owner) {
  const task *all = s->state->schedule.tasks, *t = &all[which];
  qv_task_info info = {.id = t->id,
                       .parent = t->parent ? all[t->parent].id : 0,
                       .frozen = is_frozen(owner),
                       .due = t->due - (double)s->world->tick,
                       .period = t->period};
  lua_Debug place;
  info.under_way = t->worker && find_wait(t->worker, &place);
  if (!info.under_way) {
    tasks_push_function(s->lua, which);
    lua_getinfo(s->lua, ">S", &place);
  }
  info.line = info.under_way ? place.currentline : place.linedefined;
  snprintf(info.file, sizeof info.file, "%s",
           place.source[0] == '@' ? place.source + 1 : place.short_src);
  return info;
}

size_t qv_object_tasks(qv_engine *engine, qv_object id, qv_task_info *list, size_t capacity) {
  object o = find(engine, id);
  if (!o.pool || (capacity && !list)) return 0;
  const schedule *all = &engine->script.state->schedule;
  size_t count = 0;
  for (task_index which = 1; which < all->used; which++) {
    const task *t = &all->tasks[which];
    if (!t->id || t->owner != object_handle(o)) continue;
    size_t at = count < capacity ? count : capacity;
    for (; at && list[at - 1].id > t->id; at--)
      if (at < capacity) list[at] = list[at - 1];
    if (at < capacity) list[at] = describe_task(&engine->script, which, o);
    count++;
  }
  return count;
}
