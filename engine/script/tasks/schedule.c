#include "script/tasks/schedule.h"

// It has its own copy of the order, so that sifting reads no task.
typedef struct heap_entry {
  double due;
  int64_t id;
  task_index task;
} heap_entry;

static heap_entry entry_of(const schedule *s, task_index which) {
  return (heap_entry){s->tasks[which].due, s->tasks[which].id, which};
}

static bool precedes(heap_entry a, heap_entry b) {
  return (a.due < b.due) | ((a.due == b.due) & (a.id < b.id));
}

static bool grow(schedule *s, arena *memory) {
  uint32_t capacity = s->capacity + s->capacity / 4 + 32;
  heap_entry *entries = arena_resize(memory, s->heap, capacity * sizeof *entries);
  if (!entries) return false;
  s->heap = entries;
  task *tasks = arena_resize(memory, s->tasks, capacity * sizeof *tasks);
  if (!tasks) return false;
  if (!s->used) tasks[s->used++] = (task){0};
  s->tasks = tasks;
  s->capacity = capacity;
  return true;
}

task_index schedule_reserve(schedule *s, arena *memory) {
  if (s->first_free) return s->first_free;
  if (s->used == s->capacity && !grow(s, memory)) return NO_TASK;
  schedule_free(s, s->used++);
  return s->first_free;
}

void schedule_claim(schedule *s, task record) {
  task *claimed = &s->tasks[s->first_free];
  s->first_free = claimed->after;
  *claimed = record;
}

void schedule_free(schedule *s, task_index which) {
  s->tasks[which] = (task){.after = s->first_free};
  s->first_free = which;
}

static void put(schedule *s, heap_entry entry, uint32_t place) {
  s->heap[place] = entry;
  s->tasks[entry.task].place = place;
}

// Fills the hole at `place`, moving the entry up or down until the order holds.
static void sift(schedule *s, heap_entry entry, uint32_t place) {
  for (; place > 1 && precedes(entry, s->heap[place / 2]); place /= 2)
    put(s, s->heap[place / 2], place);
  for (uint32_t child; (child = 2 * place) <= s->heap_count; place = child) {
    child += child < s->heap_count && precedes(s->heap[child + 1], s->heap[child]);
    if (!precedes(s->heap[child], entry)) break;
    put(s, s->heap[child], place);
  }
  put(s, entry, place);
}

void schedule_add(schedule *s, task_index which, bool may_queue) {
  task *added = &s->tasks[which];
  task_index last = s->tasks[NO_TASK].before;
  if (!may_queue || (last && !precedes(entry_of(s, last), entry_of(s, which)))) {
    sift(s, entry_of(s, which), ++s->heap_count);
    return;
  }
  added->place = IN_QUEUE;
  added->before = last;
  added->after = NO_TASK;
  s->tasks[last].after = s->tasks[NO_TASK].before = which;
}

void schedule_remove(schedule *s, task_index which) {
  task *removed = &s->tasks[which];
  uint32_t place = removed->place;
  removed->place = NOT_WAITING;
  if (place == IN_QUEUE) {
    s->tasks[removed->before].after = removed->after;
    s->tasks[removed->after].before = removed->before;
  } else if (place != NOT_WAITING && place != s->heap_count--) {
    sift(s, s->heap[s->heap_count + 1], place);
  }
}

void schedule_shift(schedule *s, task_index which, double ticks) {
  if (s->tasks[which].place == NOT_WAITING) return;
  schedule_remove(s, which);
  s->tasks[which].due += ticks;
  s->tasks[which].began += ticks;
  schedule_add(s, which, false);
}

task_index schedule_take(schedule *s, double tick) {
  task_index first = s->tasks[NO_TASK].after;
  if (s->heap_count && (!first || precedes(s->heap[1], entry_of(s, first))))
    first = s->heap[1].task;
  if (!first || s->tasks[first].due > tick) return NO_TASK;
  schedule_remove(s, first);
  return first;
}
