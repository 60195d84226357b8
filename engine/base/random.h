// The engine's own random numbers: xoshiro256++, seeded through SplitMix64.
#pragma once

#include <stdint.h>

typedef struct random_stream {
  uint64_t state[4];
} random_stream;

static inline random_stream random_seeded(uint64_t seed) {
  random_stream stream;
  for (int i = 0; i < 4; i++) {
    uint64_t z = seed += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    stream.state[i] = z ^ z >> 31;
  }
  return stream;
}

static inline uint64_t rotate_left(uint64_t bits, int by) { return bits << by | bits >> (64 - by); }

static inline uint64_t random_bits(random_stream *stream) {
  uint64_t *s = stream->state;
  uint64_t result = rotate_left(s[0] + s[3], 23) + s[0], shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = rotate_left(s[3], 45);
  return result;
}

// From 0 up to, but not including, 1.
static inline double random_unit(random_stream *stream) {
  return (double)(int64_t)(random_bits(stream) >> 11) * 0x1p-53;
}

// From 0 to `most` inclusive, without bias.
static inline uint64_t random_up_to(random_stream *stream, uint64_t most) {
  uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0, value;
  do value = random_bits(stream) & mask;
  while (value > most);
  return value;
}
