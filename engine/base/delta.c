#include "base/delta.h"

uint64_t *delta_write(uint64_t *restrict record, uint32_t chunk, const uint64_t *one,
                      const uint64_t *other) {
  uint64_t *flips = record + 1, any = 0;
  for (int i = 0; i < CHUNK_WORDS; i++) any |= flips[i] = one[i] ^ other[i];
  if (!any) return record;
  // In a column of moving objects every word differs, and nothing has to be closed up.
  int count = 0;
  while (count < CHUNK_WORDS && flips[count]) count++;
  uint64_t mask = (1ULL << count) - 1;
  for (int i = count + 1; i < CHUNK_WORDS; i++) {
    uint64_t differs = flips[i] != 0;
    flips[count] = flips[i];
    mask |= differs << i;
    count += (int)differs;
  }
  *record = (uint64_t)chunk << 32 | mask;
  return flips + count;
}

const uint64_t *delta_apply(const uint64_t *record, uint64_t *restrict words) {
  uint32_t mask = (uint32_t)*record++;
  if (mask == UINT32_MAX) {
    for (int i = 0; i < CHUNK_WORDS; i++) words[i] ^= record[i];
    return record + CHUNK_WORDS;
  }
  for (; mask; mask &= mask - 1) words[__builtin_ctz(mask)] ^= *record++;
  return record;
}

typedef struct delta_reader {
  const uint64_t *next, *end;
} delta_reader;

static delta_reader reader_of(delta d) {
  return (delta_reader){d.words, d.count ? d.words + d.count : d.words};
}

static uint32_t next_chunk(delta_reader r) {
  return r.next != r.end ? delta_chunk(r.next) : UINT32_MAX;
}

static size_t count_bits(uint32_t mask) {
  return mask == UINT32_MAX ? CHUNK_WORDS : (size_t)__builtin_popcount(mask);
}

// Moves past the record for `chunk`, if that is next, and returns its mask.
static uint32_t take_record(delta_reader *r, uint32_t chunk, const uint64_t **flips) {
  static const uint64_t none[CHUNK_WORDS];
  *flips = none;
  if (r->next == r->end || delta_chunk(r->next) != chunk) return 0;
  uint32_t mask = (uint32_t)*r->next;
  *flips = r->next + 1;
  r->next = *flips + count_bits(mask);
  return mask;
}

// Returns the number of words, and writes them unless `to` is NULL. Words that changed back stay.
static size_t join(delta_reader a, delta_reader b, uint64_t *restrict to) {
  size_t count = 0;
  while (a.next != a.end || b.next != b.end) {
    uint32_t chunk = next_chunk(a) < next_chunk(b) ? next_chunk(a) : next_chunk(b);
    const uint64_t *one, *other;
    uint32_t in_a = take_record(&a, chunk, &one), in_b = take_record(&b, chunk, &other);
    size_t length = count_bits(in_a | in_b);
    count += 1 + length;
    if (!to) continue;
    *to++ = (uint64_t)chunk << 32 | in_a | in_b;
    if (in_a == in_b) {
      for (size_t i = 0; i < length; i++) *to++ = one[i] ^ other[i];
      continue;
    }
    for (uint32_t left = in_a | in_b; left; left &= left - 1)
      *to++ = (in_a & left & -left ? *one++ : 0) ^ (in_b & left & -left ? *other++ : 0);
  }
  return count;
}

bool delta_join(heap *system, delta a, delta b, delta *both) {
  size_t count = join(reader_of(a), reader_of(b), NULL);
  *both = (delta){heap_resize(system, NULL, count * sizeof(uint64_t)), count};
  if (both->words) join(reader_of(a), reader_of(b), both->words);
  return both->words != NULL;
}
