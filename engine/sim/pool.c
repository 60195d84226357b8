// A pool's storage: its columns, and how they grow and shrink.
#include "sim/pool.h"

#include <string.h>

// Resizes the array that `array` points to, and zeroes what is new.
static bool resize_array(arena *memory, void *array, size_t had, size_t size) {
  void *old;
  memcpy(&old, array, sizeof old);
  char *resized = arena_resize_aligned(memory, old, size);
  if (!resized) return false;
  if (size > had) memset(resized + had, 0, size - had);
  memcpy(array, &resized, sizeof resized);
  return true;
}

static bool add_array(pool *p, void *array, size_t item_size) {
  return resize_array(p->memory, array, 0, p->rows * item_size);
}

// Growth may stop partway: an array longer than p->rows does no harm.
static bool resize_arrays(pool *p, size_t rows) {
  bool ok = true;
#define RESIZE(array, per_row)                                                                     \
  ok = ok && (!(array) || resize_array(p->memory, &(array), p->rows / (per_row) * sizeof *(array), \
                                       rows / (per_row) * sizeof *(array)))
  for (int i = 0; i < FIELD_COUNT; i++) RESIZE(p->columns[i], 1);
  for (int i = 0; i < INDEX_COUNT; i++) RESIZE(p->indexes[i], 1);
  for (int i = 0; i < MASK_COUNT; i++) RESIZE(p->masks[i], BLOCK_ROWS);
  for (int i = 0; i < LINK_COUNT; i++) RESIZE(p->links[i], 1);
  for (uint32_t i = 0; i < p->declared_count; i++) RESIZE(p->declared[i].cells, 1);
#undef RESIZE
  size_t ring = p->trail_room * sizeof *p->trails;
  if (ring && rows > SIZE_MAX / ring) return false;
  return ok && (!ring || resize_array(p->memory, &p->trails, p->rows * ring, rows * ring));
}

static void reverse(uint32_t *items, uint32_t count) {
  for (uint32_t i = 0; i < count / 2; i++) {
    uint32_t swapped = items[i];
    items[i] = items[count - 1 - i];
    items[count - 1 - i] = swapped;
  }
}

// Rotates the ring of free slots to start at 0, so that its length can change.
static void straighten_free_ring(pool *p) {
  if (!p->free_head) return;
  uint32_t *ring = p->indexes[INDEX_FREE];
  reverse(ring, p->free_head);
  reverse(ring + p->free_head, p->rows - p->free_head);
  reverse(ring, p->rows);
  p->free_head = 0;
}

bool pool_resize(pool *p, uint32_t rows) {
  rows = rows ? (rows + BLOCK_ROWS - 1) / BLOCK_ROWS * BLOCK_ROWS : BLOCK_ROWS;
  straighten_free_ring(p);
  if (!resize_arrays(p, rows)) return false;
  p->rows = rows;
  return true;
}

bool pool_init(pool *p, arena *memory, uint32_t type, const char *name) {
  *p = (pool){.type = type,
              .rows = BLOCK_ROWS,
              .oldest = NO_SLOT,
              .newest = NO_SLOT,
              .traits = {.slicing = {.frames = 1}},
              .memory = memory};
  char *copy = arena_alloc(memory, strlen(name) + 1);
  if (!copy) return false;
  p->name = memcpy(copy, name, strlen(name) + 1);
  FOR_SETTABLE_FIELDS (f) p->defaults[f] = field_infos[f].initial;
  bool ok = true;
  for (field f = 0; f < FIELD_COUNT; f++)
    ok = ok && (!field_has(f, FLAG_DENSE) || add_array(p, &p->columns[f], sizeof(float)));
  for (pool_index i = 0; i <= INDEX_FREE; i++) ok = ok && pool_add_index(p, i);
  for (int i = 0; i < MASK_COUNT; i++)
    ok = ok && resize_array(memory, &p->masks[i], 0, sizeof(uint64_t));
  return ok;
}

bool pool_add_column(pool *p, field f) {
  if (p->columns[f]) return true;
  if (!add_array(p, &p->columns[f], sizeof(float))) return false;
  for (uint32_t row = 0; row < p->rows; row++) p->columns[f][row] = p->defaults[f];
  p->optional[p->optional_count++] = (uint8_t)f;
  return true;
}

bool pool_add_index(pool *p, pool_index which) {
  if (p->indexes[which]) return true;
  if (!add_array(p, &p->indexes[which], sizeof(uint32_t))) return false;
  if (which > INDEX_FREE) memset(p->indexes[which], 0xFF, p->rows * sizeof(uint32_t)); // NO_SLOT
  return true;
}

bool pool_add_link(pool *p, pool_link which) {
  return p->links[which] || add_array(p, &p->links[which], sizeof(handle));
}

bool pool_add_declared(pool *p, double initial) {
  declared_field *fields =
      arena_resize(p->memory, p->declared, (p->declared_count + 1) * sizeof *fields);
  if (!fields) return false;
  p->declared = fields;
  declared_field added = {NULL, initial};
  if (!add_array(p, &added.cells, sizeof(double))) return false;
  for (uint32_t row = 0; row < p->rows; row++) added.cells[row] = initial;
  fields[p->declared_count++] = added;
  return true;
}

void pool_forget_objects(pool *p) {
#define FREE(array) (arena_free(p->memory, array), (array) = NULL)
  uint32_t kept = 0;
  for (uint32_t i = 0; i < p->optional_count; i++) {
    field f = p->optional[i];
    if (f == FIELD_TRAIL_POINTS || f == FIELD_TRAIL_REACH)
      p->optional[kept++] = (uint8_t)f;
    else
      FREE(p->columns[f]);
  }
  p->optional_count = kept;
  for (int i = INDEX_FIRST_CHILD; i < INDEX_COUNT; i++) FREE(p->indexes[i]);
  for (int i = 0; i < LINK_COUNT; i++) FREE(p->links[i]);
#undef FREE
  p->peak = p->dropped = 0;
  pool_note_all_changed(p);
}

bool pool_set_trail_room(pool *p, uint32_t points) {
  if (points == p->trail_room) return true;
  if (!pool_add_column(p, FIELD_TRAIL_POINTS) || !pool_add_column(p, FIELD_TRAIL_REACH) ||
      points > SIZE_MAX / sizeof *p->trails / p->rows ||
      !add_array(p, &p->trails, (points ? points : 1) * sizeof *p->trails))
    return false;
  memset(p->columns[FIELD_TRAIL_POINTS], 0, p->rows * sizeof(float));
  memset(p->columns[FIELD_TRAIL_REACH], 0, p->rows * sizeof(float));
  p->trail_room = points;
  p->trail_head = 0;
  return true;
}
