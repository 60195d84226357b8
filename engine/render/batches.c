// Turning a frame's runs into the draw list's quads and batches.
#include "render/canvas.h"

#include "base/radix_sort.h"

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

static void add_to_batches(canvas *c, uint32_t state, bool placed, uint32_t first, uint32_t count) {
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

static void add_quads(const writer *w, uint32_t state, uint32_t count) {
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

// Writes the quads of several runs in the order of their keys.
static void write_sorted(const writer *w, const quad_run *runs, const quad_run *end) {
  canvas *c = w->canvas;
  painter *p = &c->painter;
  if (!painter_reserve(p, &c->sorting, 3 * (size_t)p->quad_count * sizeof(uint32_t))) return;
  uint32_t *listed = c->sorting.data, *spare = listed + p->quad_count,
           *states = spare + p->quad_count;
  uint32_t count = 0;
  bool one_state = true;
  for (const quad_run *r = runs; r < end; count += r++->count) {
    one_state &= r->state == runs->state;
    for (uint32_t i = 0, first = r->first, length = r->count; i < length; i++)
      listed[count + i] = first + i;
  }
  const uint32_t *sorted = sort_by_keys(listed, spare, count, p->keys.data);
  const qv_quad *painted = p->quads.data;
  qv_quad *out = w->quads + *w->written;
  for (uint32_t i = 0; i < count; i++) out[i] = painted[sorted[i]];
  if (one_state) {
    add_quads(w, runs->state, count);
    return;
  }
  for (const quad_run *r = runs; r < end; r++)
    for (uint32_t i = 0; i < r->count; i++) states[r->first + i] = r->state;
  for (uint32_t i = 0; i < count; i++) add_quads(w, states[sorted[i]], 1);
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
