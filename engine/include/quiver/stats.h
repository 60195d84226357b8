// Counters for sizing pools and finding leaks, and what a game reports of itself.
#ifndef QUIVER_STATS_H
#define QUIVER_STATS_H

#include <quiver/host.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qv_stats {
  uint64_t ticks;              // run so far, counting paused ones and across restarts
  uint64_t lua_bytes;          // in Lua's heap, garbage included
  uint64_t state_bytes;        // all simulation state: Lua's heap, pools and contacts
  uint64_t system_allocations; // made by the engine during ticks
  uint32_t pool_count;
  int vector_width; // floats that the kernels work on at once
} qv_stats;

// How a type's `update` runs, or else its `motion`.
typedef enum qv_execution {
  QV_EXECUTION_NONE, // it has neither
  QV_EXECUTION_COMPILED,
  QV_EXECUTION_INTERPRETED,
} qv_execution;

// The counts are those of pool.stats.
typedef struct qv_pool_stats {
  const char *name;
  uint32_t active, free, capacity, max, peak;
  uint64_t dropped;
  qv_execution execution;
  const char *obstacle; // why it is interpreted, such as "file:line: cannot ..."; or else ""
} qv_pool_stats;

// One step of the last tick.
typedef struct qv_phase {
  const char *name;
  uint64_t time; // by qv_desc.clock, or 0 without one
} qv_phase;

// Phases come in the order that they run; NULL past the last.
// Valid until this function is called again; the name lasts for ever.
QV_API const qv_phase *qv_phase_at(qv_engine *engine, uint32_t index);

// Valid until this function is called again.
QV_API const qv_stats *qv_get_stats(qv_engine *engine);

// Pools come in order of definition; NULL past the last.
// Valid until this function is called again or a script runs.
QV_API const qv_pool_stats *qv_pool_stats_at(qv_engine *engine, uint32_t index);

// The names given to game.report, in the order in which they first came; NULL past the last. The
// latest value goes in `value`, unless that is NULL: a number of either kind, a string or a
// boolean. Both are valid until a script runs or the game is restored.
QV_API const char *qv_report_at(qv_engine *engine, uint32_t index, qv_value *value);

#ifdef __cplusplus
}
#endif
#endif
