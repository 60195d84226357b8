// CRC-32, as in zip and PNG.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The checksum of what `crc` covers followed by these bytes. That of no bytes is 0.
static inline uint32_t crc_extend(uint32_t crc, const uint8_t *bytes, size_t size) {
  crc = ~crc;
  for (size_t i = 0; i < size; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
  }
  return ~crc;
}
