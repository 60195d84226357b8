// The waiting tasks, in order of due tick and then of starting.
//
// Most tasks wait one tick at a time. They come back in the order in which they ran, so they wait
// in a queue, which costs nothing to keep sorted. The others are in a heap.
#pragma once

#include "base/arena.h"
#include "sim/handle.h"

// A position in schedule.tasks. The record at NO_TASK is both ends of the queue.
typedef uint32_t task_index;
enum { NO_TASK };

typedef struct task {
  double due;               // the tick on which it goes on
  int64_t id;               // 0 once it has ended
  struct lua_State *worker; // from the call of its function until that returns
  task_index before, after; // in the queue; `after` also links the free records
  uint32_t place;           // in the heap, counting from 1; or one of the two below
  bool running;
  bool has_subscriptions;
  task_index older, newer; // of the same owner or parent
  task_index parent, newest_child;
  handle owner;         // a child has its parent's
  double began, period; // in ticks; the period is 0 unless it repeats
} task;

enum { NOT_WAITING = 0, IN_QUEUE = INT32_MAX };

typedef struct schedule {
  task *tasks;
  struct heap_entry *heap;
  uint32_t capacity, used, heap_count;
  task_index first_free;
} schedule;

// Gives the record that schedule_claim will take, or NO_TASK if the arena is full. It may move the
// others.
task_index schedule_reserve(schedule *s, arena *memory);
void schedule_claim(schedule *s, task record);
void schedule_free(schedule *s, task_index which);

// `may_queue`: it has just had its turn, and is due in the next tick.
void schedule_add(schedule *s, task_index which, bool may_queue);
// Does nothing to a task that is not waiting.
void schedule_remove(schedule *s, task_index which);
// Moves a waiting task, and its repeats, by that many ticks.
void schedule_shift(schedule *s, task_index which, double ticks);
// Removes the first task, if it is due by `tick`. Some record must have been reserved before.
task_index schedule_take(schedule *s, double tick);
