#include "sim/collision/bins.h"

#include <math.h>
#include <string.h>

// With this many to a bin, the four bins around a point nearly always hold its nearest circle, and
// each two of them fit the widest vector.
enum { PER_BIN = 5 };

enum { SAMPLES = 32 };

static circle_list list_at(void *memory, size_t room) {
  float *columns = memory;
  return (circle_list){columns, columns + room, columns + 2 * room, (uint32_t *)columns + 3 * room,
                       0};
}

// A fifth column is for bins_fill.
bool circle_list_take(circle_list *list, scratch *space, uint32_t most) {
  size_t room = (size_t)most + MAX_LANES;
  void *memory = scratch_take(space, SCRATCH_CIRCLES, 5 * room * sizeof(float));
  if (memory) *list = list_at(memory, room);
  return memory != NULL;
}

typedef struct interval {
  float low, high;
} interval;

// Where most of the values lie. It goes by a sample, less its extremes, which may be strays.
static interval usual_range(const float *values, uint32_t count) {
  float sample[SAMPLES];
  for (uint32_t i = 0; i < SAMPLES; i++) {
    float value = values[(uint64_t)(i * LIFE_MIXER) * count >> 32];
    value = fabsf(value) < 1e15f ? value : 0;
    uint32_t at = i;
    for (; at && sample[at - 1] > value; at--) sample[at] = sample[at - 1];
    sample[at] = value;
  }
  float low = sample[1], high = sample[SAMPLES - 2], margin = (high - low) / 12;
  return (interval){low - margin, high + margin};
}

static void lay_out(bins *b, const circle_list *from) {
  interval across = usual_range(from->xs, from->count), down = usual_range(from->ys, from->count);
  float width = across.high - across.low, height = down.high - down.low;
  float share = PER_BIN / (float)from->count;
  b->size = fmaxf(fmaxf(sqrtf(width * height * share), fmaxf(width, height) * share), 1e-3f);
  b->per_pixel = 1 / b->size;
  b->left = across.low;
  b->top = down.low;
  b->columns = (int32_t)(width / b->size) + 1;
  b->rows = (int32_t)(height / b->size) + 1;
}

// A counting sort. The loose circles go in one more bin, after the last. A bin is counted two
// places on and filled through the place before that, which leaves its start in its own place.
bool bins_fill(bins *b, const circle_list *from, uint32_t spare, heap *system, buffer *space) {
  uint32_t count = from->count;
  *b = (bins){.room = count + spare, .columns = 1, .rows = 1, .size = 1};
  if (count) lay_out(b, from);
  uint32_t loose = (uint32_t)(b->columns * b->rows);
  size_t room = (size_t)b->room + MAX_LANES;
  if (!buffer_reserve(system, space, (4 * room + loose + 3) * sizeof(float))) return false;
  b->circles = list_at(space->data, room);
  b->circles.count = count;
  uint32_t *starts = b->starts = b->circles.ids + room, *homes = from->ids + (from->ys - from->xs);
  memset(starts, 0, (loose + 3) * sizeof *starts);

  const bins shape = *b; // so that stores cannot alias it
  float ordinary = count ? fmaxf(shape.size, 2 * usual_range(from->reaches, count).high) : 0;
  float largest = 0;
  for (uint32_t i = 0; i < count; i++) {
    float reach = from->reaches[i];
    int32_t bin = bin_row(&shape, from->ys[i]) * shape.columns + bin_column(&shape, from->xs[i]);
    homes[i] = reach <= ordinary ? (uint32_t)bin : loose;
    largest = reach <= ordinary && reach > largest ? reach : largest;
    starts[homes[i] + 2]++;
  }
  for (uint32_t bin = 0; bin < loose; bin++) starts[bin + 2] += starts[bin + 1];
  for (uint32_t i = 0; i < count; i++)
    circle_list_set(&b->circles, starts[homes[i] + 1]++, from->xs[i], from->ys[i], from->reaches[i],
                    from->ids[i]);
  b->sorted = starts[loose];
  b->largest_reach = largest;
  return true;
}
