// Turning a frame's runs into the draw list's quads and batches.
#include "render/canvas.h"

#include "base/key_sort.h"

// Where quads go: the host's memory, or the list's own.
typedef struct writer {
  canvas *canvas;
  qv_quad *quads;
  uint32_t *written;
  bool placed;
} writer;

static const draw_state *state_at(const canvas *c, uint32_t state) {
  return (const draw_state *)c->painter.states.data + state;
}

static void add_batch(canvas *c, qv_batch added, uint32_t state) {
  if (!painter_reserve(&c->painter, &c->batches, (c->list.batch_count + 1) * sizeof added)) return;
  ((qv_batch *)c->batches.data)[c->list.batch_count++] = added;
  c->last_state = state;
}

static inline void add_to_batches(canvas *c, uint32_t state, bool placed, uint32_t first,
                                  uint32_t count) {
  qv_batch *last =
      state == c->last_state ? (qv_batch *)c->batches.data + c->list.batch_count - 1 : NULL;
  if (last && placed == last->placed && first == last->first + last->count) {
    last->count += count;
    return;
  }
  const draw_state *shared = state_at(c, state);
  view through = c->painter.views[shared->space];
  add_batch(c,
            (qv_batch){first, count, shared->texture, shared->blend, through.scale,
                       through.offset_x, through.offset_y, placed, shared->kind},
            state);
}

static inline void add_quads(const writer *w, uint32_t state, uint32_t count) {
  if (count) add_to_batches(w->canvas, state, w->placed, *w->written, count);
  *w->written += count;
}

static void write_run(const writer *w, quad_run r) {
  canvas *c = w->canvas;
  qv_quad *out = w->quads + *w->written;
  if (r.count == WHOLE_POOL) {
    add_quads(w, r.state, write_deferred_pool(&c->scene, r.first, out, w->placed));
  } else if (state_at(c, r.state)->kind == QV_BATCH_STRIP) {
    add_to_batches(c, r.state, false, r.first, r.count);
  } else {
    const qv_quad *painted = (const qv_quad *)c->painter.quads.data + r.first;
    for (uint32_t i = 0; i < r.count; i++) out[i] = painted[i];
    add_quads(w, r.state, r.count);
  }
}

// The indexes of these runs' quads, in the order of their keys, counted from the first quad.
static const uint32_t *sort_quads(canvas *c, const quad_run *runs, const quad_run *end,
                                  uint32_t count) {
  painter *p = &c->painter;
  int lanes = c->scene.world->lanes;
  if (!painter_reserve(p, &c->sorting,
                       (2 * (size_t)count + key_sort_space(count)) * sizeof(uint32_t)))
    return NULL;
  const uint32_t *keys = (const uint32_t *)p->keys.data + runs->first;
  uint32_t *space = c->sorting.data, *picked = space + key_sort_space(count),
           *indexes = picked + count;
  if (end[-1].first + end[-1].count - runs->first == count)
    return WIDE_CALL(lanes, key_sort, keys, count, space);
  for (const quad_run *r = runs; r < end; r++)
    for (uint32_t i = r->first - runs->first, left = r->count; left--; i++) *indexes++ = i;
  indexes -= count;
  for (uint32_t i = 0; i < count; i++) picked[i] = keys[indexes[i]];
  uint32_t *order = WIDE_CALL(lanes, key_sort, picked, count, space);
  for (uint32_t i = 0; i < count; i++) order[i] = indexes[order[i]];
  return order;
}

static void write_sorted(const writer *w, const quad_run *runs, const quad_run *end) {
  canvas *c = w->canvas;
  uint32_t count = 0;
  bool one_state = true;
  for (const quad_run *r = runs; r < end; count += r++->count) one_state &= r->state == runs->state;
  const uint32_t *order = sort_quads(c, runs, end, count);
  if (!order) return;
  WIDE_CALL(c->scene.world->lanes, gather_quads,
            (const qv_quad *)c->painter.quads.data + runs->first, order, count,
            w->quads + *w->written, w->placed);
  if (one_state) {
    add_quads(w, runs->state, count);
    return;
  }
  uint32_t *states = c->painter.keys.data; // these keys are done with
  for (const quad_run *r = runs; r < end; r++)
    for (uint32_t i = 0; i < r->count; i++) states[r->first + i] = r->state;
  for (uint32_t i = 0; i < count; i++) add_quads(w, states[runs->first + order[i]], 1);
}

void write_batches(canvas *c, const quad_run *runs, const layer_edge *edges, uint32_t edge_count,
                   qv_quad *place) {
  writer w = {c, place ? place : c->quads.data, place ? &c->list.placed_count : &c->list.quad_count,
              place};
  for (uint32_t i = 0, next, edge = 0, count = c->painter.run_count;; i = next) {
    for (; edge < edge_count && (i == count || edges[edge].order <= runs[i].order); edge++)
      add_batch(c, (qv_batch){edges[edge].layer, .scale = 1, .kind = edges[edge].kind}, NO_STATE);
    if (i == count) return;
    draw_order sorting = state_at(c, runs[i].state)->sorting;
    for (next = i + 1; sorting != ORDER_BY_SLOT && next < count &&
                       runs[next].order == runs[i].order &&
                       state_at(c, runs[next].state)->sorting == sorting;)
      next++;
    if (sorting == ORDER_BY_SLOT)
      write_run(&w, runs[i]);
    else
      write_sorted(&w, runs + i, runs + next);
  }
}
